import type { Object3D } from 'three';
import { nodesMovedBy, type Take } from '../clips/take.js';
import { nodesOf } from '../read/copy-model.js';
import { upOf } from './axes.js';
import {
  acrossOf,
  ARM,
  childJoints,
  commonAncestor,
  distance,
  fingerBones,
  FINGERS,
  isWithin,
  LEG,
  legLength,
  lineOf,
  middleOf,
  missingBones,
  pathBelow,
  placeOf,
  SIDES,
  type BoneNodes,
  type Humanoid,
} from './humanoid.js';
import { addLimbEnd } from './limb-ends.js';
import { limbsByName } from './limbs-by-name.js';
import { limbsByShape } from './limbs-by-shape.js';
import { bodyJoints, listJoints } from './list-joints.js';
import { isCalled, isHelper, sideOf, type Side } from './names.js';
import { isBiped } from './posture.js';
import type { Skin } from './skin.js';

/** 3ds Max numbers the fingers from the thumb. A mitten's one finger counts as the middle one. */
const FINGER_NAMES = {
  Thumb: /thumb|finger0/,
  Index: /index|pointer|finger1/,
  Middle: /mid|finger2|fingers|fingertip/,
  Ring: /ring|finger3/,
  Little: /little|pinky|pinkie|finger4/,
};

function addTrunk(bones: BoneNodes, joints: Set<Object3D>): void {
  const { head, leftUpperLeg, rightUpperLeg, leftUpperArm, rightUpperArm } = bones as Humanoid<Object3D>;
  if (!bones.hips) {
    bones.hips = commonAncestor(leftUpperLeg, rightUpperLeg, head);
    // Where the legs do not hang from the spine, the two meet only at a root on the ground.
    const pelvis = placeOf(leftUpperLeg).lerp(placeOf(rightUpperLeg), 0.5);
    const isNear = (node: Object3D): boolean =>
      placeOf(node).distanceTo(pelvis) < 0.5 * distance(leftUpperLeg, head);
    if (!isNear(bones.hips))
      bones.hips = pathBelow(bones.hips, head).find((node) => joints.has(node) && isNear(node)) ?? bones.hips;
    // A 3ds Max Biped hangs its thighs from the spine.
    const above = lineOf(bones.hips.parent).findLast((node) => joints.has(node));
    if (above && isCalled(bones.hips, /spine/) && isCalled(above, /pelvis|hip/)) bones.hips = above;
  }
  const column = pathBelow(bones.hips, head)
    .slice(0, -1)
    .filter((node) => joints.has(node));
  let neck = column.findIndex((node) => isCalled(node, /neck|^(def)?spine004$/));
  if (neck < 0) neck = column.indexOf(commonAncestor(leftUpperArm, rightUpperArm)) + 1 || column.length;
  const spine = column.slice(0, neck);
  bones.neck ??= column[neck];
  bones.spine ??= spine[0];
  if (spine.length > 1) bones.chest ??= spine[spine.length >> 1];
  if (spine.length > 2) bones.upperChest ??= spine.at(-1);
}

function addExtremities(bones: BoneNodes, side: Side, joints: Set<Object3D>): void {
  const below = (top: Object3D): Object3D[] =>
    nodesOf(top).filter((node) => node !== top && joints.has(node) && !isHelper(node));
  const [arm, hand, foot] = [bones[`${side}UpperArm`]!, bones[`${side}Hand`]!, bones[`${side}Foot`]!];
  const isOwn = (node: Object3D): boolean =>
    !isWithin(bones.head!, node) && !isWithin(bones[side === 'left' ? 'rightHand' : 'leftHand']!, node);
  const isCollar = (node: Object3D): boolean =>
    isCalled(node, /shoulder|clavicle/) && sideOf(node) === side && !isHelper(node) && !isWithin(node, arm);
  bones[`${side}Shoulder`] ??=
    lineOf(arm.parent).find((node) => joints.has(node) && isOwn(node)) ?? [...joints].find(isCollar);
  const toes = below(foot).filter((node) => !isCalled(node, /heel/) && distance(node, foot) > 0);
  bones[`${side}Toes`] ??= toes.find((node) => isCalled(node, /toe|ball/)) ?? toes.at(0);

  const taken = new Set<Object3D>();
  for (const finger of FINGERS) {
    const isPalm = (node: Object3D): boolean => finger !== 'Thumb' && isCalled(node, /metacarp|carpal|palm/);
    const line = below(hand).filter(
      (node) => isCalled(node, FINGER_NAMES[finger]) && !isPalm(node) && !taken.has(node),
    );
    line.forEach((node) => taken.add(node));
    fingerBones(side, finger).forEach((bone, part) => (bones[bone] ??= line[part]));
  }
}

