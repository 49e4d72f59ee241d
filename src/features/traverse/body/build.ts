import type { CharacterAsset } from '../../../core/index.js';
import { trunkOf } from '../../ik/index.js';
import { findArm, findLeg, type Limb } from './limb.js';

/** A body's proportions at rest, in metres. */
export interface Proportions {
  height: number;
  /** The heights of the joints. */
  head: number;
  shoulders: number;
  hips: number;
  /** From the middle to a shoulder. */
  halfWidth: number;
  /** From the shoulder to the wrist, from there to the knuckles, and from the hip to the ankle. */
  arm: number;
  hand: number;
  leg: number;
}

/** The joints of a humanoid that a move places. */
export interface Joints {
  /** Moving it moves the whole body. */
  trunk: number;
  hips: number;
  spine: number;
  head: number;
  /** Left, then right. */
  arms: Limb[];
  /** Empty if its feet hang from no legs. */
  legs: Limb[];
}

export interface Build extends Proportions {
  joints?: Joints;
}

/** As shares of the height, for a capsule or a creature that has no such joints. */
const PERSON = {
  head: 0.89,
  shoulders: 0.8,
  hips: 0.54,
  halfWidth: 0.105,
  arm: 0.3,
  hand: 0.05,
  leg: 0.48,
};
const SIDES = ['left', 'right'] as const;

export function usualBuild(height: number): Build {
  const lengths = Object.entries(PERSON).map(([name, share]) => [name, share * height]);
  return { ...(Object.fromEntries(lengths) as typeof PERSON), height };
}

function measure({ rig, humanoid: bones, height }: CharacterAsset): Build {
  const usual = usualBuild(height);
  if (rig.head >= 0) usual.head = Math.min(Math.max(rig.restPosition(rig.head).y, height / 2), usual.head);
  const arms = SIDES.flatMap((side) => (bones && findArm(rig, bones, side)) ?? []);
  if (!bones || arms.length < 2) return usual;
  const legs = SIDES.flatMap((side) => findLeg(rig, bones, side) ?? []);
  const [hips, spine, head, ...feet] = [
    bones.hips,
    bones.spine ?? bones.hips,
    bones.head,
    bones.leftFoot,
    bones.rightFoot,
  ].map((name) => rig.joint(name));
  const shoulder = rig.restPosition(arms[0].chain.upper);
  const trunk = trunkOf(rig, [hips, ...feet, ...arms.map(({ chain }) => chain.upper)]);
  return {
    height,
    head: rig.restPosition(head).y,
    shoulders: shoulder.y,
    hips: rig.restPosition(hips).y,
    halfWidth: Math.abs(shoulder.x),
    arm: arms[0].length,
    hand: arms[0].tipLength,
    leg: legs[0]?.length ?? 0.9 * rig.restPosition(hips).y,
    joints: { trunk, hips, spine, head, arms, legs: legs.length === 2 ? legs : [] },
  };
}

const known = /* @__PURE__ */ new WeakMap<CharacterAsset, Build>();

/** Worked out once for each asset. */
export function buildOf(character: CharacterAsset): Build {
  if (!known.has(character)) known.set(character, measure(character));
  return known.get(character)!;
}
