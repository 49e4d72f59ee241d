import { Quaternion, Vector3, type Object3D } from 'three';
import {
  ARM,
  bonesOf,
  fingerBones,
  FINGERS,
  LEG,
  parentBone,
  placeOf,
  SIDES,
  type Humanoid,
  type HumanoidBone,
} from './humanoid.js';
import type { Side } from './names.js';

/** For each bone, the turn in model space that takes it from a T-pose, palms down, to where it is. */
export type BoneFrames = Partial<Record<HumanoidBone, Quaternion>>;

/** In radians. A joint that is bent by more than this shows which way it hinges. */
const CLEAR_BEND = 0.45;

export function rotationOf({ matrixWorld }: Object3D): Quaternion {
  const rotation = new Quaternion();
  matrixWorld.decompose(new Vector3(), rotation, new Vector3());
  return rotation.normalize();
}

export function setRotation(node: Object3D, rotation: Quaternion): void {
  node.parent!.updateWorldMatrix(true, false);
  node.quaternion.copy(rotationOf(node.parent!).invert().multiply(rotation));
}

export function setPlace(node: Object3D, place: Vector3): void {
  node.position.copy(node.parent!.worldToLocal(place.clone()));
}

const between = (from: Object3D, to: Object3D): Vector3 => placeOf(to).sub(placeOf(from)).normalize();

/** Swings a frame the shortest way, until its `axis` points along `direction`. */
function aimed(frame: Quaternion, axis: Vector3, direction: Vector3): Quaternion {
  if (direction.lengthSq() === 0) return frame.clone();
  return new Quaternion().setFromUnitVectors(axis.clone().applyQuaternion(frame), direction).multiply(frame);
}

/** Twists a frame about its `axis`, until its `face` is toward `direction`. */
function twisted(frame: Quaternion, axis: Vector3, face: Vector3, direction: Vector3): Quaternion {
  const wanted = direction.clone().applyQuaternion(frame.clone().invert());
  const angle = Math.atan2(axis.clone().cross(face).dot(wanted), face.dot(wanted));
  return frame.clone().multiply(new Quaternion().setFromAxisAngle(axis, angle));
}

/** The frames of a limb's two long bones, which point along `axis` in a T-pose and bend toward `fold`. */
function limbFrames(
  [top, middle, end]: Object3D[],
  above: Quaternion,
  axis: Vector3,
  fold: Vector3,
): Quaternion[] {
  const [upper, lower] = [between(top, middle), between(middle, end)];
  let frame = aimed(above, axis, upper);
  if (upper.angleTo(lower) > CLEAR_BEND) frame = twisted(frame, axis, fold, lower);
  return [frame, aimed(frame, axis, lower)];
}

function addHand(bones: Humanoid<Object3D>, side: Side, outward: Vector3, frames: BoneFrames): void {
  let hand = frames[`${side}LowerArm`]!;
  const [index, middle, little] = (['Index', 'Middle', 'Little'] as const).map(
    (finger) => bones[`${side}${finger}Proximal`],
  );
  if (middle) hand = aimed(hand, outward, between(bones[`${side}Hand`], middle));
  if (index && little) hand = twisted(hand, outward, new Vector3(0, 0, 1), between(little, index));
  frames[`${side}Hand`] = hand;
  // Thumbs rest at any angle, so they keep their own and take only the change.
  for (const finger of FINGERS.slice(1)) {
    let frame = hand;
    fingerBones(side, finger).forEach((bone, part, line) => {
      const [from, to] = [bones[bone], bones[line[part + 1]]];
      if (from && to) frames[bone] = frame = aimed(frame, outward, between(from, to));
    });
  }
}

/**
 * Reads the frames from the pose that the bones are in. Limbs show theirs by where they point. Trunk and feet
 * are shaped differently in every rig, so they are taken to stand at ease, unless `known` says otherwise.
 */
export function boneFrames(bones: Humanoid<Object3D>, known: BoneFrames = {}): BoneFrames {
  const frames: BoneFrames = { hips: new Quaternion(), ...known };
  const frameOf = (bone: HumanoidBone): Quaternion => frames[bone] ?? frameOf(parentBone(bones, bone)!);
  for (const side of SIDES) {
    const outward = new Vector3(side === 'left' ? 1 : -1, 0, 0);
    const [arm, leg] = [ARM, LEG].map((parts) => parts.map((part) => bones[`${side}${part}`]));
    [frames[`${side}UpperArm`], frames[`${side}LowerArm`]] = limbFrames(
      arm,
      frameOf(`${side}UpperArm`),
      outward,
      new Vector3(0, 0, 1),
    );
    [frames[`${side}UpperLeg`], frames[`${side}LowerLeg`]] = limbFrames(
      leg,
      frames.hips!,
      new Vector3(0, -1, 0),
      new Vector3(0, 0, -1),
    );
    frames[`${side}Foot`] ??= frames.hips;
    addHand(bones, side, outward, frames);
  }
  for (const bone of bonesOf(bones)) frames[bone] = frameOf(bone);
  return frames;
}
