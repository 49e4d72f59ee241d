import { Box3, Vector3 } from 'three';
import type { Rig } from '../../../core/index.js';
import { visitFlesh } from './fit-boxes.js';
import { frameOf, type LimbSpec } from './limb-spec.js';

/** A solver holds no more than about this many limbs together. Short bones are merged until there are no more. */
const MOST_LIMBS = 24;
/** As shares of the body's diagonal: the shortest limb at first, and how far from the midline a spine may be. */
const SHORTEST = 0.08;
const MIDLINE = 0.015;
/** As a share of its height. A joint that forks this high is a pelvis. Lower, it is a root with IK bones. */
const LOWEST_PELVIS = 0.1;
/** Twist, then swing both ways, in radians. Legs must fold far enough that the body cannot stay standing on them. */
const SPINE_RANGE = [0.3, 0.45, 0.45];
const LIMB_RANGE = [0.3, 1, 1];

/** The flesh that each joint moves most, and that with all that hangs from it. */
interface Flesh {
  own: Box3[];
  below: Box3[];
}

function measureFlesh(rig: Rig): Flesh {
  const own = rig.parents.map(() => new Box3());
  const add = (joint: number, point: Vector3): void => void own[joint].expandByPoint(point);
  visitFlesh(rig, add, add);
  const below = own.map((box) => box.clone());
  for (let joint = below.length - 1; joint > 0; joint--) below[rig.parents[joint]].union(below[joint]);
  return { own, below };
}

const sizeOf = (box: Box3): number => box.getSize(new Vector3()).length();

/** Goes down from the top to where the body begins. Branches with flesh that it passes are added to `loose`. */
function findTrunk(rig: Rig, { own, below }: Flesh, loose: number[], joint = 0): number {
  const branches = [...rig.parents.keys()].filter(
    (child) => rig.parents[child] === joint && !below[child].isEmpty(),
  );
  const isPelvis = branches.length > 1 && rig.restPosition(joint).y > LOWEST_PELVIS * rig.height;
  if (branches.length === 0 || isPelvis || (joint > 0 && !own[joint].isEmpty())) return joint;
  const [largest, ...others] = branches.sort((a, b) => sizeOf(below[b]) - sizeOf(below[a]));
  loose.push(...others);
  return findTrunk(rig, { own, below }, loose, largest);
}

/** The joints that start a limb: each leads to enough flesh, and is far enough from the last, or starts a branch. */
function chooseJoints(rig: Rig, { below }: Flesh, trunk: number, shortest: number): number[] {
  const chosen = [trunk];
  const isLong = (joint: number): boolean => sizeOf(below[joint]) >= 1.5 * shortest;
  for (let joint = trunk + 1; rig.isWithin(joint, trunk) && joint < below.length; joint++) {
    if (!isLong(joint)) continue;
    const above = chosen.findLast((limb) => rig.isWithin(joint, limb))!;
    const isFar = rig.restPosition(joint).distanceTo(rig.restPosition(above)) >= shortest;
    const isBranch = rig.parents.some(
      (parent, other) => parent === rig.parents[joint] && other !== joint && isLong(other),
    );
    const next = rig.parents.findIndex((parent, child) => parent === joint && isLong(child));
    // A short first bone, such as a collarbone, stays part of the trunk.
    const isStub = next >= 0 && rig.restPosition(next).distanceTo(rig.restPosition(joint)) < shortest / 2;
    const isAfterStub =
      !chosen.includes(rig.parents[joint]) && sizeOf(below[joint]) < 0.7 * sizeOf(below[above]);
    if (!isStub && (isFar || isBranch || isAfterStub)) chosen.push(joint);
  }
  return chosen;
}

/** Limbs for any rig, from the joints that carry its skin, each named as its joint is. */
export function skinLimbs(rig: Rig): LimbSpec[] {
  const flesh = measureFlesh(rig);
  const size = sizeOf(flesh.below[0]);
  if (size === 0) {
    throw new Error(
      `${rig.name} is no humanoid and has no mesh, so its ragdoll needs the option "chains": lists of joints, such as [['Hips', 'Head'], ['Tail1', 'Tail2']].`,
    );
  }
  const loose: number[] = [];
  const trunk = findTrunk(rig, flesh, loose);
  let joints: number[] = [];
  for (let shortest = SHORTEST * size; joints.length === 0 || joints.length > MOST_LIMBS; shortest *= 1.15)
    joints = chooseJoints(rig, flesh, trunk, shortest);

  const attached = joints.length;
  joints.push(...loose);
  const boxes = joints.map(() => new Box3());
  flesh.own.forEach((box, joint) =>
    boxes[joints.findLastIndex((limb) => rig.isWithin(joint, limb))]?.union(box),
  );
  return joints.map((joint, index): LimbSpec => {
    const start = rig.restPosition(joint);
    // A foot that hangs from an IK bone is joined to the flesh that is nearest.
    const gaps = boxes.slice(0, attached).map((box) => box.distanceToPoint(start));
    const parent =
      index < attached
        ? joints.findLastIndex((above, other) => other < index && rig.isWithin(joint, above))
        : gaps.indexOf(Math.min(...gaps));
    const box = boxes[index].isEmpty() ? flesh.below[joint] : boxes[index];
    const span = box.getCenter(new Vector3()).sub(start).multiplyScalar(2);
    const isSpine = Math.abs(start.x + span.x / 2) < MIDLINE * size;
    const frame = frameOf(
      index === 0 ? new Vector3(0, 0, 1) : span,
      new Vector3(0, 1, 0).cross(span).cross(span),
    );
    return {
      name: rig.jointNames[joint],
      joint,
      parent,
      frame,
      length: span.length(),
      centre: frame,
      range: new Vector3().fromArray(isSpine ? SPINE_RANGE : LIMB_RANGE),
      shape: isSpine ? 'box' : 'capsule',
    };
  });
}
