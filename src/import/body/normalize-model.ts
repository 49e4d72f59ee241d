import { Group, Vector3, type Bone, type Object3D } from 'three';
import { printable } from '../../common/printable.js';
import { unknownName } from '../../common/unknown-name.js';
import { changeRestPose } from '../clips/posing.js';
import { mergeBoneTakes } from '../clips/merge-takes.js';
import { bindTakes, hasTracks, nodeFinder, nodesMovedBy, type Take } from '../clips/take.js';
import { dropBystanders, trimHeldEnd, trimLeadIn } from '../clips/trim.js';
import type { LoadCharacterOptions } from '../options.js';
import type { Progress } from '../progress.js';
import { nodesOf } from '../read/copy-model.js';
import type { Model } from '../read/model.js';
import { orientation, vectorOf, type Axis } from './axes.js';
import { findHumanoid } from './find-humanoid.js';
import type { Paw } from './find-paws.js';
import { allBones } from './humanoid-bones.js';
import { bonesOf, type BoneNodes, type Humanoid } from './humanoid.js';
import { orientCreature } from './orient-creature.js';
import { orientHumanoid } from './orient.js';
import { restoreBindPose, standsAtEase } from './rest-pose.js';
import { sampleSkin, type Skin } from './skin.js';
import { countOf, findSize, kindOf, measureCreature, measureThing, settleHumanoid } from './stature.js';
import { mergeDuplicateJoints } from './duplicate-joints.js';

export type BodyOptions = Pick<
  LoadCharacterOptions,
  'height' | 'scale' | 'up' | 'facing' | 'floor' | 'humanoid' | 'trim'
> & {
  /** The axes of another file of the same rig, for a body that is no humanoid and may have nothing to show its own. */
  kin?: { up: Axis; facing: Axis };
};

/** A model once it is normalised: in metres, upright, facing +Z and standing on the origin. */
export interface Body {
  model: Model;
  /** Holds the model's scene, and turns, scales and shifts it. */
  frame: Group;
  takes: Take[];
  bones: Humanoid<Object3D> | undefined;
  /** The feet of a body that is no humanoid, if its skin shows what it stands on. */
  paws?: Paw[];
  skin: Skin;
  /** The bones that it lacks to be a humanoid. */
  missing: string[];
  height: number;
  /** The lesser of its width and depth. */
  girth: number;
  extent: { front: number; back: number };
  scale: number;
  up: Axis;
  facing: Axis;
  floor: number;
  /** The guesses that may be wrong, each with the option that overrides it. */
  doubts: string[];
}

function givenBones({ scene, name, bones }: Model, given: BodyOptions['humanoid']): BoneNodes {
  const find = nodeFinder(scene);
  const entries = Object.entries(given || {}).map(([bone, joint]) => {
    if (!allBones().includes(bone as 'hips'))
      throw new TypeError(unknownName('A humanoid', 'bone', bone, allBones()));
    const node = find(joint);
    if (node) return [bone, node] as const;
    throw new Error(
      unknownName(
        name,
        'joint',
        joint,
        nodesOf(scene).map((other) => other.name),
      ),
    );
  });
  return { ...bones, ...Object.fromEntries(entries) };
}

/** Users ask for joints by name, so each needs one of its own. */
function nameJoints(scene: Object3D, animated: ReadonlySet<Object3D>, bones: BoneNodes): void {
  const nodes = nodesOf(scene);
  for (const node of nodes) node.name = printable(node.name);
  const taken = new Set(nodes.map(({ name }) => name));
  const seen = new Set(['']);
  nodes.forEach((node, index) => {
    const bone = bonesOf(bones).find((name) => bones[name] === node);
    if (
      seen.has(node.name) &&
      node !== scene &&
      (bone || (node as Partial<Bone>).isBone || animated.has(node))
    ) {
      node.name = bone && !taken.has(bone) ? bone : `${node.name || 'joint'}_${index}`;
    }
    seen.add(node.name);
  });
}

