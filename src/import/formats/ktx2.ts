import { LoadingManager } from 'three';
import type { KTX2Loader } from 'three/addons/loaders/KTX2Loader.js';
import { detectKtx2Support } from '../../compat/three-ktx2.js';
import type { ParseContext } from '../read/model.js';
import { checkDecoderFile, folderUrl, missingDecoder, outOfViteCache } from './decoder-files.js';

/** One loader for every file, as three asks, by the path of its transcoder. */
const shared = new Map<string | undefined, Promise<KTX2Loader>>();

async function startLoader(path: string | undefined): Promise<KTX2Loader> {
  const { KTX2Loader } = await import('three/addons/loaders/KTX2Loader.js');
  const loader = new KTX2Loader(new LoadingManager().setURLModifier(outOfViteCache));
  if (path !== undefined) loader.setTranscoderPath(folderUrl(path));
  try {
    await loader.init();
    checkDecoderFile(loader.transcoderBinary!, 'basis_transcoder.wasm');
    return loader;
  } catch (error) {
    loader.dispose();
    throw error;
  }
}

/** A context of its own tells which formats this GPU takes. */
function detectSupport(loader: KTX2Loader): KTX2Loader {
  const canvas = globalThis.document?.createElement('canvas') ?? new OffscreenCanvas(1, 1);
  const gl = canvas.getContext('webgl2');
  detectKtx2Support(loader, (name) => gl?.getExtension(name));
  gl?.getExtension('WEBGL_lose_context')?.loseContext();
  return loader;
}

/** Undefined, with a warning, if its transcoder cannot be had. */
export async function sharedKtx2Loader(context: ParseContext): Promise<KTX2Loader | undefined> {
  const { ktx2Path: path } = context;
  if (!shared.has(path)) shared.set(path, startLoader(path));
  const loader = await shared.get(path)!.catch((error: unknown) => {
    shared.delete(path);
    context.warn(`${missingDecoder('KTX2', 'basis', 'ktx2Path', error)} Those textures are left out.`);
    return undefined;
  });
  return loader && (loader.workerConfig ? loader : detectSupport(loader));
}
