import { MathUtils, Vector3 } from 'three';
import { wrapAngle, type RootDelta } from '../../../core/index.js';
import { closedShare } from '../../ik/index.js';
import { HIP_YAW, RATE, SPIN, VELOCITY_X, VELOCITY_Z } from '../data/take.js';
import type { BlendStack } from './blend-stack.js';
import type { Trajectory } from './trajectory.js';

/** A take may stray from momentum's velocity by this share of it while that is steady, and by this much more while it changes. */
const [STEADY_LEASH, LEASH] = [0.025, 0.3];
/** How quickly that freedom goes once the change is over, per second. */
const TIGHTENING = 6;
/** A velocity that is this near its goal, as a share of that, has stopped changing. */
const ARRIVED = 0.05;
/** Seconds in which a heading is put right, and the most that is added to a take's own turn for that, in rad/s. */
const [TURN_TIME, MOST_STEER] = [0.25, 3];
/** It counts on the turn that the take will make in this many seconds. */
const LOOK = 0.5;
/** The take leads a turn of over the second of these, in radians, and has no say in one under the first. */
const [SLIGHT, SHARP] = [0.05, 0.5];
/** How quickly the turn follows the one that is wanted, per second. */
const SPIN_SHARPNESS = 25;
/** The fastest that the hips turn over the ground, in rad/s. */
const FASTEST_HIPS = 8.2;
/** With a wall in its way it still leans on that by this many m/s, or it would lose touch with it and set off again. */
const PUSH = 0.15;

const gap = /* @__PURE__ */ new Vector3();
const ahead = /* @__PURE__ */ new Float64Array(3);

/** Bends the root motion of the takes that are playing, so that the character goes where the stick says. */
export class Steering {
  /** How free the takes are to stray, from 0 to 1. */
  slack = 0;
  /** The last tick's turn, in rad/s. */
  spin = 0;

  move(
    stack: BlendStack,
    { velocity, goal, stick }: Trajectory,
    isBlocked: boolean,
    dt: number,
    out: RootDelta,
  ): void {
    const isChanging = velocity.distanceTo(goal) > ARRIVED * goal.length();
    this.slack = isChanging ? 1 : Math.max(this.slack * (1 - closedShare(TIGHTENING, dt)) - 0.2 * dt, 0);
    gap.set(stack.signalAt(VELOCITY_X, -dt / 2), 0, stack.signalAt(VELOCITY_Z, -dt / 2)).sub(velocity);
    gap.clampLength(0, (STEADY_LEASH + LEASH * this.slack) * velocity.length());
    out.translation
      .addVectors(velocity, gap)
      .addScaledVector(stick, isBlocked ? PUSH : 0)
      .multiplyScalar(dt);
  }

  /** `fastest` is in rad/s. */
  turn(stack: BlendStack, { turn, goalSpin }: Trajectory, fastest: number, dt: number, out: RootDelta): void {
    const { frame, isMirrored, rate } = stack.top;
    const own = stack.signalAt(SPIN, -dt / 2);
    const coming =
      stack.frames.lookAhead(Math.round(frame), Math.round(LOOK * RATE * rate), ahead)[2] *
      (isMirrored ? -1 : 1);
    const needed = turn + goalSpin * LOOK;
    // A take that turns too far is scaled down, and one that falls short is added to.
    const share = needed * coming > 0 ? Math.min(needed / coming, 1) : 1;
    const added = share < 1 ? ((1 - share) * needed) / LOOK : (needed - coming) / TURN_TIME;
    const led = share * own + MathUtils.clamp(added, -MOST_STEER, MOST_STEER);
    const direct = goalSpin + turn / (0.6 * TURN_TIME);
    const wanted = MathUtils.lerp(direct, led, MathUtils.smoothstep(Math.abs(turn), SLIGHT, SHARP));
    const hips = wrapAngle(stack.signalAt(HIP_YAW, 0) - stack.signalAt(HIP_YAW, -dt)) / dt;
    this.spin += (MathUtils.clamp(wanted, -fastest, fastest) - this.spin) * closedShare(SPIN_SHARPNESS, dt);
    const most = Math.max(FASTEST_HIPS, 1.1 * fastest);
    this.spin = MathUtils.clamp(this.spin, -most - hips, most - hips);
    if (Math.abs(this.spin) < 1e-4 && Math.abs(turn) < 1e-4) this.spin = 0;
    out.yaw = this.spin * dt;
  }
}