function findBones(
  model: Model,
  frame: Group,
  takes: Take[],
  skin: Skin,
  options: BodyOptions,
): Pick<Body, 'bones' | 'paws' | 'missing' | 'up' | 'facing' | 'doubts'> {
  const search = findHumanoid(frame, takes, skin, givenBones(model, options.humanoid));
  if (options.humanoid && search.missing.length > 0) {
    throw new Error(
      `${model.name} lacks these humanoid bones: ${search.missing.join(', ')}. Add them to the "humanoid" option.`,
    );
  }
  const doubtsOf = (isDoubtful: boolean, facing: Axis): string[] =>
    isDoubtful
      ? [
          `${model.name}: nothing shows which side is its front, so it was taken to face ${facing}. If it walks backward, set the "facing" option.`,
        ]
      : [];
  const found = search.bones as Humanoid<Object3D>;
  if (search.missing.length > 0 || options.humanoid === false) {
    for (const end of search.added ?? []) end.removeFromParent();
    const { up, facing, paws, isDoubtful } = orientCreature(frame, skin, takes, options.kin ?? options);
    const doubts = doubtsOf(isDoubtful, facing);
    if (search.isDisjointed && options.humanoid !== false) {
      doubts.push(
        `${model.name} looks like a person, but its hands do not hang from its arms, so it is no humanoid and cannot borrow clips. Export it with each limb as one line of bones, or set "humanoid: false".`,
      );
    }
    return {
      up,
      facing,
      paws,
      bones: undefined,
      missing: search.missing,
      doubts,
    };
  }
  if (!standsAtEase(found)) changeRestPose(frame, takes, () => restoreBindPose(frame));
  const given = { up: options.up, facing: options.facing ?? (options.up ? undefined : model.facing) };
  const { bones, up, facing, isDoubtful } = orientHumanoid(frame, found, search.hasSides, takes, skin, given);
  return { bones, missing: [], up, facing, doubts: doubtsOf(isDoubtful, facing) };
}

/** Drops and trims what is no part of the motion, but for an opening T-pose, which the rest pose may need. */
function tidyTakes(model: Model, frame: Group, takes: Take[], bones: Body['bones'], trims: boolean): Take[] {
  const hasBones = countOf(frame, 'isBone') > 0;
  if (hasBones || bones) dropBystanders(frame, takes, bones?.hips);
  const kept = takes.filter(hasTracks);
  for (const take of trims ? kept : []) {
    if (hasBones || nodesMovedBy([take]).size > 2) trimLeadIn(take, model.format === 'FBX');
    trimHeldEnd(take);
  }
  return kept;
}

/** Finds a model's bones, axes and size, and tidies its clips. It changes the model's scene in place. */
export async function normalizeModel(model: Model, options: BodyOptions, progress: Progress): Promise<Body> {
  const { scene, name } = model;
  const bound = mergeBoneTakes(bindTakes(scene, model.animations ?? [], name));
  await progress.pause();
  const frame = new Group().add(scene);
  frame.updateMatrixWorld(true);
  mergeDuplicateJoints(frame, bound);
  const skin = sampleSkin(frame, nodesMovedBy(bound));
  await progress.pause();
  const { bones, paws, missing, up, facing, doubts } = findBones(model, frame, bound, skin, options);
  await progress.pause();
  if (up[1] === facing[1]) {
    throw new RangeError(
      `${name} cannot face ${facing} while ${up} is up. Set both the "up" and "facing" options.`,
    );
  }
  nameJoints(scene, nodesMovedBy(bound), bones ?? {});
  frame.quaternion.copy(orientation(vectorOf(up), vectorOf(facing)).invert());

  const takes = tidyTakes(model, frame, bound, bones, options.trim ?? true);
  const kind = kindOf(model, takes, !!bones);
  await progress.pause();
  const stature = bones
    ? await settleHumanoid(frame, bones, takes, options, progress)
    : kind === 'creature'
      ? measureCreature(frame, skin, takes, !!paws?.length, options.floor)
      : measureThing(frame, options.floor);
  const size = findSize(model, stature.height, kind, options);
  frame.scale.setScalar(size.scale);
  frame.position.addScaledVector(stature.origin, -size.scale);
  frame.updateMatrixWorld(true);
  const { x, z } = stature.bounds.getSize(new Vector3());
  return {
    model,
    frame,
    takes,
    missing,
    up,
    facing,
    ...size,
    bones,
    paws,
    skin,
    extent: {
      front: Math.max(stature.bounds.max.z - stature.origin.z, 0) * size.scale,
      back: Math.max(stature.origin.z - stature.bounds.min.z, 0) * size.scale,
    },
    girth: countOf(frame, 'isMesh') > 0 ? Math.min(x, z) * size.scale : 0,
    floor: stature.origin.y,
    doubts: [...doubts, ...size.doubts],
  };
}
