import type { WebGLRenderer } from 'three';
import { KTX2Loader } from 'three/addons/loaders/KTX2Loader.js';

let shared: KTX2Loader | undefined;

/** One loader for every file, as three asks. A context of its own tells which formats this GPU takes. */
export function sharedKtx2Loader(): KTX2Loader {
  if (shared) return shared;
  const canvas = globalThis.document?.createElement('canvas') ?? new OffscreenCanvas(1, 1);
  const gl = canvas.getContext('webgl2');
  const get = (name: string): unknown => gl?.getExtension(name);
  const extensions = { get, has: (name: string) => !!get(name) };
  shared = new KTX2Loader().detectSupport({ extensions } as WebGLRenderer);
  gl?.getExtension('WEBGL_lose_context')?.loseContext();
  return shared;
}
