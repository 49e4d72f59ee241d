import type { FileFormat } from './model.js';

const SNIFFED_BYTES = 8192;

const FORMATS: [RegExp, FileFormat][] = [
  [/^(glTF|\{)/, 'glTF'],
  [/^(Kaydara FBX Binary|; *FBX)|^\s*FBXHeaderExtension:/m, 'FBX'],
  [/^\s*HIERARCHY\s+ROOT\s/im, 'BVH'],
];

/** What people load by mistake. */
const MISTAKES: [RegExp, string][] = [
  [/^$/, 'it is empty. Download or export it again.'],
  [/^version https:\/\/git-lfs/, 'it is a Git LFS pointer, not the file itself. Run `git lfs pull`.'],
  [/^<[^]*<COLLADA/, 'it is a Collada file. Download or export it as FBX or GLB.'],
  [
    /^</,
    'it is a web page, as servers send for a missing file. Check the address: with Vite, put the file in public/.',
  ],
  [/^PK\W/, 'it is a ZIP archive. Unpack it, and load the files in it.'],
  [/^BLENDER/, "it is Blender's own file. Export it with File > Export > glTF 2.0."],
];

/** Text in UTF-8, or in UTF-16 as Windows may save it, without its byte-order mark. */
export function decodeText(bytes: ArrayBuffer): string {
  const [first, second] = new Uint8Array(bytes);
  const utf16 = { fffe: 'utf-16le', feff: 'utf-16be' }[(first * 256 + second).toString(16)];
  return new TextDecoder(utf16 ?? 'utf-8').decode(bytes);
}

const openingOf = (bytes: ArrayBuffer): string => decodeText(bytes.slice(0, SNIFFED_BYTES)).trimStart();

export function detectFormat(bytes: ArrayBuffer): FileFormat | undefined {
  const opening = openingOf(bytes);
  return opening.startsWith('<') ? undefined : FORMATS.find(([pattern]) => pattern.test(opening))?.[1];
}

/** Says what a file of no known format is instead. */
export function explainUnknown(bytes: ArrayBuffer): string {
  const opening = openingOf(bytes);
  return (
    MISTAKES.find(([pattern]) => pattern.test(opening))?.[1] ??
    'it is not glTF, GLB, VRM, FBX or BVH. Export it as one of those, or read it with the "loader" option.'
  );
}
