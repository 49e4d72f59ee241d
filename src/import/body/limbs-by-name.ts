import type { Object3D } from 'three';
import { commonAncestor, distance, isWithin, pathBelow, SIDES, type BoneNodes } from './humanoid.js';
import { isCalled, isHelper, originalName, sideOf, type Side } from './names.js';

/** Names that leave no doubt. `LeftLeg` does: it is a shin at Mixamo, and a thigh in VRChat. */
const LIMBS = [
  {
    parts: ['UpperLeg', 'LowerLeg', 'Foot'],
    names: [/thigh|up(per)?leg|legupper|femur/, /shin|calf|knee|low(er)?leg|leglower/, /foot|ankle/],
  },
  {
    parts: ['UpperArm', 'LowerArm', 'Hand'],
    names: [/up(per)?arm|armupper|humerus/, /forearm|elbow|low(er)?arm|armlower/, /hand|wrist/],
  },
] as const;

/** The two long bones above a hand or a foot, among twist bones and segments. */
function longBones(path: Object3D[], end: Object3D): Object3D[] {
  const isSegment = (node: Object3D): boolean =>
    isHelper(node) || originalName(node).startsWith(`${originalName(node.parent!)}.`);
  const whole = path.filter((node) => !isSegment(node));
  return (whole.length >= 2 ? whole : path).filter((node) => distance(node, end) > 0).slice(-2);
}

/** Finds the head, arms and legs among `joints`, which come with the likeliest first. */
export function limbsByName(joints: Object3D[]): BoneNodes {
  const plain = joints.filter((node) => !isHelper(node));
  const find = (pattern: RegExp, side?: Side): Object3D | undefined =>
    plain.find((node) => isCalled(node, pattern) && sideOf(node) === side);
  // Rigify numbers the head as the last bone of the spine.
  const bones: BoneNodes = {
    head:
      find(/(?<!fore)head\d*(jnt|joint|bone|[cmx])?$/) ?? find(/^(def)?spine006$/) ?? find(/(?<!fore)head/),
  };

  for (const { parts, names } of LIMBS) {
    const ends = SIDES.map((side) => find(names[2], side));
    SIDES.forEach((side, index) => {
      const end = ends[index];
      let [upper, lower] = [find(names[0], side), find(names[1], side)];
      const isSure = upper && lower && upper !== lower && !isWithin(upper, lower);
      if (!isSure && end && ends[1 - index]) {
        const path = pathBelow(commonAncestor(end, ends[1 - index]!), end).slice(0, -1);
        [upper, lower] = longBones(path, end);
      }
      // Simple rigs have no hand of that name, but the forearm ends in a joint.
      const tip = end ?? lower?.children.find((child) => joints.includes(child));
      [upper, lower, tip].forEach((node, part) => (bones[`${side}${parts[part]}`] = node));
    });
  }
  return bones;
}
