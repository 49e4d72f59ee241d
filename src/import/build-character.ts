import { assemble } from './assemble.js';
import { normalizeModel } from './body/normalize-model.js';
import type { CharacterAsset } from './character-asset.js';
import { ownEntries } from './clips/gather.js';
import type { Model } from './read/model.js';
import type { ClipModel, Job } from './read/read-model.js';

/** Works out the body of a model that has been read, and gives it its own clips and those of the `others`. */
export async function buildCharacter(
  model: Model,
  others: readonly ClipModel[],
  job: Job,
  warnings: string[],
): Promise<CharacterAsset> {
  const { options, progress } = job;
  await progress.prepared(0);

  const body = await normalizeModel(model, options, progress);
  for (const doubt of body.doubts) job.warn(doubt);
  const taken = new Set<string>();
  const entries = ownEntries(body, taken, job);
  for (const other of others) {
    const { entriesOfFile, readClipFile } = await import('./clips/clip-files.js');
    entries.push(...entriesOfFile(await readClipFile(other, body, job), body, taken, job));
    await progress.prepared(0);
  }
  // A clip that the user has named replaces any other of that name.
  const byName = new Map(entries.map((entry) => [entry.take.name, entry]));
  return assemble(body, [...byName.values()], job, warnings);
}