function swapSides(bones: BoneNodes, parts: typeof ARM | typeof LEG): void {
  for (const part of parts)
    [bones[`left${part}`], bones[`right${part}`]] = [bones[`right${part}`], bones[`left${part}`]];
}

const defined = (bones: BoneNodes): BoneNodes =>
  Object.fromEntries(Object.entries(bones).filter(([, node]) => node));

export interface HumanoidSearch {
  /** All that was found, which is a whole humanoid if `missing` is empty. */
  bones: BoneNodes;
  missing: string[];
  /** Whether names tell left from right. If not, the sides agree with each other, and may be mirrored. */
  hasSides: boolean;
  /** The hands and feet that were added to the model. */
  added?: Object3D[];
  /** Whether it has a person's parts, but its arms are not lines of bones. */
  isDisjointed?: boolean;
}

const lacks = (limbs: BoneNodes): string[] => missingBones(limbs).filter((bone) => bone !== 'hips');

/** Gives limbs their hands and feet, if those are all that the body lacks. */
function addEnds(bones: BoneNodes, known: BoneNodes, skin: Skin, added: Object3D[]): void {
  if (!lacks(bones).every((bone) => /Hand|Foot/.test(bone))) return;
  for (const side of SIDES) {
    for (const [, middle, part] of [ARM, LEG]) {
      const [lower, found] = [bones[`${side}${middle}`]!, bones[`${side}${part}`]];
      // One that neither hangs from the limb nor moves the skin is only its IK target.
      const isReal = found && (known[`${side}${part}`] ?? (skin.movers.has(found) || isWithin(found, lower)));
      const end = isReal ? undefined : addLimbEnd(lower, skin, part, found);
      if (end) added.push((bones[`${side}${part}`] = end));
    }
  }
}

/** Whether a leg's skin is all on its thigh, so that what follows are only end markers. */
const hasStiffLeg = (bones: BoneNodes, { counts, movers }: Skin): boolean =>
  SIDES.some((side) => counts.has(bones[`${side}UpperLeg`]!) && !movers.has(bones[`${side}LowerLeg`]!));

/** Whether a hand that carries skin hangs beside the arms, as in a control rig that was exported flat. */
function hasLooseHand(named: BoneNodes, shaped: BoneNodes, { counts }: Skin): boolean {
  const arms = SIDES.flatMap((side) => shaped[`${side}UpperArm`] ?? []);
  const isLoose = (hand: Object3D | undefined): boolean =>
    !!hand && counts.has(hand) && !arms.some((arm) => isWithin(hand, arm));
  return SIDES.some((side) => isLoose(named[`${side}Hand`]));
}

/** Whether it has a head above two feet, and two hands well off the ground. */
function hasPartsOfPerson({ head, leftHand, rightHand, leftFoot, rightFoot }: BoneNodes): boolean {
  if (!head || !leftHand || !rightHand || !leftFoot || !rightFoot) return false;
  const feet = placeOf(leftFoot).lerp(placeOf(rightFoot), 0.5);
  const up = placeOf(head).sub(feet);
  return (
    up.y > 0.9 * up.length() && [leftHand, rightHand].every((hand) => placeOf(hand).y > feet.y + up.y / 4)
  );
}

