import { Matrix4, Vector3, type Object3D, type Quaternion } from 'three';
import { boneFrames, rotationOf } from '../body/bone-frames.js';
import {
  bonesOf,
  legLength,
  middleOf,
  placeOf,
  SIDES,
  type Humanoid,
  type HumanoidBone,
} from '../body/humanoid.js';

export const UP = /* @__PURE__ */ new Vector3(0, 1, 0);
/** In leg lengths: how far ahead of the ankle a foot with no toe joint is taken to bend. */
const BALL_OF_FOOT = 0.15;

/** A point of a foot that can bear on the ground. */
interface Bearing {
  node: Object3D;
  local: Vector3;
  restHeight: number;
}

/** What retargeting needs to know of a humanoid, read while it is at rest. */
export class Proportions {
  /** Times a bone's rotation in model space, this gives its turn away from a T-pose, whatever its own axes. */
  readonly toFrame: Partial<Record<HumanoidBone, Quaternion>> = {};
  readonly legLength: number;
  /** The point above the origin that is as high as the ankles. */
  readonly base: Vector3;
  /** The ankle and the ball of the left foot, and then of the right. */
  readonly bearings: Bearing[];

  constructor(readonly bones: Humanoid<Object3D>) {
    const frames = boneFrames(bones);
    for (const bone of bonesOf(bones))
      this.toFrame[bone] = rotationOf(bones[bone]!).invert().multiply(frames[bone]!);
    this.legLength = legLength(bones);
    this.base = new Vector3(0, middleOf(bones, 'Foot').y, 0);
    this.bearings = SIDES.flatMap((side) => {
      const [node, toes] = [bones[`${side}Foot`], bones[`${side}Toes`]];
      const ankle = placeOf(node);
      const ball = toes
        ? placeOf(toes)
        : ankle.clone().add({ x: 0, y: -ankle.y, z: BALL_OF_FOOT * this.legLength });
      const toLocal = new Matrix4().copy(node.matrixWorld).invert();
      return [ankle, ball].map((point) => ({
        node,
        restHeight: point.y,
        local: point.applyMatrix4(toLocal),
      }));
    });
  }
}
