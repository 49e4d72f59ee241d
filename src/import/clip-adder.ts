import type { Clip } from '../animation/clip/clip.js';
import type { ClipTarget } from './add-clips.js';
import type { CharacterAsset } from './character-asset.js';
import { checkAddClips, type AddClipsOptions, type ClipSources } from './options.js';
import { reportWarnings, runJob } from './run-job.js';

async function add(target: ClipTarget, sources: ClipSources, options: AddClipsOptions = {}): Promise<Clip[]> {
  const { asset } = target;
  checkAddClips(sources, options);
  if (asset.disposed) throw new Error(`addClips() was called after dispose(). Load ${asset.name} again.`);
  const warnings: string[] = [];
  const commit = await runJob({ ...target.options, ...options }, warnings, async (job) =>
    (await import('./add-clips.js')).prepareAddition(target, sources, job),
  );
  const added = commit();
  Object.assign(asset, { warnings: [...new Set([...asset.warnings, ...warnings])] });
  reportWarnings(options, warnings);
  return added;
}

/** By the asset's `addClips`. */
export const clipTargets = /* @__PURE__ */ new WeakMap<object, () => ClipTarget>();

/** An asset's `addClips`. Calls take turns, so that names and indices do not depend on which download ends first. */
export function clipAdder(targetOf: () => ClipTarget): CharacterAsset['addClips'] {
  let last: Promise<unknown> = Promise.resolve();
  const addClips: CharacterAsset['addClips'] = (sources, options) => {
    const added = last.then(() => add(targetOf(), sources, options));
    last = added.catch(() => undefined);
    return added;
  };
  clipTargets.set(addClips, targetOf);
  return addClips;
}
