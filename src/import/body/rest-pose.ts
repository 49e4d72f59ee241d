import type { Quaternion } from 'three';
import { Matrix4, Vector3, type Object3D } from 'three';
import { evenShares, measureTakes, poseFrom, wholeBodyTakes } from '../clips/posing.js';
import type { Take } from '../clips/take.js';
import { skinsIn } from '../read/copy-model.js';
import { orientation } from './axes.js';
import { boneFrames, rotationOf, setRotation, type BoneFrames } from './bone-frames.js';
import {
  acrossOf,
  ARM,
  bonesOf,
  LEG,
  legLength,
  lineOf,
  middleOf,
  placeOf,
  SIDES,
  TRUNK,
  type Humanoid,
} from './humanoid.js';

/** In leg lengths. Limbs that mirror each other this closely were posed to. */
const SYMMETRY = 0.06;
/** In radians. */
const SLIGHT_LEAN = 0.08;
/** In radians. No crouch brings a thigh this near the trunk. */
const FOLDED = 0.3;

/** Whether the body stands evenly on straight legs, as it does in a T-pose or an A-pose, and in no clip. */
export function standsAtEase(bones: Humanoid<Object3D>): boolean {
  const across = acrossOf(bones, 'UpperLeg').normalize();
  const leg = legLength(bones);
  const isEven = (['UpperArm', 'Hand', 'LowerLeg', 'Foot'] as const).every(
    (part) =>
      acrossOf(bones, part).projectOnPlane(across).length() < SYMMETRY * leg * (part === 'Hand' ? 2 : 1),
  );
  const [hip, , ankle] = LEG.map((part) => placeOf(bones[`left${part}`]));
  const trunk = middleOf(bones, 'UpperArm').sub(middleOf(bones, 'UpperLeg'));
  const legs = middleOf(bones, 'UpperLeg').sub(middleOf(bones, 'Foot'));
  return isEven && hip.distanceTo(ankle) > 0.93 * leg && trunk.angleTo(legs) < 0.45;
}

/** Whether a thigh points the way that the trunk does, as in a BVH whose bones all rest along one axis. */
export function isFolded(bones: Humanoid<Object3D>): boolean {
  const trunk = middleOf(bones, 'UpperArm').sub(middleOf(bones, 'UpperLeg'));
  return SIDES.some(
    (side) =>
      trunk.angleTo(placeOf(bones[`${side}LowerLeg`]).sub(placeOf(bones[`${side}UpperLeg`]))) < FOLDED,
  );
}

/** Poses a folded body as its first take starts, but each limb where it is most bent, which shows how it hinges. */
export function unfold(root: Object3D, bones: Humanoid<Object3D>, takes: readonly Take[]): void {
  const take = wholeBodyTakes(takes).at(0);
  if (!take) return;
  const limbs = SIDES.flatMap((side) =>
    [ARM, LEG].map((parts) => parts.map((part) => bones[`${side}${part}`])),
  );
  const [moments] = measureTakes(root, [take], evenShares(24), () =>
    limbs.map((limb) => {
      const [top, middle, end] = limb.map(placeOf);
      return {
        bend: end.sub(middle).angleTo(middle.sub(top)),
        turns: limb.map(({ quaternion }) => quaternion.clone()),
      };
    }),
  );
  poseFrom(root, { ...take, channels: take.channels.filter(({ path }) => path === '.quaternion') }, 0);
  limbs.forEach((limb, index) => {
    const { turns } = moments.reduce((most, one) => (one[index].bend > most[index].bend ? one : most))[index];
    limb.forEach(({ quaternion }, part) => quaternion.copy(turns[part]));
  });
  root.updateMatrixWorld(true);
}

function turnBetween(a: Matrix4, b: Matrix4): number {
  const [from, to] = [a, b].map((matrixWorld) => rotationOf({ matrixWorld } as Object3D));
  return from.angleTo(to);
}

/** Poses the joints as they were when the largest skin was bound to them. */
export function restoreBindPose(root: Object3D): void {
  const [mesh] = skinsIn(root).sort((a, b) => b.skeleton.bones.length - a.skeleton.bones.length);
  if (!mesh) return;
  const { bones, boneInverses } = mesh.skeleton;
  const bound = new Map<Object3D, Matrix4>(
    bones.map((bone, index) => [bone, boneInverses[index].clone().invert()]),
  );
  const [top, ...others] = [...bound.keys()].sort((a, b) => lineOf(a).length - lineOf(b).length);
  // The matrices may start from the scene, the mesh or the armature. If none fits, the top joint stays put.
  const scaleOf = (matrix: Matrix4): number => matrix.getMaxScaleOnAxis();
  const misfit = (space: Matrix4): number => {
    const matrix = space.clone().multiply(bound.get(top)!);
    return (
      turnBetween(matrix, top.matrixWorld) +
      50 * Math.abs(Math.log(scaleOf(matrix) / scaleOf(top.matrixWorld)))
    );
  };
  const spaces = [new Matrix4(), mesh.matrixWorld, top.parent!.matrixWorld].sort(
    (a, b) => misfit(a) - misfit(b),
  );
  const space =
    misfit(spaces[0]) < 1.5
      ? spaces[0].clone()
      : top.matrixWorld.clone().multiply(bound.get(top)!.clone().invert());
  if (space.determinant() === 0 || [...bound.values()].some((matrix) => matrix.determinant() === 0)) return;
  for (const bone of [top, ...others]) {
    bone.parent!.updateWorldMatrix(true, false);
    const local = bone.parent!.matrixWorld.clone().invert().multiply(space).multiply(bound.get(bone)!);
    local.decompose(bone.position, bone.quaternion, bone.scale);
  }
}

