import { MathUtils, Quaternion, Vector3 } from 'three';
import { RootDelta, type Action, type Controller } from '../../../core/index.js';

/** Once its time is up, a character that was held back makes up for it at this speed, in m/s. */
const CATCH_UP = 2;

const delta = /* @__PURE__ */ new RootDelta();
const step = /* @__PURE__ */ new Vector3();
const turn = /* @__PURE__ */ new Quaternion();

/**
 * Moves one of a pair onto its mark and then along its clip. It counts only that character's own travel over its
 * ground, so that it works on a moving deck, and predicts without the partner.
 */
export class Alignment {
  /** The level way from the character to where it should be, in world axes. */
  readonly gap = new Vector3();
  /** The turn to the left that it still has to make, in radians. */
  angle = 0;
  /** In seconds: how long it has to close both, and how much of that is gone. */
  duration = 0;
  elapsed = 0;

  get isOver(): boolean {
    return this.elapsed >= this.duration;
  }

  /** Asks for this tick's motion. */
  steer({ rootMotion: request, rotation, up, sizeFactor }: Controller, action: Action, dt: number): void {
    const { gap, duration } = this;
    const before = duration > 0 ? MathUtils.smoothstep(this.elapsed, 0, duration) : 0;
    const isLate = this.elapsed > 0 && this.isOver;
    this.elapsed = Math.min(this.elapsed + dt, duration + 1);
    const share = this.isOver ? 1 : (MathUtils.smoothstep(this.elapsed, 0, duration) - before) / (1 - before);
    step.copy(gap).multiplyScalar(share);
    if (isLate) step.clampLength(0, CATCH_UP * sizeFactor * dt);

    // The clip's own motion, whole even while it fades in, and along the line that the character is turning to.
    action.clip.motion.between(action.timeAt(0), action.time, delta);
    const travel = delta.translation.setY(0).applyQuaternion(rotation).applyAxisAngle(up, this.angle);
    gap.add(travel);
    step.add(travel).applyQuaternion(turn.copy(rotation).invert()).setY(request.translation.y);
    request.set(step, delta.yaw + share * this.angle).steering = 0;
    request.exact = true;
    this.angle *= 1 - share;
  }

  /** Counts the travel that the capsule really made. */
  settle({ position, previousPosition, baseVelocity, baseSpin, up }: Controller, dt: number): void {
    step.subVectors(position, previousPosition).addScaledVector(baseVelocity, -dt);
    this.gap
      .applyAxisAngle(up, baseSpin * dt)
      .sub(step)
      .projectOnPlane(up);
  }
}
