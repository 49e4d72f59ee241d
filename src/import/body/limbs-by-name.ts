import type { Object3D } from 'three';
import { nodesOf } from '../read/copy-model.js';
import {
  childJoints,
  commonAncestor,
  distance,
  isWithin,
  lineOf,
  pathBelow,
  SIDES,
  type BoneNodes,
} from './humanoid.js';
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

const FINGER = /thumb|index|finger|middle\d|pinky/;

/**
 * Finds the head, arms and legs among `joints`, which come with the likeliest first. A limb may lack its hand or foot.
 * `movers` are the joints that move the skin.
 */
export function limbsByName(joints: ReadonlySet<Object3D>, movers: ReadonlySet<Object3D>): BoneNodes {
  const plain = [...joints].filter((node) => !isHelper(node));
  const findAll = (pattern: RegExp, side?: Side): Object3D[] =>
    plain.filter((node) => isCalled(node, pattern) && sideOf(node) === side);
  const find = (pattern: RegExp): Object3D | undefined => findAll(pattern).at(0);
  // Rigify numbers the head as the last bone of the spine.
  const bones: BoneNodes = {
    head:
      find(/(?<!fore)head\d*(jnt|joint|bone|[cmx])?$/) ?? find(/^(def)?spine006$/) ?? find(/(?<!fore)head/),
  };

  for (const { parts, names } of LIMBS) {
    const ends = SIDES.map((side) => {
      const [uppers, named] = [findAll(names[0], side), findAll(names[2], side)];
      const isOnLimb = (node: Object3D): boolean => uppers.some((upper) => isWithin(node, upper));
      return named.find((node) => movers.has(node) || isOnLimb(node)) ?? named.at(0);
    });
    SIDES.forEach((side, index) => {
      const end = ends[index];
      const uppers = findAll(names[0], side);
      let upper = uppers.find((node) => end && isWithin(end, node)) ?? uppers.at(0);
      // A pole target may be called an elbow or a knee, but it hangs beside the limb and moves no skin.
      let lower = findAll(names[1], side).find((node) =>
        upper && end && isWithin(end, upper)
          ? isWithin(node, upper) && isWithin(end, node)
          : !upper || isWithin(node, upper) || movers.has(node),
      );
      const isSure = upper && lower && upper !== lower && !isWithin(upper, lower);
      if (!isSure && end && ends[1 - index]) {
        const path = pathBelow(commonAncestor(end, ends[1 - index]!), end).slice(0, -1);
        [upper, lower] = longBones(
          path.filter((node) => joints.has(node)),
          end,
        );
      } else if (!isSure && !end) {
        const isBone = (node: Object3D): boolean => plain.includes(node) && sideOf(node) === side;
        if (lower && !upper) upper = lineOf(lower.parent).findLast(isBone);
        else if (upper && !lower) lower = nodesOf(upper).slice(1).find(isBone);
      }
      // Simple rigs have no hand of that name, but the forearm ends in a joint.
      const tip = end ?? (lower && childJoints(lower, joints).find((child) => !isCalled(child, FINGER)));
      [upper, lower, tip].forEach((node, part) => (bones[`${side}${parts[part]}`] = node));
    });
  }
  return bones;
}