/** The frames of the feet, from the moments at which the takes have them flat on the ground. */
function footFrames(
  root: Object3D,
  bones: Humanoid<Object3D>,
  takes: readonly Take[],
  up: Vector3,
  ahead: Vector3,
): BoneFrames {
  const frames: BoneFrames = {};
  for (const side of SIDES) {
    const [foot, toes] = [bones[`${side}Foot`], bones[`${side}Toes`]];
    const look = (): { height: number; turn: Quaternion; toe: Quaternion; forward: Vector3 } => ({
      height: placeOf(foot)
        .add(placeOf(toes ?? foot))
        .dot(up),
      turn: rotationOf(foot),
      toe: rotationOf(toes ?? foot),
      forward: toes ? placeOf(toes).sub(placeOf(foot)) : ahead,
    });
    const moments = measureTakes(root, takes.slice(0, 4), evenShares(24), look).flat();
    moments.sort((a, b) => a.height - b.height);
    // Not the very lowest, which may be a toe dipping through the floor.
    const down = moments.filter(({ height }) => height - moments[0].height < SYMMETRY * legLength(bones));
    const flat = down.at(down.length >> 1) ?? look();
    const level = orientation(up, flat.forward);
    frames[`${side}Foot`] = rotationOf(foot).multiply(flat.turn.invert()).multiply(level);
    if (toes) frames[`${side}Toes`] = rotationOf(toes).multiply(flat.toe.invert()).multiply(level);
  }
  return frames;
}

/** Turns the spine and the collar bones to their mean over the takes, in which a stride's twists cancel. */
function relaxTrunk(root: Object3D, bones: Humanoid<Object3D>, takes: readonly Take[]): void {
  const nodes = [...TRUNK.slice(1), 'leftShoulder' as const, 'rightShoulder' as const].flatMap(
    (bone) => bones[bone] ?? [],
  );
  const poses = measureTakes(root, takes.slice(0, 4), evenShares(12), () =>
    nodes.map(({ quaternion }) => quaternion.clone()),
  );
  poses
    .flat()
    .forEach((pose, count) =>
      nodes.forEach(({ quaternion }, at) => quaternion.slerp(pose[at], 1 / (count + 1))),
    );
  root.updateMatrixWorld(true);
}

/** Brings a body that rests in a frame of some clip to a T-pose, facing +Z. */
export function standUp(root: Object3D, bones: Humanoid<Object3D>, takes: readonly Take[]): void {
  if (acrossOf(bones, 'UpperArm').angleTo(acrossOf(bones, 'UpperLeg')) > SLIGHT_LEAN / 4)
    relaxTrunk(root, bones, takes);
  const trunk = middleOf(bones, 'UpperArm').sub(middleOf(bones, 'UpperLeg')).normalize();
  // Shoulders are not quite above the hips in any rig.
  if (trunk.y > Math.cos(SLIGHT_LEAN)) trunk.set(0, 1, 0);
  const [hips, chest] = (['UpperLeg', 'UpperArm'] as const).map((part) =>
    orientation(trunk, acrossOf(bones, part).cross(trunk)),
  );
  const known: BoneFrames = {
    hips,
    ...footFrames(root, bones, takes, new Vector3(0, 1, 0), new Vector3(0, 0, 1)),
  };
  const spine = (['spine', 'chest', 'upperChest'] as const).filter((bone) => bones[bone]);
  spine.forEach((bone, index) => (known[bone] = hips.clone().slerp(chest, (index + 1) / spine.length)));
  // Whatever the trunk does, the head is mostly held level.
  known.head = orientation(
    new Vector3(0, 1, 0),
    new Vector3(0, 0, 1).applyQuaternion(hips.clone().slerp(chest, 0.5)),
  );
  if (Math.abs(trunk.y) < 0.8) known.head = chest;

  const frames = boneFrames(bones, known);
  const turns = bonesOf(bones).map((bone) =>
    frames[bone]!.clone().invert().multiply(rotationOf(bones[bone]!)),
  );
  bonesOf(bones).forEach((bone, index) => setRotation(bones[bone]!, turns[index]));
}
