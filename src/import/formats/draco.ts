import type { DRACOLoader } from 'three/addons/loaders/DRACOLoader.js';
import { adaptToNode, loadDecoder } from '../../compat/three-draco.js';
import { builtIn, readUrl, toUrl } from '../read/read-source.js';
import { checkDecoderFile, folderUrl, missingDecoder, outOfViteCache } from './decoder-files.js';

async function readDecoderFile(location: string): Promise<ArrayBuffer> {
  const url = toUrl(outOfViteCache(location));
  const bytes = await readUrl(url, {});
  checkDecoderFile(bytes, url.href);
  return bytes;
}

/** A loader whose decoder has arrived, from the folder at `path` or from beside three. */
export async function createDracoLoader(path: string | undefined): Promise<DRACOLoader> {
  let loader: DRACOLoader;
  try {
    loader = new (await import('three/addons/loaders/DRACOLoader.js')).DRACOLoader();
    if (path !== undefined) loader.setDecoderPath(folderUrl(path));
    await loadDecoder(loader, readDecoderFile);
  } catch (error) {
    throw new Error(missingDecoder('Draco', 'draco', 'dracoPath', error), { cause: error });
  }
  if (typeof Worker === 'undefined' && builtIn()) {
    const threads = builtIn()!('node:worker_threads');
    await adaptToNode(loader, (script) => new threads.Worker(script, { eval: true, execArgv: [] }));
  }
  return loader;
}
