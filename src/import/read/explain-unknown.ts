// Loaded only for a file that cannot be read.
import { openingOf } from './detect-format.js';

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

/** Says what a file of no known format is instead. */
export function explainUnknown(bytes: ArrayBuffer): string {
  const opening = openingOf(bytes);
  return (
    MISTAKES.find(([pattern]) => pattern.test(opening))?.[1] ??
    'it is not glTF, GLB, VRM, FBX or BVH. Export it as one of those, or read it with the "loader" option.'
  );
}
