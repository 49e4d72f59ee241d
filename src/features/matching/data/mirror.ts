import { Matrix4, Quaternion, Vector3 } from 'three';
import type { CharacterAsset, Rig } from '../../../core/index.js';
import { restRotation } from '../../ik/index.js';
import { restOf } from './skeleton.js';
import { JOINT } from './take.js';

/** As shares of the height: how far a twin may rest from a joint's mirror image, and how far their bones may differ. */
const [NEAR, ALIKE] = [0.03, 0.015];

const position = /* @__PURE__ */ new Vector3();
const rotation = /* @__PURE__ */ new Quaternion();

const reflect = (vector: Vector3): Vector3 => vector.setX(-vector.x);
const reflectTurn = (turn: Quaternion): Quaternion => turn.set(turn.x, -turn.y, -turn.z, turn.w);

/** Each joint's counterpart on the other side: itself in the middle, and -1 if it has none. */
function findTwins({ rig, humanoid }: CharacterAsset): number[] | undefined {
  const twins = rig.parents.map(() => -1);
  for (const [bone, name] of Object.entries(humanoid!)) {
    const otherBone = bone.replace(/^left|^right/, (side) => (side === 'left' ? 'right' : 'left'));
    const other = humanoid![otherBone as 'hips'] as string | undefined;
    if (other === undefined) continue;
    const [own, theirs] = [name, other].map((joint) => rig.chainTo(rig.joint(joint)));
    const lengthOf = (chain: number[]): number => offsetOf(rig, chain.at(-1)!).length();
    if (own.length !== theirs.length || Math.abs(lengthOf(own) - lengthOf(theirs)) > ALIKE * rig.height)
      return undefined;
    own.forEach((joint, depth) => (twins[joint] = theirs[depth]));
  }
  rig.parents.forEach((parent, joint) => {
    if (twins[joint] >= 0 || twins[parent] < 0) return;
    const image = reflect(offsetOf(rig, joint));
    let least = NEAR * rig.height;
    for (const other of childrenOf(rig, twins[parent])) {
      const miss = image.distanceTo(offsetOf(rig, other));
      if (twins[other] < 0 && miss < least) [twins[joint], least] = [other, miss];
    }
    if (twins[joint] >= 0) twins[twins[joint]] = joint;
  });
  return twins;
}

const childrenOf = ({ parents }: Rig, joint: number): number[] =>
  parents.flatMap((parent, child) => (parent === joint ? child : []));

const offsetOf = (rig: Rig, joint: number): Vector3 =>
  rig.restPosition(joint).sub(joint > 0 ? rig.restPosition(rig.parents[joint]) : new Vector3());

/** The turn from the mirror image of a twin's axes to a joint's own. A rest pose need not be symmetric, so its bones decide. */
function findAxes(rig: Rig, twins: readonly number[], joint: number): Quaternion {
  const fix = new Quaternion();
  const bones = childrenOf(rig, joint)
    .filter((child) => twins[child] >= 0)
    .map((child) => [offsetOf(rig, child), reflect(offsetOf(rig, twins[child]))])
    .filter(([own]) => own.length() > NEAR * rig.height)
    .sort(([a], [b]) => b.length() - a.length());
  if (bones.length > 0) {
    const [own, image] = bones[0].map((bone) => bone.clone().normalize());
    fix.setFromUnitVectors(own, image);
    const across = bones.find(([bone]) => bone.clone().projectOnPlane(own).length() > NEAR * rig.height);
    if (across) {
      const [from, to] = [across[0].applyQuaternion(fix), across[1]].map((bone) =>
        bone.projectOnPlane(image),
      );
      fix.premultiply(
        rotation.setFromAxisAngle(image, Math.atan2(from.clone().cross(to).dot(image), from.dot(to))),
      );
    }
  }
  return reflectTurn(restRotation(rig, twins[joint]))
    .invert()
    .multiply(fix)
    .multiply(restRotation(rig, joint));
}

interface MirroredJoint {
  /** Where its twin's numbers are in a pose, or -1. */
  from: number;
  before: Quaternion;
  after: Quaternion;
  /** Takes its twin's position to its own. */
  place: Matrix4;
}

/** Turns poses left for right, so that each take serves twice. */
export class Mirror {
  private constructor(private readonly joints: readonly MirroredJoint[]) {}

  /** Undefined for a skeleton whose sides differ. */
  static of(character: CharacterAsset, joints: readonly number[]): Mirror | undefined {
    const { rig } = character;
    const twins = findTwins(character);
    if (!twins || joints.some((joint) => rig.restMatrices[joint].determinant() <= 0)) return undefined;
    const axes = twins.map((twin, joint) => {
      if (twin >= 0 && joints.includes(joint)) return findAxes(rig, twins, joint);
      return reflectTurn(restRotation(rig, joint)).invert().multiply(restRotation(rig, joint));
    });
    const { pose } = restOf(character, joints);
    const flip = new Matrix4().makeScale(-1, 1, 1);
    return new Mirror(
      joints.map((joint, index) => {
        const parent = rig.parents[joint];
        const from = JOINT * joints.indexOf(twins[joint]);
        const before = axes[parent].clone().invert();
        const place = new Matrix4().makeRotationFromQuaternion(before).multiply(flip);
        if (!joints.includes(parent)) {
          place.copy(rig.restMatrices[parent]).invert().multiply(flip).multiply(rig.restMatrices[parent]);
        } else if (from >= 0) {
          // A bone that keeps its length keeps its own.
          position.fromArray(pose, from).applyMatrix4(place);
          place.setPosition(new Vector3().fromArray(pose, JOINT * index).sub(position));
        }
        return { from, before, after: axes[joint], place };
      }),
    );
  }

  apply(pose: Float32Array, out: Float32Array): Float32Array {
    const { joints } = this;
    for (let index = 0, at = 0; index < joints.length; index++, at += JOINT) {
      const { from, before, after, place } = joints[index];
      if (from < 0) {
        for (let slot = at; slot < at + JOINT; slot++) out[slot] = pose[slot];
        continue;
      }
      position.fromArray(pose, from).applyMatrix4(place).toArray(out, at);
      reflectTurn(rotation.fromArray(pose, from + 3))
        .premultiply(before)
        .multiply(after)
        .toArray(out, at + 3);
    }
    return out;
  }
}
