import { Quaternion, Vector3 } from 'three';
import type { Action, Pose } from '../../../core/index.js';
import { ORDER, trunkOf, type Arm, type Corrector } from '../../ik/index.js';
import type { LedgeFrame } from './ledge-frame.js';
import type { LedgePath } from './ledge-path.js';

/** The body leans in rather than stretch an arm beyond this share of its length. */
const LONGEST_REACH = 0.975;
/** As a share of the arm's length. */
const HAND_LENGTH = 0.42;

const place = /* @__PURE__ */ new Vector3();
const joint = /* @__PURE__ */ new Vector3();
const turn = /* @__PURE__ */ new Quaternion();

/** Draws a climbing body on its own path, apart from its capsule's, and pins its hands to the edge. */
export class LedgePose implements Corrector {
  readonly kind = 'ledge';
  readonly order = ORDER.ledge;
  readonly isEssential = true;
  /** Once it is false, the offset stays as it is, for the correction to fade away. */
  isHolding = true;
  private readonly trunk: number;
  /** From the capsule's path to the body's, in world space. */
  private readonly offset = new Vector3();

  constructor(
    private readonly action: Action,
    private readonly frame: LedgeFrame,
    private readonly path: LedgePath,
    private readonly arms: readonly Arm[],
    private readonly wrists: readonly Vector3[],
  ) {
    this.trunk = trunkOf(
      action.clip.rig,
      arms.map(({ upper }) => upper),
    );
  }

  apply(pose: Pose, weight: number): void {
    const { path, frame, arms, wrists, offset } = this;
    const time = this.action.timeAt(pose.alpha);
    if (this.isHolding) {
      path.bodyAt(time, offset).sub(path.capsuleAt(time, place));
      offset.applyQuaternion(frame.rotationAt(pose.alpha, turn));
    }
    this.shift(pose, offset, weight);
    const hold = path.holdAt(time) * weight;
    if (hold === 0) return;
    for (let side = 0; side < arms.length && this.isHolding; side++) {
      frame.toWorld(place.copy(wrists[side]), pose.alpha).sub(pose.getPosition(arms[side].upper, joint));
      const excess = place.length() - LONGEST_REACH * arms[side].length(pose);
      if (excess > 0) this.shift(pose, place.setLength(excess), hold * path.turnAt(time) ** 4);
    }
    for (let side = 0; side < arms.length; side++) {
      const arm = arms[side];
      // Hands that are still below the edge come up outside the wall.
      place.copy(wrists[side]).z -= Math.min(2 * path.shortfallAt(time), HAND_LENGTH * arm.length(pose));
      frame.toWorld(place, pose.alpha);
      arm.reach(pose, place, hold, pose.getRotation(arm.end, turn), true);
    }
  }

  private shift(pose: Pose, by: Vector3, weight: number): void {
    pose.setPosition(this.trunk, pose.getPosition(this.trunk, joint).addScaledVector(by, weight));
  }
}
