import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const folder =
  process.env.SUREFOOT_CORPUS ?? fileURLToPath(new URL('../../../shared/corpus', import.meta.url));

/** Guard tests on real files with `describe.skipIf(!hasCorpus)`. */
export const hasCorpus = existsSync(join(folder, 'manifest.json'));

if (!hasCorpus) {
  const message = `No corpus of real files at ${folder}. Set SUREFOOT_CORPUS to its folder.`;
  if (process.env.SUREFOOT_REQUIRE_CORPUS) throw new Error(message);
  console.warn(`${message} The tests that read it are skipped.`);
}

export const QUATERNIUS = 'quaternius-ual/AnimationLibrary_Godot_Standard.gltf';

export const corpusPath = (file: string) => join(folder, file);

/** The independent measurements that come with the corpus, one record per file. */
export const manifest = hasCorpus ? JSON.parse(readFileSync(corpusPath('manifest.json'), 'utf8')) : [];

export const measured = (file: string, clip: string) =>
  manifest.find((record) => record.file === file).clips.find(({ name }) => name === clip);
