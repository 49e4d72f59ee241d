import type { Clip } from '../animation/clip/clip.js';
import { printable } from '../common/printable.js';
import type { CharacterAsset } from './character-asset.js';
import { clipTargets } from './clip-adder.js';
import { checkAddClips, type AddClipsOptions, type ClipSources } from './options.js';
import { fileNameOf, readSource, type FileSource } from './read/read-source.js';
import { reportWarnings, runJob } from './run-job.js';

/**
 * Reads, trims and retargets clips as `character.addClips` does, and returns them, but leaves the character as it is.
 *
 * @example
 * const [dance] = await readClips(character, ['Samba Dancing.fbx']);
 */
export async function readClips(
  character: CharacterAsset,
  sources: ClipSources,
  options: Omit<AddClipsOptions, 'roles'> = {},
): Promise<Clip[]> {
  checkAddClips(sources, options);
  // eslint-disable-next-line @typescript-eslint/unbound-method -- It is only a key.
  const target = clipTargets.get(character.addClips)!();
  const warnings: string[] = [];
  const { prepared } = await runJob({ ...target.options, ...options }, warnings, async (job) =>
    (await import('./add-clips.js')).prepareFiles(target, sources, job, new Set()),
  );
  reportWarnings(options, warnings);
  return [...prepared.values()].map(({ clip }) => clip);
}

/** Reads a URL, a path under Node, bytes or a `Blob`, as the loaders do. `fallback` is what to call one that has no name. */
export async function readFile(
  source: FileSource,
  options: { signal?: AbortSignal; fallback: string },
): Promise<{ name: string; bytes: Uint8Array }> {
  const name = printable(fileNameOf(source) ?? options.fallback);
  try {
    return { name, bytes: new Uint8Array((await readSource(source, options)).bytes) };
  } catch (error) {
    options.signal?.throwIfAborted();
    throw new Error(`${name} could not be loaded: ${printable((error as Error).message)}`, { cause: error });
  }
}
