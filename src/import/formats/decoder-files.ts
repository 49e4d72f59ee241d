import { decodeText } from '../read/detect-format.js';
import { toUrl } from '../read/read-source.js';

/** The URL of a folder that the user gave, which file names can be added to. */
export const folderUrl = (path: string): string => toUrl(path).href.replace(/\/?$/, '/');

/** Vite 7's dev server moves three's loaders to its cache, and leaves the files that they ask for behind. */
export const outOfViteCache = (url: string): string =>
  url.replace('/node_modules/.vite/libs/', '/node_modules/three/examples/jsm/libs/');

/** A dev server answers with its index page for a file that it lacks, and a worker that is given that hangs. */
export function checkDecoderFile(bytes: ArrayBuffer, url: string): void {
  if (/^\s*(<|$)/.test(decodeText(bytes.slice(0, 64)))) throw new Error(`${url} is a web page, or empty`);
}

/** What to say when a decoder's files, which three keeps in `folder`, cannot be had. */
export function missingDecoder(decoder: string, folder: string, option: string, error: unknown): string {
  const cause = (error as Error).message.replace(/\.( .*)?$/, '');
  // three's loaders read `import.meta.url` as they are imported, which a classic script lacks.
  const format = /(in|not a )valid URL/i.test(cause) ? ' Bundle as ES modules, not as an IIFE.' : '';
  return (
    `its ${decoder} decoder could not be loaded (${cause}).${format} Serve a copy of ` +
    `node_modules/three/examples/jsm/libs/${folder}, and give its URL in the "${option}" option.`
  );
}