/** As `limbsByShape`, and failing that with a joint added at the end of each line of bones. */
function searchByShape(root: Object3D, joints: Set<Object3D>, skin: Skin, added: Object3D[]): BoneNodes {
  const bones = limbsByShape(root, joints);
  if (lacks(bones).length === 0 || skin.seams.length === 0) return bones;
  const leaves = [...joints].filter((node) => childJoints(node, joints).length === 0);
  const ends = leaves.flatMap((leaf) => addLimbEnd(leaf, skin, 'Foot') ?? []);
  added.push(...ends);
  const ended = limbsByShape(root, new Set([...joints, ...ends]));
  if (lacks(ended).length > 0) return {};
  if (ends.includes(ended.head!)) ended.head = ended.head!.parent!;
  // Any two pairs of feelers or wings get this far, so the body must also stand on the floor as it is.
  const { y } = middleOf(ended as Humanoid<Object3D>, 'Foot');
  const stands = Math.abs(y) < 0.3 * placeOf(ended.head!).y && upOf(ended as Humanoid<Object3D>).y > 0.9;
  return stands ? ended : {};
}

function search(
  root: Object3D,
  takes: readonly Take[],
  skin: Skin,
  known: BoneNodes,
  added: Object3D[],
): HumanoidSearch {
  const animated = nodesMovedBy(takes);
  const joints = listJoints(root, animated, skin);
  const named = { ...defined(limbsByName(joints, skin.movers)), ...known };
  const unended = { ...named };
  addEnds(named, known, skin, added);
  // An animal's foreleg has the names of both an arm and a leg.
  const isShared = SIDES.some(
    (side) =>
      named[`${side}UpperArm`] &&
      named[`${side}LowerLeg`] &&
      isWithin(named[`${side}LowerLeg`]!, named[`${side}UpperArm`]!),
  );
  const hasSides = lacks(named).length === 0 && !isShared;
  const bones = hasSides ? named : searchByShape(root, bodyJoints(root, joints, animated, skin), skin, added);
  const isDisjointed = !hasSides && !isShared && hasPartsOfPerson(named) && hasLooseHand(named, bones, skin);
  if (lacks(bones).length > 0 || isDisjointed || (!hasSides && hasStiffLeg(bones, skin)))
    return { bones: unended, missing: lacks(isShared ? {} : unended), hasSides, isDisjointed };

  const whole = bones as Humanoid<Object3D>;
  if (!hasSides) {
    if (acrossOf(whole, 'UpperArm').dot(acrossOf(whole, 'UpperLeg')) < 0) swapSides(bones, ARM);
    if (named.head && placeOf(named.head).distanceTo(placeOf(whole.head)) < legLength(whole))
      bones.head = named.head;
    for (const [bone, node] of Object.entries(known))
      if (!/^(left|right)/.test(bone)) Object.assign(bones, { [bone]: node });
  }
  const isVouchedFor = Object.keys(known).length > 0;
  if (!isVouchedFor && !isBiped(root, whole, takes, skin, hasSides))
    return { bones: {}, missing: lacks({}), hasSides };
  // A VRM lists all its bones, and guessing more could map one node to two of them.
  const guessed = { ...bones };
  addTrunk(guessed, joints);
  for (const side of SIDES) addExtremities(guessed, side, joints);
  for (const [bone, node] of Object.entries(defined(guessed))) {
    if (!Object.values(bones).includes(node)) Object.assign(bones, { [bone]: node });
  }
  return { bones, missing: missingBones(bones), hasSides };
}

/** Finds the bones that `known` leaves out, by name and failing that by shape. It may add hands and feet to the model. */
export function findHumanoid(
  root: Object3D,
  takes: readonly Take[],
  skin: Skin,
  known: BoneNodes,
): HumanoidSearch {
  const added: Object3D[] = [];
  const found = search(root, takes, skin, known, added);
  const used = found.missing.length === 0 ? Object.values(found.bones) : [];
  for (const end of added) if (!used.includes(end)) end.removeFromParent();
  return { ...found, added: added.filter((end) => used.includes(end)) };
}

/** The same bones, with left and right exchanged. */
export function mirrored(bones: Humanoid<Object3D>): Humanoid<Object3D> {
  const swap = (bone: string): string =>
    bone.replace(/^(left|right)/, (side) => (side === 'left' ? 'right' : 'left'));
  return Object.fromEntries(
    Object.entries(bones).map(([bone, node]) => [swap(bone), node]),
  ) as Humanoid<Object3D>;
}
