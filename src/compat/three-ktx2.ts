import type { WebGLRenderer } from 'three';
import type { KTX2Loader } from 'three/addons/loaders/KTX2Loader.js';

/** Tells a loader which formats a context takes. three asks for a whole renderer, and reads only its extensions. */
export function detectKtx2Support(loader: KTX2Loader, getExtension: (name: string) => unknown): KTX2Loader {
  const extensions = { get: getExtension, has: (name: string) => !!getExtension(name) };
  try {
    return loader.detectSupport({ extensions } as WebGLRenderer);
  } catch (error) {
    throw new Error(
      'This version of three needs a real renderer to read KTX2 textures. ' +
        'Give loadCharacter a "loader" with a KTX2Loader of your own, or upgrade surefoot.',
      { cause: error },
    );
  }
}
