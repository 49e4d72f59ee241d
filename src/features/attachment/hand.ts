import { Matrix4, Quaternion, Vector3 } from 'three';
import type { Character } from '../../core/index.js';
import { findArm, restRotation, type Arm } from '../ik/index.js';

const across = /* @__PURE__ */ new Vector3();
const along = /* @__PURE__ */ new Vector3();
const basis = /* @__PURE__ */ new Matrix4();

/** The rotation of a frame whose X is `fingers`, made square to its Y, `palm`. */
function frameOf(fingers: Vector3, palm: Vector3, out: Quaternion): Quaternion {
  along.copy(fingers).projectOnPlane(palm).normalize();
  return out.setFromRotationMatrix(basis.makeBasis(along, palm, across.crossVectors(along, palm)));
}

/** A humanoid's arm, with what is known of its hand. */
export class Hand {
  readonly arm: Arm;
  /** From the shoulder to the wrist, in metres. */
  readonly length: number;
  /** The way that the fingers point, in the hand's own frame. */
  readonly fingers: Vector3;
  private readonly fromFrame: Quaternion;

  constructor(entity: Character, side: 'left' | 'right') {
    const { rig } = entity.character;
    const arm = (this.arm = findArm(entity, side, ''));
    const [shoulder, elbow, wrist] = [arm.upper, arm.middle, arm.end].map((joint) => rig.restPosition(joint));
    this.length = shoulder.distanceTo(elbow) + elbow.distanceTo(wrist);
    const fingers = wrist.sub(elbow).normalize();
    // A palm rests facing down, or toward the thigh if the arm hangs.
    const palm = new Vector3(-0.5 * arm.side, -1, 0).projectOnPlane(fingers).normalize();
    const rest = restRotation(rig, arm.end);
    this.fromFrame = frameOf(fingers, palm, new Quaternion()).invert().multiply(rest);
    this.fingers = fingers.applyQuaternion(rest.invert());
  }

  /** The hand's rotation with its fingers and its palm pointing these ways. `palm` has length 1. */
  turnTo(fingers: Vector3, palm: Vector3, out: Quaternion): Quaternion {
    return frameOf(fingers, palm, out).multiply(this.fromFrame);
  }
}
