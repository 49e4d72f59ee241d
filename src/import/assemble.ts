import { Group, type Mesh, type Object3D } from 'three';
import { ClipSet } from '../animation/clip/clip-set.js';
import { Clip, type ClipOptions } from '../animation/clip/clip.js';
import { findRoles, type ClipRoles } from '../animation/graph/roles.js';
import { unknownName } from '../common/unknown-name.js';
import { bonesOf, legLength, type Humanoid } from './body/humanoid.js';
import type { Body } from './body/normalize-model.js';
import type { CharacterAsset, ClipOrigin } from './character-asset.js';
import { some, type Entry } from './clips/gather.js';
import { clipMaker, type Take } from './clips/take.js';
import { createAsset } from './loaded-characters.js';
import { makeRig } from './make-rig.js';
import type { Job } from './read/read-model.js';
import { chooseLoans } from './retarget/borrow.js';
import { Proportions } from './retarget/proportions.js';
import { keyTimesOf } from './retarget/key-times.js';
import { Retargeter } from './retarget/retargeter.js';

/** What a loaded character needs in order to lend its clips. */
const figures = /* @__PURE__ */ new WeakMap<CharacterAsset['rig'], Proportions>();

function lenderFor(body: Body, job: Job): CharacterAsset | undefined {
  const { borrow } = job.options;
  if (borrow && !figures.has(borrow.rig)) {
    throw new Error(`${borrow.name} is no humanoid, so it has no clips to lend. Give "borrow" one that is.`);
  }
  if (!borrow || body.bones) return borrow;
  const lacks =
    body.missing.length > 0
      ? ` If it is one, give the joints of ${some(body.missing)} in the "humanoid" option.`
      : '';
  job.warn(`${body.model.name} is no humanoid, so it borrows no clips.${lacks}`);
  return undefined;
}

function withOwnRoles(guessed: ClipRoles, clips: ClipSet, own: Partial<ClipRoles> = {}): ClipRoles {
  const roles = { ...guessed, ...own };
  for (const list of ['gaits', 'crouchGaits'] as const) roles[list] = [roles[list] ?? []].flat();
  for (const name of Object.values(roles).flat()) if (name !== undefined) clips.get(name);
  return roles;
}

/** Prepares a body's clips, and makes the asset. */
export async function assemble(
  body: Body,
  entries: Entry[],
  job: Job,
  warnings: string[],
): Promise<CharacterAsset> {
  const { options, progress } = job;
  const { bones, model, height } = body;
  const lender = lenderFor(body, job);
  // Retargeted motion rides on a node of its own, since the model may have no root joint.
  const retargets = lender !== undefined || entries.some(({ foreign }) => foreign);
  const scene: Object3D = retargets
    ? Object.assign(new Group(), { name: 'MotionRoot' }).add(body.frame)
    : body.frame;
  scene.traverse((node) => {
    if ((node as Partial<Mesh>).isMesh) node.castShadow = node.receiveShadow = true;
  });
  const retargeter = retargets ? new Retargeter(scene, bones!, height) : undefined;
  const native = entries.filter(({ foreign }) => !foreign).map(({ take }) => take);
  const rig = makeRig(scene, { ...body, takes: native }, retargeter && [{ channels: retargeter.channels() }]);
  if (bones) figures.set(rig, new Proportions(bones));

  const clips = new ClipSet(rig);
  const origins = new Map<string, ClipOrigin>();
  const toClip = clipMaker(scene);
  const optionsFor = (name: string): ClipOptions =>
    (options.clipOptions && Object.hasOwn(options.clipOptions, name) && options.clipOptions[name]) || {};
  const total = entries.length + (lender?.clips.size ?? 0);
  function add(take: Take, file: string, retargeted: boolean, clipOptions: ClipOptions): Promise<void> {
    const clip = clips.add(toClip(take), clipOptions);
    origins.set(clip.name, { file, originalName: take.originalName, trimmed: take.trimmed, retargeted });
    return progress.prepared(clips.size / total);
  }
  function addRetargeted(
    clip: Clip,
    source: Proportions,
    origin: Omit<ClipOrigin, 'retargeted'>,
  ): Promise<void> {
    const { name, duration } = clip;
    const { rootMotion, ...own } = optionsFor(name);
    // Which channels to take out is decided on the source, which still has its hips' own travel.
    const isChoice = rootMotion && !rootMotion.joint && !rootMotion.velocity;
    const made = retargeter!.retarget(isChoice ? clip.with({ rootMotion }) : clip, source, keyTimesOf(clip));
    const cuts =
      own.start !== undefined || own.end !== undefined ? { loops: undefined, events: [], windows: [] } : {};
    const clipOptions = {
      ...made.options,
      ...cuts,
      ...own,
      ...(isChoice || rootMotion === undefined ? {} : { rootMotion }),
    };
    const channels = rootMotion && rootMotion.velocity ? made.channels : [...made.channels, ...made.travel];
    return add({ ...origin, name, duration, channels, unbound: [] }, origin.file, true, clipOptions);
  }

  const sources = new Map<Body, CharacterAsset['rig']>();
  for (const { take, file, foreign } of entries) {
    if (!foreign) {
      await add(take, file, false, optionsFor(take.name));
      continue;
    }
    if (!sources.has(foreign)) sources.set(foreign, makeRig(foreign.frame, foreign));
    const clip = new Clip(sources.get(foreign)!, clipMaker(foreign.frame)(take));
    await addRetargeted(clip, new Proportions(foreign.bones!), { ...take, file });
  }

  let roles = findRoles(clips);
  if (lender) {
    const source = figures.get(lender.rig)!;
    const isOwn = (name: string | undefined): boolean => name === undefined || clips.has(name);
    const given = Object.entries(options.roles ?? {}).filter(([, names]) => [names].flat().every(isOwn));
    const own = withOwnRoles(findRoles(clips, { byName: true }), clips, Object.fromEntries(given));
    const chosen = chooseLoans(clips, own, lender, legLength(bones!) / source.legLength);
    for (const clip of chosen.loans)
      await addRetargeted(clip, source, { file: lender.name, originalName: clip.name, trimmed: 0 });
    roles = chosen.roles;
  }
  const known = [...clips.names, ...entries.map(({ take }) => take.name), ...(lender?.clips.names ?? [])];
  const unknown = Object.keys(options.clipOptions ?? {}).find((name) => !known.includes(name));
  if (unknown !== undefined) throw new Error(unknownName(model.name, 'clip', unknown, clips.names));

  const { scale, up, facing, floor } = body;
  return createAsset({
    name: model.name,
    scene,
    rig,
    clips,
    roles: withOwnRoles(roles, clips, options.roles),
    humanoid:
      bones && (Object.fromEntries(bonesOf(bones).map((bone) => [bone, bones[bone]!.name])) as Humanoid),
    height,
    radius: options.radius ?? Math.min(height / 2, Math.max(height / 6, body.girth / 2)),
    guesses: { format: model.format, scale, up, facing, floor, clips: Object.fromEntries(origins) },
    warnings,
  });
}
