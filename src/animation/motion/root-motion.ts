import { Vector3, type Vector3Like } from 'three';
import { addTurned, RootDelta, Span, TurnedMove } from './root-delta.js';

/** Where a clip's motion stands at one time, in model space. */
export interface Placement {
  position: Vector3;
  yaw: number;
}

/** Which parts of a clip's motion are taken out of its pose and move the character. */
export interface MotionChannels {
  /** Travel over the ground plane. */
  ground: boolean;
  /** Travel up and down. */
  height: boolean;
  /** Turning about up. */
  yaw: boolean;
}

/** What a clip's motion was read from: a joint on the ground, the hips, its planted feet, or an option. */
export type MotionSource = 'root' | 'hips' | 'feet' | 'given' | 'none';

const KEY_SIZE = 4;
/** In metres and radians: the rounding of 32-bit keys. */
const STEADY_TOLERANCE = 1e-6;
/** The placements at the start of a span and, after that, at its end. */
const ends = /* @__PURE__ */ new Float64Array(2 * KEY_SIZE);
const asked = /* @__PURE__ */ new Span();
const move = /* @__PURE__ */ new TurnedMove();

/** The motion taken out of a clip. */
export class RootMotion {
  /** The move and the turn of the whole clip. */
  readonly total: Readonly<RootDelta>;
  /** Mean velocity over the ground, in the character's own frame, in metres per second. */
  readonly velocity: Readonly<Vector3> = new Vector3();
  /** The length of `velocity`. */
  readonly speed: number;
  /** @internal False if every delta is zero. */
  readonly moves: boolean;
  /** It is its velocity and nothing more, as most gaits are. */
  private readonly isSteady: boolean = false;
  private readonly times: Float64Array;
  /** x, y, z and yaw at each time, measured from the first. */
  private readonly keys: Float64Array;

  /** @internal */
  constructor(
    /** What it was read from. */
    readonly source: MotionSource,
    /** The name of the joint that carried the motion, if one did. */
    readonly joint: string | undefined,
    /** Which parts were taken out of the pose. */
    readonly channels: Readonly<MotionChannels>,
    times: readonly number[],
    placements: readonly Placement[],
  ) {
    const [first] = placements;
    this.times = Float64Array.from(times);
    this.keys = Float64Array.from(
      placements.flatMap(({ position, yaw }) => {
        const { x, y, z } = position.clone().sub(first.position);
        return [...addTurned(new Vector3(), x, y, z, -first.yaw).toArray(), yaw - first.yaw];
      }),
    );
    const duration = times[times.length - 1];
    this.isSteady = times.length < 2;
    this.total = this.append(0, duration, new RootDelta());
    const span = new RootDelta();
    for (let key = 1; key < times.length; key++) {
      const { translation, yaw } = this.append(times[key - 1], times[key], span.clear());
      addTurned(this.velocity, translation.x / duration, 0, translation.z / duration, -yaw / 2);
    }
    this.speed = this.velocity.length();
    const steadyKey = (time: number): number[] => [this.velocity.x * time, 0, this.velocity.z * time, 0];
    this.isSteady = times
      .flatMap(steadyKey)
      .every((value, at) => Math.abs(value - this.keys[at]) < STEADY_TOLERANCE);
    this.moves = !this.isSteady || this.speed > 0;
  }

  /** @internal A steady walk in a straight line, or with no velocity, no motion at all. */
  static steady(source: MotionSource, duration: number, velocity: Vector3Like): RootMotion {
    const position = new Vector3(velocity.x, 0, velocity.z).multiplyScalar(duration);
    const channels = { ground: position.lengthSq() > 0, height: false, yaw: false };
    const placements = [new Vector3(), position].map((at) => ({ position: at, yaw: 0 }));
    const keys = duration > 0 ? 2 : 1;
    return new RootMotion(
      source,
      undefined,
      channels,
      [0, duration].slice(0, keys),
      placements.slice(0, keys),
    );
  }

  /** The motion from one time to another, in either order. Times outside the clip count as further loops. */
  between(from: number, to: number, out: RootDelta = new RootDelta()): RootDelta {
    out.clear();
    const duration = this.times[this.times.length - 1];
    if (duration === 0 || !Number.isFinite(from + to)) return out;
    const lastLap = Math.floor(to / duration);
    let lap = Math.floor(from / duration);
    let time = from - lap * duration;
    while (lap !== lastLap) {
      const forward = lastLap > lap;
      this.append(time, forward ? duration : 0, out);
      time = forward ? 0 : duration;
      lap += forward ? 1 : -1;
    }
    return this.append(time, to - lap * duration, out);
  }

  /** Extends `delta` by the motion between two times within the clip, in either order, and returns it. */
  append(from: number, to: number, delta: RootDelta): RootDelta {
    asked.from = from;
    asked.to = to;
    return this.appendSpan(asked, delta);
  }

  /** @internal As `append`. */
  appendSpan(span: Span, delta: RootDelta): RootDelta {
    if (this.isSteady) {
      move.x = this.velocity.x * (span.to - span.from);
      move.y = 0;
      move.z = this.velocity.z * (span.to - span.from);
      move.yaw = delta.yaw;
    } else {
      this.readEnds(span);
      move.x = ends[KEY_SIZE] - ends[0];
      move.y = ends[KEY_SIZE + 1] - ends[1];
      move.z = ends[KEY_SIZE + 2] - ends[2];
      move.yaw = delta.yaw - ends[3];
      delta.yaw += ends[KEY_SIZE + 3] - ends[3];
    }
    move.addTo(delta.translation);
    return delta;
  }

  private readEnds(span: Span): void {
    const { times, keys } = this;
    const last = times.length - 1;
    for (let out = 0; out < ends.length;) {
      const time = out === 0 ? span.from : span.to;
      let key = Math.max(0, Math.min(Math.floor((time / times[last]) * last), last - 1)) | 0;
      while (key > 0 && times[key] > time) key--;
      while (key < last - 1 && times[key + 1] <= time) key++;
      const share = (time - times[key]) / (times[key + 1] - times[key]);
      for (let at = key * KEY_SIZE; at < (key + 1) * KEY_SIZE; at++)
        ends[out++] = keys[at] + (keys[at + KEY_SIZE] - keys[at]) * share;
    }
  }
}
