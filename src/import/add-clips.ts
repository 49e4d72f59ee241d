// Loaded by the first call of `addClips`.
import type { Object3D } from 'three';
import { ClipSet } from '../animation/clip/clip-set.js';
import type { Clip } from '../animation/clip/clip.js';
import { findRoles, isCalledIdle, type ClipRoles } from '../animation/graph/roles.js';
import { unknownName } from '../common/unknown-name.js';
import type { Body } from './body/normalize-model.js';
import type { CharacterAsset } from './character-asset.js';
import { checkFaces } from './check/check-faces.js';
import { checkPlay } from './check/check-play.js';
import { entriesOfFile, readClipFile } from './clips/clip-files.js';
import { cutCycles } from './clips/cut-cycle.js';
import { some, type Entry } from './clips/gather.js';
import { loadPose, savePose, type SavedTransform } from './clips/posing.js';
import { nodesMovedBy } from './clips/take.js';
import type { ClipSources, LoadCharacterOptions } from './options.js';
import { ClipPreparer, type PreparedClip } from './prepare-clips.js';
import { readClipModels, type Job } from './read/read-model.js';
import { isGaitCovered } from './retarget/borrow.js';
import { Retargeter } from './retarget/retargeter.js';
import { withOwnRoles } from './with-own-roles.js';

/** What a character keeps of its load, in order to take more clips. */
export interface ClipTarget {
  asset: CharacterAsset;
  body: Body;
  restPose: SavedTransform[];
  /** The options of the load that also hold for later files. */
  options: Pick<LoadCharacterOptions, 'up' | 'facing' | 'humanoid' | 'trim' | 'loader' | 'dracoPath'>;
  /** The roles that the user has given, which no guess replaces. */
  givenRoles: Set<string>;
}

/** Runs `work` with the model as it was loaded, though the user may have moved it or put it in a scene since. */
function atRest<Result>({ asset: { scene }, restPose }: ClipTarget, work: () => Result): Result {
  const [{ parent }, pose] = [scene, savePose(scene)];
  scene.parent = null;
  loadPose(scene, restPose);
  try {
    return work();
  } finally {
    scene.parent = parent;
    loadPose(scene, pose);
  }
}

/** New clips fill the roles that are empty, and join the gaits if they go at a new pace or in a new direction. */
function extendRoles({ asset, givenRoles }: ClipTarget, all: ClipSet, added: string[]): ClipRoles {
  const roles = { ...asset.roles };
  // A last resort for a gait is taken only by a character that has none.
  const guessed = findRoles(all, { byName: roles.gaits.length > 0 });
  const isNamedIdle = (name: string | undefined): boolean =>
    name !== undefined && isCalledIdle(all.get(name));
  for (const role of Object.keys(guessed) as (keyof ClipRoles)[]) {
    if (givenRoles.has(role)) continue;
    if (role === 'gaits' || role === 'crouchGaits') {
      const isNew = (name: string): boolean =>
        added.includes(name) &&
        !roles[role].includes(name) &&
        !isGaitCovered(all.get(name), all, roles[role]);
      roles[role] = [...roles[role], ...guessed[role].filter(isNew)];
    } else if (added.includes(guessed[role]!)) {
      // A clip that only looked like an idle gives way to one that is called so.
      const isBetter = role === 'idle' && !isNamedIdle(roles.idle) && isNamedIdle(guessed.idle);
      if (isBetter || roles[role] === undefined) roles[role] = guessed[role];
    }
  }
  return roles;
}

/** A rig's layout is fixed, so a track for a property or a plain node that no earlier clip moved has no place. */
function checkBound({ asset }: ClipTarget, { take, file, foreign }: Entry, clip: Clip, job: Job): void {
  const count = clip.unboundTracks.length - take.unbound.length;
  if (foreign || count === 0) return;
  const tracks = some(clip.unboundTracks.slice(0, count));
  const fault = `${file}, clip "${clip.name}": it animates ${tracks}, which no clip did when ${asset.name} was loaded.`;
  const remedy = 'Give this clip in the "clips" option of loadCharacter.';
  if (count === take.channels.length) throw new Error(`${fault} ${remedy}`);
  job.warn(`${fault} Those tracks are left out. ${remedy}`);
}

