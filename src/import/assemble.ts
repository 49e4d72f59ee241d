import { Group, type Mesh, type Object3D } from 'three';
import { ClipSet } from '../animation/clip/clip-set.js';
import { findRoles } from '../animation/graph/roles.js';
import { unknownName } from '../common/unknown-name.js';
import { bonesOf, legLength, type Humanoid } from './body/humanoid.js';
import type { ClipTarget } from './add-clips.js';
import type { Body } from './body/normalize-model.js';
import type { CharacterAsset, ClipOrigin } from './character-asset.js';
import { checkFaces } from './check/check-faces.js';
import { checkPlay } from './check/check-play.js';
import { clipAdder } from './clip-adder.js';
import { cutCycles } from './clips/cut-cycle.js';
import { some, type Entry } from './clips/gather.js';
import { savePose } from './clips/posing.js';
import { routeWarnings } from './late-warnings.js';
import { createAsset } from './loaded-characters.js';
import { makeRig } from './make-rig.js';
import { ClipPreparer, type PreparedClip } from './prepare-clips.js';
import type { Job } from './read/read-model.js';
import { Proportions } from './retarget/proportions.js';
import { withOwnRoles } from './with-own-roles.js';

/** What a loaded character needs in order to lend its clips. */
const lenders = /* @__PURE__ */ new WeakMap<CharacterAsset['rig'], Proportions>();

function lenderFor(body: Body, job: Job): CharacterAsset | undefined {
  const { borrow } = job.options;
  if (borrow && !lenders.has(borrow.rig)) {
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

/** Apart from `assemble`, so that the closure in the asset does not hold on to the files that were read. */
function createGrowingAsset(
  parts: Omit<Parameters<typeof createAsset>[0], 'addClips'>,
  body: Body,
  { up, facing, humanoid, trim, loader, dracoPath, onWarning, roles = {} }: Job['options'],
): CharacterAsset {
  const { name, format, scene } = body.model;
  const target: ClipTarget = {
    asset: createAsset({ ...parts, addClips: clipAdder(() => target) }),
    body: { ...body, takes: [], model: { name, format, scene } },
    restPose: savePose(parts.scene),
    options: { up, facing, humanoid, trim, loader, dracoPath },
    givenRoles: new Set(Object.keys(roles)),
  };
  if (onWarning) routeWarnings(target.asset, onWarning);
  return target.asset;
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
  const retargeter = retargets
    ? new (await import('./retarget/retargeter.js')).Retargeter(scene, bones!, height)
    : undefined;
  const native = entries.filter(({ foreign }) => !foreign).map(({ take }) => take);
  const rig = makeRig(scene, { ...body, takes: native }, retargeter && [{ channels: retargeter.channels() }]);
  await progress.pause();
  if (bones) lenders.set(rig, new Proportions(bones));

  const clips = new ClipSet(rig);
  const origins = new Map<string, ClipOrigin>();
  const preparer = new ClipPreparer(rig, scene, retargeter, options.clipOptions);
  const total = entries.length + (lender?.clips.size ?? 0);
  function add({ clip, origin }: PreparedClip): Promise<void> {
    origins.set(clips.put(clip).name, origin);
    return progress.prepared(Math.min(1, clips.size / total));
  }
  for (const entry of entries) await add(preparer.prepare(entry));
  if (!options.roles?.gaits) for (const cycle of cutCycles(entries, clips, preparer)) await add(cycle);

  let roles = findRoles(clips);
  if (lender) {
    const source = lenders.get(lender.rig)!;
    const isOwn = (name: string | undefined): boolean => name === undefined || clips.has(name);
    const given = Object.entries(options.roles ?? {}).filter(([, names]) => [names].flat().every(isOwn));
    const own = withOwnRoles(findRoles(clips, { byName: true }), clips, Object.fromEntries(given));
    const { chooseLoans } = await import('./retarget/borrow.js');
    const chosen = chooseLoans(clips, own, lender, legLength(bones!) / source.legLength);
    for (const loan of chosen.loans) {
      const from = { file: lender.name, originalName: loan.name, trimmed: 0 };
      const { clip, origin } = preparer.retarget(loan, source, from);
      await add({ clip, origin: { ...origin, borrowed: true } });
    }
    roles = chosen.roles;
  }
  const known = [...clips.names, ...entries.map(({ take }) => take.name), ...(lender?.clips.names ?? [])];
  const unknown = Object.keys(options.clipOptions ?? {}).find((name) => !known.includes(name));
  if (unknown !== undefined) throw new Error(unknownName(model.name, 'clip', unknown, clips.names));

  const { scale, up, facing, floor } = body;
  const parts = {
    name: model.name,
    scene,
    rig,
    clips,
    roles: withOwnRoles(roles, clips, options.roles),
    humanoid:
      bones && (Object.fromEntries(bonesOf(bones).map((bone) => [bone, bones[bone]!.name])) as Humanoid),
    height,
    radius: options.radius ?? Math.min(height / 2, Math.max(height / 6, body.girth / 2)),
    extent: body.extent,
    guesses: { format: model.format, scale, up, facing, floor, clips: Object.fromEntries(origins) },
    warnings,
    ...(await model.readAvatar?.(rig, scale, (message) => job.warn(`${model.name}: ${message}`))),
  };
  await checkFaces(parts, [...clips], job);
  await checkPlay(parts, [...clips], body, job);
  return createGrowingAsset(parts, body, options);
}
