import type { Bone, Vector3 } from 'three';
import { createJointTransform, printable, type CharacterAsset } from '../../../core/index.js';
import { buildOf, type Build } from '../../natural-motion/index.js';
import { JOINT } from './take.js';

/** The leg that speeds and lengths in this feature are given for, in metres. */
const USUAL_LEG = 0.86;
/** Two skeletons are the same if their joints rest this near, in metres and in parts of a quaternion. */
const SAME = 2e-3;

/** The joints that a database poses, which are all that a file knows of its character. */
export interface Skeleton {
  /** The name of the character that it was read from. */
  readonly character: string;
  readonly names: readonly string[];
  /** For each joint, where it rests in model space and how it is turned in its parent's frame. */
  readonly rest: readonly number[];
  /** Its legs' length over that of a usual person's. */
  readonly size: number;
}

export function humanoidBuild(caller: string, character: CharacterAsset): Build {
  if (!character?.rig || !character.clips)
    throw new TypeError(`${caller}() got no character. Give what \`await loadCharacter(…)\` returns.`);
  const build = buildOf(character);
  if (build) return build;
  throw new Error(
    `${character.name} is no humanoid, and ${caller}() needs one. If it is, name its bones in loadCharacter's "humanoid" option.`,
  );
}

/** The rig's joints for a new database. What the body hangs from stays at rest, since the root is derived afresh. */
export function chooseJoints({ rig, humanoid }: CharacterAsset, { pelvis }: Build): number[] {
  const bones = Object.values(humanoid!).map((name) => rig.joint(name));
  const hips = rig.joint(humanoid!.hips);
  const top = rig.chainTo(hips).findLast((joint) => rig.isWithin(pelvis, joint))!;
  return rig.nodes.flatMap((node, joint) => {
    const isAbove = joint !== top && rig.isWithin(top, joint);
    const isPart = (node as Partial<Bone>).isBone ?? bones.some((bone) => rig.isWithin(bone, joint));
    return isPart && !isAbove ? joint : [];
  });
}

/** A pose of these joints at rest, and their scales, which no take changes. */
export function restOf(
  { rig }: CharacterAsset,
  joints: readonly number[],
): { pose: Float32Array; scales: Vector3[] } {
  const pose = new Float32Array(JOINT * joints.length);
  const scales = joints.map((joint, index) => {
    const { position, quaternion, scale } = rig.readRest(joint, createJointTransform());
    pose.set([...position.toArray(), ...quaternion.toArray()], JOINT * index);
    return scale;
  });
  return { pose, scales };
}

export function describeSkeleton(character: CharacterAsset, joints: readonly number[]): Skeleton {
  const { rig, name } = character;
  const { pose } = restOf(character, joints);
  const rest = joints.flatMap((joint, index) => [
    ...rig.restPosition(joint).toArray(),
    ...pose.subarray(JOINT * index + 3, JOINT * (index + 1)),
  ]);
  return {
    character: name,
    names: joints.map((joint) => rig.jointNames[joint]),
    rest: rest.map((value) => Math.round(value * 1e4) / 1e4),
    size: buildOf(character)!.legLength / USUAL_LEG,
  };
}

/** The rig's joint for each of the skeleton's. It throws if the character has another skeleton. `what` names the database. */
export function bindSkeleton(what: string, skeleton: Skeleton, character: CharacterAsset): number[] {
  const { rig, name } = character;
  const refuse = (evidence: string): never => {
    throw new Error(
      printable(
        `${what} was built for another character, ${skeleton.character}: ${evidence}. ` +
          `Build or bake one for ${name}, loaded with the options that the game gives it.`,
      ),
    );
  };
  const joints: number[] = [];
  // Names may repeat, but joints keep their order.
  for (const wanted of skeleton.names) {
    const joint = rig.jointNames.indexOf(wanted, (joints.at(-1) ?? -1) + 1);
    joints.push(joint >= 0 ? joint : refuse(`${name} has no joint "${wanted}"`));
  }
  if (!buildOf(character)) refuse(`${name} is no humanoid`);
  const { rest } = describeSkeleton(character, joints);
  const misfit = rest.findIndex((value, at) => !(Math.abs(value - skeleton.rest[at]) < SAME));
  if (misfit >= 0) refuse(`the joint "${skeleton.names[Math.floor(misfit / JOINT)]}" rests elsewhere`);
  return joints;
}
