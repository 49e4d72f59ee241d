import type { Object3D } from 'three';
import { ARM, childJoints, distance, isWithin, LEG, SIDES, type BoneNodes } from './humanoid.js';

/** The two limbs of a pair differ in length by less than this share. */
const MISMATCH = 0.1;

/** A joint and all that hangs from it, by its longest line. */
interface Branch {
  line: Object3D[];
  length: number;
  size: number;
}

interface Fork {
  node: Object3D;
  pair: Branch[];
  others: Branch[];
}

const longestFirst = (a: Branch, b: Branch): number => b.length - a.length;

/** Lists the joints from which a pair of like limbs hangs, and returns the branch that `node` heads. */
function findForks(node: Object3D, joints: Set<Object3D>, forks: Fork[]): Branch {
  const branches = childJoints(node, joints)
    .map((child) => {
      const branch = findForks(child, joints, forks);
      return { ...branch, length: branch.length + distance(node, child) };
    })
    .sort(longestFirst);
  const limbs = branches.filter(({ line }) => line.length >= 3);
  const mismatch = ([a, b]: Branch[]): number =>
    1 - b.length / a.length + Math.abs(a.size - b.size) / a.size / 4;
  const pair = limbs
    .flatMap((a, index) => limbs.slice(index + 1).map((b) => [a, b]))
    .find(
      (candidate) => mismatch(candidate) < MISMATCH && !forks.some((fork) => isLimbFork(fork, candidate)),
    );
  if (pair) forks.push({ node, pair, others: branches.filter((branch) => !pair.includes(branch)) });
  const size = branches.reduce((sum, branch) => sum + branch.size, 1);
  return { line: [node, ...(branches.at(0)?.line ?? [])], length: branches.at(0)?.length ?? 0, size };
}

/** Whether long limbs hang from within one of this pair, which makes it a trunk. Fingers do not count. */
const isLimbFork = (fork: Fork, pair: Branch[]): boolean =>
  pair.some(({ line, length }) => isWithin(fork.node, line[0]) && fork.pair[0].length > 0.4 * length);

/** The three joints that bound the two longest bones in a row. */
function limbOf({ line }: Branch): Object3D[] {
  const shorter = line
    .slice(2)
    .map((end, at) => Math.min(distance(line[at], line[at + 1]), distance(line[at + 1], end)));
  const start = shorter.indexOf(Math.max(...shorter));
  return line.slice(start, start + 3);
}

/** Finds the head, arms and legs of a skeleton whose names say nothing. Left and right may be swapped. */
export function limbsByShape(root: Object3D, joints: Set<Object3D>): BoneNodes {
  const forks: Fork[] = [];
  findForks(root, joints, forks);
  const [longest, next] = forks.sort((a, b) => longestFirst(a.pair[0], b.pair[0]));
  if (!next) return {};
  const [legs, arms] = isWithin(longest.node, next.node) ? [next, longest] : [longest, next];
  const neck = arms.others.at(0)?.line;
  if (!neck) return {};

  // The head follows one neck bone, or two in a long line, which ends in a marker at its top.
  const bones: BoneNodes = { head: neck[Math.min(neck.length - 1, neck.length > 3 ? 2 : 1)] };
  SIDES.forEach((side, index) => {
    limbOf(legs.pair[index]).forEach((node, part) => (bones[`${side}${LEG[part]}`] = node));
    limbOf(arms.pair[index]).forEach((node, part) => (bones[`${side}${ARM[part]}`] = node));
  });
  return bones;
}
