import { MathUtils, Vector3 } from 'three';
import type { Climb } from './climb.js';

// In seconds of the clip.
/** The least time from the start until the hands hold, and for which they then do. */
const [SHORTEST_REACH, SHORTEST_HOLD] = [0.24, 0.12];
/** How long the hands take to let go. */
const LETTING_GO = 0.14;
/** The capsule starts across this long before it is up. */
const OVERLAP = 0.12;
const SEARCH_STEP = 1 / 120;
/** The share of a vault's flight by which the capsule is above its landing. */
const OVER_THE_WALL = 0.75;
const SLOWEST_PACE = 0.7;
/** The pace of the jump that is added for a ledge above the clip's own, in m/s. */
const JUMP_SPEED = 3;
/** An approach that began faster than this multiple of its mean speed would overshoot. */
const STEEPEST_ENTRY = 3;
/** The share of a vault's way down over which a run picks up again. */
const RUN_OUT_RAMP = 0.8;

const ease = MathUtils.smoothstep;
const vector = /* @__PURE__ */ new Vector3();

/** A way onto or over an obstacle, in the frame of its edge: the origin is on the edge, +Z is across it and +Y is up. */
export interface Crossing {
  /** The capsule's feet, before and after. */
  start: Vector3;
  end: Vector3;
  /** Where along Z the capsule rises, and the height at which it goes across. */
  wall: number;
  clearance: number;
  /** Whether it ends beyond the obstacle, and not on it. */
  isVault: boolean;
  radius: number;
  /** The middle between the wrists, while they hold. */
  grip: Vector3;
  /** The body stays above this height. */
  floor: number;
  /** The run that a vault is entered at and left at, in metres for each second of the clip. 0 is from and to a stand. */
  runIn: number;
  runOut: number;
}

/**
 * Fits a climbing clip to one obstacle. A body hugs an edge far closer than its capsule can, so each has a path:
 * the body hangs from its hands, and the capsule goes up, across and down. Both are functions of the clip's time alone.
 */
export class LedgePath {
  /** Where the clip starts: a low ledge skips the part of it that lies below the floor. */
  readonly from: number;
  /** When the hands have hold. */
  readonly grab: number;
  /** What must be added to the clip's own path to start in the right place, to meet the edge, and to end right. */
  private readonly startGap = new Vector3();
  private readonly grabGap = new Vector3();
  private readonly releaseGap = new Vector3();
  private readonly endGap = new Vector3();

  constructor(
    readonly climb: Climb,
    readonly crossing: Crossing,
  ) {
    const { start, end } = crossing;
    const latest = Math.max(climb.release - SHORTEST_HOLD, climb.grab);
    const extra = this.hanging(climb.grab, vector).y - start.y - climb.rootAt(climb.grab, new Vector3()).y;
    let grab = Math.min(climb.grab + Math.max(extra, 0) / JUMP_SPEED, latest);
    while (grab + SEARCH_STEP < latest && this.hanging(grab, vector).y < start.y) grab += SEARCH_STEP;
    this.grab = grab;
    this.from = extra < 0 && grab > climb.grab ? Math.max(grab - Math.max(climb.grab, SHORTEST_REACH), 0) : 0;
    this.startGap.subVectors(start, climb.rootAt(this.from, vector));
    this.hanging(grab, this.grabGap).sub(climb.rootAt(grab, vector));
    this.hanging(climb.release, this.releaseGap).sub(climb.rootAt(climb.release, vector));
    this.endGap.subVectors(end, climb.rootAt(climb.end, vector));
  }

  /** The clip is slowed if a vault would otherwise come down faster than it could fall. */
  paceUnder(gravity: number): number {
    const { isVault, clearance, end } = this.crossing;
    if (!isVault) return 1;
    const fallTime = Math.sqrt((2 * (clearance - end.y)) / gravity);
    return MathUtils.clamp((this.climb.touchDown - this.climb.fall) / fallTime, SLOWEST_PACE, 1);
  }

  /** How much of the turn to face the edge is done, from 0 to 1. */
  turnAt(time: number): number {
    return ease(time, this.from, this.grab);
  }

  /** How firmly the hands are on the edge, from 0 to 1. */
  holdAt(time: number): number {
    const { release } = this.climb;
    const reached = Math.min(this.grab, this.from + Math.max(this.climb.grab, SHORTEST_REACH));
    return ease(time, this.from, reached) * (1 - ease(time, release, release + LETTING_GO));
  }

  /** How far the body has yet to jump before its hands are level with the edge. */
  shortfallAt(time: number): number {
    return (
      Math.max(this.grabGap.y - this.startGap.y, 0) * (1 - ease(time, this.jumpBefore(this.grab), this.grab))
    );
  }

