/** A file's content, and how to reach the files that it refers to. */
export interface SourceFile {
  name: string;
  bytes: ArrayBuffer;
  /** A URL that relative references start from, if it has one. */
  base: string | undefined;
}

/** Present under Node alone. Asking for it this way keeps `node:` imports out of users' bundles. */
const builtIn = (): typeof process.getBuiltinModule | undefined =>
  (globalThis.process as Partial<typeof process> | undefined)?.getBuiltinModule;

const toArrayBuffer = ({ buffer, byteOffset, byteLength }: ArrayBufferView): ArrayBuffer =>
  new Uint8Array(buffer, byteOffset, byteLength).slice().buffer;

function toUrl(location: string | URL): URL {
  // Two letters at least, since `C:` is a drive.
  if (location instanceof URL || /^[a-z][a-z\d+.-]+:/i.test(location)) return new URL(location);
  const page = globalThis.document?.baseURI ?? globalThis.location?.href;
  return builtIn()?.('node:url').pathToFileURL(location) ?? new URL(location, page);
}

export async function readUrl(url: URL): Promise<ArrayBuffer> {
  const files = builtIn()?.('node:fs/promises');
  if (files && url.protocol === 'file:') {
    const path = builtIn()!('node:url').fileURLToPath(url);
    return files.readFile(path).then(toArrayBuffer, (error: NodeJS.ErrnoException) => {
      const cause = error.code === 'ENOENT' ? `there is no file at ${path}` : error.message;
      throw new Error(`${cause}. Check the path, which starts from the working directory.`);
    });
  }
  const response = await fetch(url).catch((error: Error) => {
    throw new Error(
      `${url.href} could not be reached (${error.message}). Check the address, and that it allows CORS.`,
    );
  });
  if (response.ok) return response.arrayBuffer();
  throw new Error(`${url.href} answered ${response.status}. Check the address, and that the file is served.`);
}

export type FileSource = string | URL | ArrayBuffer | ArrayBufferView | Blob;

export function nameOf(source: FileSource): string {
  const location = source instanceof URL ? source.href : source;
  if (typeof location !== 'string') return (source as Partial<File>).name ?? 'The character';
  return /^(data|blob):/.test(location)
    ? 'The character'
    : location.replace(/[?#].*$/, '').replace(/^.*[/\\]/, '');
}

export async function readSource(source: FileSource): Promise<SourceFile> {
  const name = nameOf(source);
  if (typeof source === 'string' || source instanceof URL) {
    const url = toUrl(source);
    return { name, bytes: await readUrl(url), base: /^(data|blob):/.test(url.href) ? undefined : url.href };
  }
  if (source instanceof Blob) return { name, bytes: await source.arrayBuffer(), base: undefined };
  return { name, bytes: ArrayBuffer.isView(source) ? toArrayBuffer(source) : source, base: undefined };
}
