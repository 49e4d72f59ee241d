// Served from its source, the library is some 700 requests, which take a test's page three seconds.
import { readFileSync } from 'node:fs';
import type { InlineConfig, Rolldown } from 'vite';
import { hasWebGPU } from './peers.js';

const { exports } = JSON.parse(readFileSync(new URL('../../package.json', import.meta.url), 'utf8'));

/** The bundler that Vite uses for dependencies knows nothing of `?inline`. */
const inlineModels: Rolldown.Plugin = {
  name: 'inline-models',
  load: {
    filter: { id: /\.glb\?inline$/ },
    handler(id) {
      const base64 = readFileSync(id.replace('?inline', ''), 'base64');
      return { moduleType: 'js', code: `export default 'data:model/gltf-binary;base64,${base64}';` };
    },
  },
};

/** Has a dev server bundle the library's source as it starts, as it would an installed package. */
export const PREBUNDLED: InlineConfig = {
  optimizeDeps: {
    include: Object.keys(exports)
      .filter((subpath) => !subpath.endsWith('.json') && (hasWebGPU || subpath !== './webgpu'))
      .map((subpath) => subpath.replace('.', 'surefoot')),
    rolldownOptions: { plugins: [inlineModels] },
  },
};