interface PreparedFiles {
  entries: Entry[];
  prepared: Map<string, PreparedClip>;
  preparer: ClipPreparer;
  /** The nodes that they move. */
  moved: Object3D[];
}

/** Reads files and prepares their clips, under names that are not `taken`. It changes nothing. */
export async function prepareFiles(
  target: ClipTarget,
  sources: ClipSources,
  job: Job,
  taken: Set<string>,
): Promise<PreparedFiles> {
  const { asset, body } = target;
  const { rig, scene } = asset;
  const { options, progress } = job;
  const entries: Entry[] = [];
  for (const model of await readClipModels(sources, job)) {
    const file = await readClipFile(model, body, job);
    entries.push(...atRest(target, () => entriesOfFile(file, body, taken, job)));
    await progress.prepared(0);
  }

  const retargets = entries.some(({ foreign }) => foreign);
  const retargeter = retargets
    ? atRest(target, () => new Retargeter(scene, body.bones!, body.height))
    : undefined;
  const native = entries.flatMap(({ take, foreign }) => (foreign ? [] : take));
  const moved = [...nodesMovedBy(native), ...(retargeter?.channels() ?? []).map(({ node }) => node)];
  const preparer = new ClipPreparer(rig, scene, retargeter, options.clipOptions);
  const prepared = new Map<string, PreparedClip>();
  for (const entry of entries) {
    // The analysis of a clip looks at the joints that clips move, so those of the new clips count already.
    const undo = rig.markAnimated(moved);
    try {
      const made = atRest(target, () => preparer.prepare(entry));
      checkBound(target, entry, made.clip, job);
      prepared.set(made.clip.name, made);
    } finally {
      undo();
    }
    await progress.prepared(prepared.size / entries.length);
  }
  return { entries, prepared, preparer, moved };
}

/** Reads and prepares clips. It changes nothing, and returns what adds them. */
export async function prepareAddition(
  target: ClipTarget,
  sources: ClipSources,
  job: Job,
): Promise<() => Clip[]> {
  const { asset, body } = target;
  const { rig, clips } = asset;
  const { options } = job;
  const { entries, prepared, preparer, moved } = await prepareFiles(
    target,
    sources,
    job,
    new Set(clips.names),
  );
  const names = entries.map(({ take }) => take.name);
  const unknown = Object.keys(options.clipOptions ?? {}).find((name) => !names.includes(name));
  if (unknown !== undefined)
    throw new Error(unknownName('What addClips() was given', 'clip', unknown, names));
  function withAdded(): { all: ClipSet; roles: ClipRoles; added: Clip[] } {
    const [all, added] = [new ClipSet(rig), [...prepared.values()].map(({ clip }) => clip)];
    for (const clip of [...clips, ...added]) all.put(clip);
    return {
      all,
      added,
      roles: withOwnRoles(extendRoles(target, all, [...prepared.keys()]), all, options.roles),
    };
  }
  if (!target.givenRoles.has('gaits') && !options.roles?.gaits) {
    const undo = rig.markAnimated(moved);
    try {
      const cycles = atRest(target, () => cutCycles(entries, withAdded().all, preparer));
      for (const cycle of cycles) prepared.set(cycle.clip.name, cycle);
    } finally {
      undo();
    }
  }
  const next = withAdded();
  await checkFaces(asset, next.added, job);
  await checkPlay({ clips: next.all, roles: next.roles }, next.added, body, job);

  return () => {
    const { roles, added } = withAdded();
    // Nothing below throws.
    rig.markAnimated(moved);
    for (const clip of added) clips.put(clip);
    for (const role of Object.keys(options.roles ?? {})) target.givenRoles.add(role);
    const origins = Object.fromEntries([...prepared].map(([name, { origin }]) => [name, origin]));
    Object.assign(asset, {
      roles: JSON.stringify(roles) === JSON.stringify(asset.roles) ? asset.roles : roles,
      guesses: { ...asset.guesses, clips: { ...asset.guesses.clips, ...origins } },
    });
    return added;
  };
}
