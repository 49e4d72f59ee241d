import { MathUtils, Vector3 } from 'three';
import { closedShare } from '../smoothing.js';
import { Spot, type Terrain } from '../terrain.js';
import type { BodyFrame } from './body-frame.js';
import { HEEL, TIP } from './foothold.js';
import type { Leg } from './leg.js';

/** The most that a swing arches for a change of level, as a share of the leg's length. */
const STAIR_ARCH = 0.14;
/** A smaller change of level, in metres, has no edge to trip on. */
const LEVEL = 0.02;
/** How far ahead the toes look, and how long before landing the foot gives up looking, in seconds. */
const [LOOK_AHEAD, LAST_LOOK] = [0.09, 0.06];
/** How fast a foot is lifted over an edge, in lengths of the leg per second, and how soon it gets to that. */
const [LIFT_SPEED, LIFT_TIME] = [2.5, 0.05];
/** How quickly it comes down again, and how quickly the arch follows a new foothold, per second. */
const [DROP_SHARPNESS, ARCH_SHARPNESS] = [22, 30];

const point = /* @__PURE__ */ new Vector3();
const toBall = /* @__PURE__ */ new Vector3();
const ahead = /* @__PURE__ */ new Vector3();
const seen = /* @__PURE__ */ new Spot();

/** What a swing is doing, as far as its height cares. */
export interface Flight {
  /** From 0 to 1. */
  progress: number;
  timeLeft: number;
  /** The whole change of level, from where it took off to its foothold's plane. */
  climb: number;
  /** The arch that it wants whatever the ground. */
  leastArch: number;
  /** The foot's floor under the ankle, and its foothold. */
  floor: Spot;
  foothold: Spot;
}

/** Lifts a swinging foot over the edges of steps: by an arch for the whole swing, and by looking at what is next. */
export class Clearance {
  private arch = 0;
  private lift = 0;
  private speed = 0;
  private floorHeight = -Infinity;

  constructor(
    private readonly terrain: Terrain,
    private readonly leg: Leg,
  ) {}

  reset(): void {
    this.arch = this.lift = this.speed = 0;
    this.floorHeight = -Infinity;
  }

  /** How much higher than its floor the foot should be in this frame. */
  update(flight: Flight, { seconds, up, scale }: BodyFrame): number {
    const { progress, timeLeft, climb, leastArch } = flight;
    const wanted = Math.max(Math.min(Math.abs(climb) / 2, STAIR_ARCH * this.leg.length), leastArch);
    this.arch += (wanted - this.arch) * closedShare(ARCH_SHARPNESS, seconds);
    const arch = this.arch * 4 * progress * (1 - progress);
    const needed = Math.abs(climb) > LEVEL && timeLeft > 0 ? this.depthInGround(flight, up, scale) - arch : 0;
    const least = this.lift * Math.exp(-DROP_SHARPNESS * seconds);
    const fastest = Math.min(this.speed + (LIFT_SPEED * seconds) / LIFT_TIME, LIFT_SPEED) * this.leg.length;
    // Holding still over a step while its floor goes down past it is no lift, and takes no time.
    const held = this.lift + Math.max(this.floorHeight - flight.floor.point.dot(up), 0);
    this.floorHeight = flight.floor.point.dot(up);
    const lift = MathUtils.clamp(needed, least, held + fastest * seconds);
    if (seconds > 0) this.speed = Math.max(lift - held, 0) / (seconds * this.leg.length);
    this.lift = lift;
    return arch + this.lift * MathUtils.smoothstep(timeLeft, 0, LAST_LOOK);
  }

  /** How deep the heel or the tip is, or soon will be, in a step. */
  private depthInGround({ floor, foothold, timeLeft }: Flight, up: Vector3, scale: number): number {
    const { joints, base, intent } = this.leg;
    toBall.subVectors(joints[1], joints[0]).projectOnPlane(up);
    ahead.subVectors(foothold.point, floor.point).projectOnPlane(up);
    ahead.multiplyScalar(Math.min(LOOK_AHEAD / timeLeft, 1));
    const { stepHeight } = this.terrain.controller.settings;
    let depth = 0;
    for (let look = 0; look < 3; look++) {
      const part = look === 0 ? 0 : 1;
      point
        .subVectors(joints[part], base)
        .add(floor.point)
        .addScaledVector(up, -intent.floors[part] * scale);
      point.addScaledVector(toBall, part === 0 ? HEEL : TIP - 1);
      if (look === 2) point.add(ahead);
      if (this.terrain.ground(point, stepHeight, 0, seen)) depth = Math.max(depth, -seen.heightOf(point, up));
    }
    return depth;
  }
}
