import { KTX2Loader } from 'three/addons/loaders/KTX2Loader.js';
import { detectKtx2Support } from '../../compat/three-ktx2.js';

let shared: KTX2Loader | undefined;

/** One loader for every file, as three asks. A context of its own tells which formats this GPU takes. */
export function sharedKtx2Loader(): KTX2Loader {
  if (shared) return shared;
  const canvas = globalThis.document?.createElement('canvas') ?? new OffscreenCanvas(1, 1);
  const gl = canvas.getContext('webgl2');
  shared = detectKtx2Support(new KTX2Loader(), (name) => gl?.getExtension(name));
  gl?.getExtension('WEBGL_lose_context')?.loseContext();
  return shared;
}
