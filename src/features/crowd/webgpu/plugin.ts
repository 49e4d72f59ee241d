import { REVISION } from 'three';
import type { Plugin } from '../../../core/index.js';
import { webglBackend } from '../batch.js';
import type { Backend } from '../crowd.js';
import { backends, crowds } from '../plugin.js';
import { NodeBatch } from './node-batch.js';

/** Earlier releases lack its nodes, or do not match plain characters where a mesh has morph targets. */
const OLDEST_THREE = 185;
/** In pixels. That is four million matrices, and every device that runs either back end has it. */
const LARGEST_TEXTURE = 4096;

const nodeBackend: Backend = {
  createBatch: (crowd, index, part) => new NodeBatch(crowd, index, part),
  largestTexture: (renderer) => ('isWebGLRenderer' in renderer ? 0 : LARGEST_TEXTURE),
  refusal: 'the plug-in webgpuCrowds is for WebGPURenderer. Leave it out to draw with WebGLRenderer',
};

/**
 * Has `WebGPURenderer` draw the `instanced` characters of each asset together, on either of its back ends. Install
 * it before any of them spawns. It installs `crowds` too.
 *
 * @example
 * import { webgpuCrowds } from 'surefoot/webgpu';
 *
 * const sim = await createSimulation({ scene, plugins: [webgpuCrowds] });
 */
export const webgpuCrowds: Plugin = {
  name: 'webgpuCrowds',
  install(app) {
    app.sim.use(crowds);
    const refusal = `WebGPURenderer can draw them together only from three 0.${OLDEST_THREE}, and this is 0.${REVISION}. Update three`;
    backends.set(app, parseInt(REVISION) >= OLDEST_THREE ? nodeBackend : { ...webglBackend, refusal });
  },
};
