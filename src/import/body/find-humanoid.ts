import type { Bone, Mesh, Object3D } from 'three';
import { nodesOf, skinsIn } from '../read/copy-model.js';
import type { LEG } from './humanoid.js';
import {
  acrossOf,
  ARM,
  commonAncestor,
  distance,
  fingerBones,
  FINGERS,
  isWithin,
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
import { limbsByName } from './limbs-by-name.js';
import { limbsByShape } from './limbs-by-shape.js';
import { isCalled, isHelper, sideOf, wordsIn, type Side } from './names.js';

/** 3ds Max numbers the fingers from the thumb. A mitten's one finger counts as the middle one. */
const FINGER_NAMES = {
  Thumb: /thumb|finger0/,
  Index: /index|pointer|finger1/,
  Middle: /mid|finger2|fingers|fingertip/,
  Ring: /ring|finger3/,
  Little: /little|pinky|pinkie|finger4/,
};

/** Whether the limbs are those of a body on two legs, and not on four. */
function standsOnTwoLegs(bones: Humanoid<Object3D>): boolean {
  const hips = middleOf(bones, 'UpperLeg');
  const up = hips.clone().sub(middleOf(bones, 'Foot'));
  const trunk = middleOf(bones, 'UpperArm').sub(hips);
  const forelegs = middleOf(bones, 'UpperArm').sub(middleOf(bones, 'Hand'));
  const isPropped = forelegs.angleTo(up) < Math.PI / 4 && forelegs.length() > 0.5 * up.length();
  return legLength(bones) > 0 && (trunk.angleTo(up) < Math.PI / 4 || !isPropped);
}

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
    if (isCalled(bones.hips, /spine/) && isCalled(bones.hips.parent!, /pelvis|hip/))
      bones.hips = bones.hips.parent!;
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

/** The nodes that may be joints, with those that bend a skin first, and then the topmost. */
function listJoints(root: Object3D, animated: ReadonlySet<Object3D>): Object3D[] {
  const skinned = new Set<Object3D>(skinsIn(root).flatMap(({ skeleton }) => skeleton.bones));
  const nodes = nodesOf(root).slice(1);
  const hasBones = nodes.some((node) => (node as Partial<Bone>).isBone);
  const rank = (node: Object3D): number => (skinned.has(node) ? 0 : animated.has(node) ? 1 : 2);
  const isProp = (node: Object3D): boolean => hasBones && (node as Partial<Mesh>).isMesh === true;
  // A whole Rigify rig has each bone several times over, and marks those that bend the skin.
  const marked = nodes.filter((node) => wordsIn(node)[0] === 'def');
  const isMarked = [/foot/, /hand/, /head|spine006/].every((part) =>
    marked.some((node) => isCalled(node, part)),
  );
  return (isMarked ? marked : nodes).filter((node) => !isProp(node)).sort((a, b) => rank(a) - rank(b));
}

/** Leaves out any skeleton that neither bends a skin nor moves. */
function withoutIdleCopies(root: Object3D, joints: Object3D[], animated: ReadonlySet<Object3D>): Object3D[] {
  const skinned = skinsIn(root).flatMap(({ skeleton }) => skeleton.bones);
  const used = new Set<Object3D>(skinned.length > 0 ? skinned : animated);
  const above = new Set([...used].flatMap(lineOf));
  return joints.filter(
    (node) => used.size === 0 || above.has(node) || lineOf(node).some((top) => used.has(top)),
  );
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
}

/** Finds the bones that `known` leaves out, by name and failing that by shape. */
export function findHumanoid(
  root: Object3D,
  animated: ReadonlySet<Object3D>,
  known: BoneNodes,
): HumanoidSearch {
  const joints = listJoints(root, animated);
  const lacks = (limbs: BoneNodes): string[] => missingBones({ hips: root, ...limbs });
  const named = { ...defined(limbsByName(joints)), ...known };
  const hasSides = lacks(named).length === 0;
  const bones = hasSides ? named : limbsByShape(root, new Set(withoutIdleCopies(root, joints, animated)));
  if (lacks(bones).length > 0) return { bones: named, missing: lacks(named), hasSides };

  const whole = bones as Humanoid<Object3D>;
  if (!hasSides) {
    if (acrossOf(whole, 'UpperArm').dot(acrossOf(whole, 'UpperLeg')) < 0) swapSides(bones, ARM);
    if (named.head && placeOf(named.head).distanceTo(placeOf(whole.head)) < legLength(whole))
      bones.head = named.head;
    for (const [bone, node] of Object.entries(known))
      if (!/^(left|right)/.test(bone)) Object.assign(bones, { [bone]: node });
  }
  if (!known.leftHand && !standsOnTwoLegs(whole)) return { bones: {}, missing: lacks({}), hasSides };
  // A VRM lists all its bones, and guessing more could map one node to two of them.
  const guessed = { ...bones };
  addTrunk(guessed, new Set(joints));
  for (const side of SIDES) addExtremities(guessed, side, new Set(joints));
  for (const [bone, node] of Object.entries(defined(guessed))) {
    if (!Object.values(bones).includes(node)) Object.assign(bones, { [bone]: node });
  }
  return { bones, missing: missingBones(bones), hasSides };
}

/** The same bones, with left and right exchanged. */
export function mirrored(bones: Humanoid<Object3D>): Humanoid<Object3D> {
  const swap = (bone: string): string =>
    bone.replace(/^(left|right)/, (side) => (side === 'left' ? 'right' : 'left'));
  return Object.fromEntries(
    Object.entries(bones).map(([bone, node]) => [swap(bone), node]),
  ) as Humanoid<Object3D>;
}
