import type { FileFormat } from './model.js';

const SNIFFED_BYTES = 8192;

const FORMATS: [RegExp, FileFormat][] = [
  [/^(glTF|\{)/, 'glTF'],
  [/^(Kaydara FBX Binary|; *FBX)|^\s*FBXHeaderExtension:/m, 'FBX'],
  [/^\s*HIERARCHY\s+ROOT\s/im, 'BVH'],
];

/** Text in UTF-8, or in UTF-16 as Windows may save it, without its byte-order mark. */
export function decodeText(bytes: ArrayBuffer): string {
  const [first, second] = new Uint8Array(bytes);
  const utf16 = { fffe: 'utf-16le', feff: 'utf-16be' }[(first * 256 + second).toString(16)];
  return new TextDecoder(utf16 ?? 'utf-8').decode(bytes);
}

export const openingOf = (bytes: ArrayBuffer): string =>
  decodeText(bytes.slice(0, SNIFFED_BYTES)).trimStart();

export function detectFormat(bytes: ArrayBuffer): FileFormat | undefined {
  const opening = openingOf(bytes);
  return opening.startsWith('<') ? undefined : FORMATS.find(([pattern]) => pattern.test(opening))?.[1];
}