  /** When it hands the character back: as it lands if it runs on, and else once it has come to rest. */
  get endTime(): number {
    return this.crossing.runOut > 0 ? Math.min(this.climb.touchDown, this.climb.end) : this.climb.end;
  }

  /** How far a run has carried it beyond the path of a standing vault, in metres. */
  runAt(time: number): number {
    const { runIn, runOut, start, wall } = this.crossing;
    const { from, grab } = this;
    const share = MathUtils.clamp((time - from) / (grab - from || 1), 0, 1);
    const lead = Math.min(runIn * (grab - from), STEEPEST_ENTRY * Math.max(wall - start.z, 0));
    const { release } = this.climb;
    const since = Math.max(time - release, 0);
    const ramp = Math.max(RUN_OUT_RAMP * (this.endTime - release), 1e-3);
    return (
      lead * share * (1 - share) ** 2 +
      runOut * (since < ramp ? (since * since) / (2 * ramp) : since - ramp / 2)
    );
  }

  /** Where the model's origin is drawn. */
  bodyAt(time: number, out: Vector3): Vector3 {
    const { climb, grab, from, crossing } = this;
    const { isVault, floor, end } = crossing;
    if (time < grab) {
      // A body that must go higher than its clip does waits for the clip's own jump.
      const jump = this.grabGap.y > this.startGap.y ? this.jumpBefore(grab) : from;
      vector.lerpVectors(this.startGap, this.grabGap, ease(time, from, grab));
      vector.y = MathUtils.lerp(this.startGap.y, this.grabGap.y, ease(time, jump, grab));
      climb.rootAt(time, out).add(vector);
      // Until its head is over the edge, it keeps as far from the wall as its capsule does.
      const below = Math.min(this.shortfallAt(time) / crossing.radius, 1);
      out.z -= below * Math.max(out.z - Math.max(crossing.wall, crossing.start.z), 0);
    } else if (time <= climb.release) {
      this.hanging(time, out);
    } else {
      const landed = Math.max(isVault ? climb.touchDown : 0, (climb.release + climb.end) / 2);
      vector.lerpVectors(
        this.releaseGap,
        this.endGap,
        ease(time, climb.release, isVault ? landed : climb.end),
      );
      vector.y = MathUtils.lerp(this.releaseGap.y, this.endGap.y, ease(time, climb.release, landed));
      climb.rootAt(time, out).add(vector);
    }
    out.z += this.runAt(time);
    return out.setY(Math.max(out.y, time > climb.fall ? Math.min(floor, end.y) : floor));
  }

  /** Where the capsule's feet are. */
  capsuleAt(time: number, out: Vector3): Vector3 {
    const { climb, from, grab } = this;
    const { start, end, wall, clearance, radius, isVault } = this.crossing;
    const up = Math.min(Math.max(climb.top, grab), climb.release);
    const down = Math.max(isVault ? climb.touchDown : 0, (up + climb.end) / 2);
    const across = isVault ? MathUtils.lerp(up, down, OVER_THE_WALL) : climb.end;
    const arrived = this.turnAt(time);
    out.x = MathUtils.lerp(start.x, end.x, arrived);
    out.z = MathUtils.lerp(start.z, wall, arrived);
    out.z = MathUtils.lerp(out.z, end.z, ease(time, Math.max(up - OVERLAP, from), across));
    out.y = MathUtils.lerp(start.y, clearance, ease(time, this.jumpBefore(up), up));
    // A vault comes down once it is past the wall, and a climb as soon as there is ground under it.
    const leaves = MathUtils.lerp(up, across, isVault ? 0.6 : 0.1);
    out.y = MathUtils.lerp(
      out.y,
      end.y,
      ease(time, leaves, isVault ? down : MathUtils.lerp(up, across, 0.3)),
    );
    out.z += this.runAt(time);
    if (time < up) out.z = Math.min(out.z, Math.max(wall + radius - this.standOff(out.y), start.z));
    return out;
  }

  private jumpBefore(time: number): number {
    return MathUtils.clamp(this.climb.takeOff, this.from, (this.from + time) / 2);
  }

  /** How near to an edge the capsule's round foot can be at a height. */
  private standOff(height: number): number {
    const { radius, clearance } = this.crossing;
    const depth = MathUtils.clamp(clearance - height, 0, radius);
    return Math.sqrt(depth * (2 * radius - depth));
  }

  /** The origin of a body whose hands are on the edge. */
  private hanging(time: number, out: Vector3): Vector3 {
    return this.climb.gripAt(time, out).negate().add(this.crossing.grip);
  }
}
