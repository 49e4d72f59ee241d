import { describe } from '../../common/checks.js';

const MEGABYTE = 2 ** 20;
/** In bytes. The other limits are in limits.ts, which loads only with a parser. */
const LARGEST_FILE = 512 * MEGABYTE;

/** A URL, a path under Node, or a file's bytes. */
export type FileSource = string | URL | ArrayBuffer | ArrayBufferView | Blob;

export interface SourceFile {
  bytes: ArrayBuffer;
  /** The URL that its references to other files start from, if it has one. */
  base?: string;
}

export interface ReadOptions {
  signal?: AbortSignal;
  onRead?: (share: number) => void;
}

/** @internal Present under Node alone. Asking for it this way keeps `node:` imports out of users' bundles. */
export const builtIn = (): typeof process.getBuiltinModule | undefined =>
  (globalThis.process as Partial<typeof process> | undefined)?.getBuiltinModule;

const toArrayBuffer = ({ buffer, byteOffset, byteLength }: ArrayBufferView): ArrayBuffer =>
  new Uint8Array(buffer, byteOffset, byteLength).slice().buffer;

const isInline = (location: string): boolean => /^(data|blob):/.test(location);

export function toUrl(location: string | URL): URL {
  // Two letters at least, since `C:` is a drive.
  if (location instanceof URL || /^[a-z][a-z\d+.-]+:/i.test(location)) return new URL(location);
  const page = globalThis.document?.baseURI ?? globalThis.location?.href;
  return builtIn()?.('node:url').pathToFileURL(location) ?? new URL(location, page);
}

function checkSize(bytes: number): void {
  if (bytes <= LARGEST_FILE) return;
  throw new RangeError(
    `it is over the limit of ${LARGEST_FILE / MEGABYTE} MB. Export the character alone, with smaller textures.`,
  );
}

async function readPath(url: URL, { signal }: ReadOptions): Promise<ArrayBuffer> {
  const files = builtIn()!('node:fs/promises');
  const path = builtIn()!('node:url').fileURLToPath(url);
  const refuse = (cause: string): never => {
    throw new Error(`${cause}. Check the path, which starts from the working directory.`);
  };
  const explain = (error: NodeJS.ErrnoException): never =>
    refuse(error.code === 'ENOENT' ? `there is no file at ${path}` : error.message);
  const entry = await files.stat(path).catch(explain);
  if (!entry.isFile()) refuse(`${path} is ${entry.isDirectory() ? 'a folder' : 'no ordinary file'}`);
  checkSize(entry.size);
  return files.readFile(path, { signal }).then(toArrayBuffer, explain);
}

async function download(url: URL, { signal, onRead }: ReadOptions): Promise<ArrayBuffer> {
  const address = isInline(url.href) ? `its ${url.protocol} URL` : url.href;
  const unreachable = (error: Error): never => {
    throw new Error(
      `${address} could not be read (${error.message}). Check the address, the connection, and that it allows CORS.`,
    );
  };
  const response = await fetch(url, { signal }).catch(unreachable);
  if (!response.ok) {
    void response.body?.cancel();
    throw new Error(
      `${address} answered ${response.status}. Check the address, and that the file is served.`,
    );
  }
  const reader = response.body?.getReader();
  if (!reader) return response.arrayBuffer();
  const declared = Number(response.headers.get('content-length'));
  const chunks: Uint8Array<ArrayBuffer>[] = [];
  try {
    for (let size = 0; ;) {
      checkSize(Math.max(size, declared));
      const { done, value } = await reader.read().catch(unreachable);
      if (done) return await new Blob(chunks).arrayBuffer();
      chunks.push(value);
      size += value.length;
      // With no length to go by, creep toward the end.
      onRead?.(declared > 0 ? size / declared : size / (size + 4 * MEGABYTE));
    }
  } finally {
    reader.cancel().catch(() => undefined);
  }
}

function decodeBase64(text: string): ArrayBuffer {
  let decoded: string;
  try {
    decoded = atob(decodeURIComponent(text));
  } catch {
    throw new Error('its data: URL is not valid base64. Export it again.');
  }
  checkSize(decoded.length);
  const bytes = new Uint8Array(decoded.length);
  for (let index = 0; index < bytes.length; index++) bytes[index] = decoded.charCodeAt(index);
  return bytes.buffer;
}

export async function readUrl(url: URL, options: ReadOptions): Promise<ArrayBuffer> {
  // `fetch` reads these too, but a content security policy takes that for a connection.
  const header = url.protocol === 'data:' && /^[^,]*;base64,/i.exec(url.pathname);
  if (header) return decodeBase64(url.pathname.slice(header[0].length));
  return builtIn() && url.protocol === 'file:' ? readPath(url, options) : download(url, options);
}

/** The last part of a path or URL, as a person would write it. */
export function baseName(location: string): string {
  const name = location.replace(/^.*[/\\]/, '');
  try {
    return decodeURIComponent(name).normalize();
  } catch {
    return name;
  }
}

export function fileNameOf(source: FileSource): string | undefined {
  if (typeof source !== 'string' && !(source instanceof URL)) return (source as Partial<File> | null)?.name;
  const location = String(source);
  if (isInline(location)) return undefined;
  const isPath = builtIn() && !location.includes('://');
  return baseName(isPath ? location : location.replace(/[?#].*$/, '')) || undefined;
}

export async function readSource(source: FileSource, options: ReadOptions): Promise<SourceFile> {
  if (typeof source === 'string' || source instanceof URL) {
    const url = toUrl(source);
    return { bytes: await readUrl(url, options), base: isInline(url.href) ? undefined : url.href };
  }
  if (source instanceof Blob) {
    checkSize(source.size);
    return { bytes: await source.arrayBuffer() };
  }
  if (typeof source?.byteLength !== 'number') {
    throw new TypeError(
      `it is ${describe(source)}. Give a URL, a path, bytes, a Blob, or a loaded { scene, animations }.`,
    );
  }
  checkSize(source.byteLength);
  return { bytes: toArrayBuffer(ArrayBuffer.isView(source) ? source : new Uint8Array(source)) };
}
