import type { Bone, Vector3 } from 'three';
import type { Rig } from './rig.js';

/** A point that a joint carries. With no offset, it is the joint itself. */
export interface JointPoint {
  joint: number;
  offset?: Vector3;
}

export interface Foot {
  side: 'left' | 'right';
  /** The ankle, then the toes beneath it. */
  joints: number[];
  /** The points that bear on the ground, if the skin showed them. Default: the joints. */
  sole?: JointPoint[];
}

/** The parts of a body that motion analysis and the built-in masks need, as joints. -1 is "has none". */
export interface Anatomy {
  /** The skeleton's topmost joint. A mask that leaves it out takes no part in root motion. */
  root: number;
  hips: number;
  /** The first joint of the upper body. */
  spine: number;
  head: number;
  feet: Foot[];
}

const FOOT_NAME = /foot|ankle|paw|hoof/i;
/** An animal's forefoot is often called a hand. */
const HAND_NAME = /hand|wrist/i;
const HELPER_NAME = /(^|[^a-z])ik|IK|target|pole|ctrl|control|roll/;
/** As shares of the rig's height: the highest that a foot may rest, and the lowest that its leg may start. */
const ANKLE_HEIGHT = 0.14;
const LEG_HEIGHT = 0.15;
/** A so-called foot that rests above this share ends an arm, as a dinosaur's does. */
const HIGHEST_FOOT = 0.35;

const allJoints = (rig: Rig): number[] => rig.parents.map((_, joint) => joint);

function findFeet(rig: Rig): Foot[] {
  const heightOf = (joint: number): number => rig.restPosition(joint).y / rig.height;
  const endsLeg = (joint: number): boolean =>
    !HELPER_NAME.test(rig.jointNames[joint]) &&
    rig.chainTo(joint).some((above) => heightOf(above) > Math.max(LEG_HEIGHT, heightOf(joint) + 0.05));
  // A second copy of the skeleton, which no clip moves, has feet too.
  const moves = (joint: number): boolean =>
    rig.animated.size === 0 || rig.chainTo(joint).some((above) => rig.animated.has(above));
  const candidates = allJoints(rig).filter((joint) => endsLeg(joint) && moves(joint));

  const isFoot = (joint: number): boolean =>
    (FOOT_NAME.test(rig.jointNames[joint]) && heightOf(joint) < HIGHEST_FOOT) ||
    (HAND_NAME.test(rig.jointNames[joint]) && heightOf(joint) < ANKLE_HEIGHT);
  let ankles = candidates.filter(isFoot);
  if (ankles.length < 2) ankles = candidates.filter((joint) => heightOf(joint) < ANKLE_HEIGHT);
  ankles = ankles.filter(
    (joint, _, all) => !all.some((other) => other !== joint && rig.isWithin(joint, other)),
  );

  const middle = ankles.reduce((sum, joint) => sum + rig.restPosition(joint).x, 0) / ankles.length;
  return ankles.map((ankle) => ({
    side: rig.restPosition(ankle).x >= middle ? 'left' : 'right',
    joints: allJoints(rig).filter((joint) => rig.isWithin(joint, ankle)),
  }));
}

function findHips(rig: Rig, feet: Foot[]): number {
  if (feet.length >= 2) {
    const chain = rig.chainTo(feet[0].joints[0]);
    return chain.findLast((joint) => feet.every(({ joints }) => rig.isWithin(joints[0], joint))) ?? 0;
  }
  const named = rig.jointNames.findIndex((name) => /hip|pelvis/i.test(name));
  if (named >= 0) return named;
  // The trunk: follow the joints down until they fork.
  let trunk = rig.animated.size > 0 ? Math.min(...rig.animated) : 0;
  for (;;) {
    const children = allJoints(rig).filter((joint) => rig.parents[joint] === trunk);
    if (children.length !== 1 || rig.restPosition(trunk).y > LEG_HEIGHT * rig.height) return trunk;
    trunk = children[0];
  }
}

function findHead(rig: Rig, root: number): number {
  const body = allJoints(rig).filter((joint) => rig.isWithin(joint, root));
  return body.find((joint) => /head/i.test(rig.jointNames[joint])) ?? -1;
}

function findSpine(rig: Rig, head: number, feet: Foot[]): number {
  if (feet.length === 0) return -1;
  return rig.chainTo(head).find((joint) => !feet.some(({ joints }) => rig.isWithin(joints[0], joint))) ?? -1;
}

/** Fills in what `known` leaves out, from joint names and the rest pose. */
export function findAnatomy(rig: Rig, known: Partial<Anatomy>): Anatomy {
  const feet = known.feet ?? findFeet(rig);
  const hips = known.hips ?? findHips(rig, feet);
  const isSkeleton = (joint: number): boolean =>
    rig.animated.has(joint) || (rig.nodes[joint] as Partial<Bone>).isBone === true;
  const root = known.root ?? rig.chainTo(hips).find(isSkeleton) ?? hips;
  const head = known.head ?? findHead(rig, root);
  return { root, hips, spine: known.spine ?? findSpine(rig, head, feet), head, feet };
}
