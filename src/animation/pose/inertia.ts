import { Quaternion, Vector3 } from 'three';
import type { SavedInertia } from '../saving/saved-animator.js';
import {
  GROUP_FLOATS,
  LANES,
  readQuaternion,
  readVector,
  ROTATION,
  SCALE,
  valueIndex,
  writeQuaternion,
  writeVector,
  type PoseLayout,
} from './pose-layout.js';

const turn = /* @__PURE__ */ new Quaternion();
const other = /* @__PURE__ */ new Quaternion();
const axis = /* @__PURE__ */ new Vector3();
const spin = /* @__PURE__ */ new Vector3();

function isRotationRow(layout: PoseLayout, at: number): boolean {
  const inGroup = at % GROUP_FLOATS;
  return at < layout.firstProperty && inGroup >= valueIndex(0, ROTATION) && inGroup < valueIndex(0, SCALE);
}

/** to − from, laid out as a pose, with each rotation as an axis times an angle. */
function difference(layout: PoseLayout, to: Float32Array, from: Float32Array): Float32Array {
  const out = to.map((value, at) => value - from[at]);
  for (let joint = 0; joint < layout.paddedJoints; joint++) {
    const at = valueIndex(joint, ROTATION);
    const { x, y, z, w } = readQuaternion(to, at, turn).multiply(readQuaternion(from, at, other).invert());
    const angle = 2 * Math.atan2(axis.set(x, y, z).length(), Math.abs(w));
    writeVector(out, at, axis.setLength(w < 0 ? -angle : angle));
  }
  return out;
}

/** Several times quicker than `Array.from`, which goes through an iterator. */
function toList(values: Float32Array): number[] {
  const list = new Array<number>(values.length);
  for (let at = 0; at < values.length; at++) list[at] = values[at];
  return list;
}

/** A pose at the start and at the end of one tick. */
export type TickPoses = [start: Float32Array, end: Float32Array];

/**
 * Inertialization: after a cut, the gap to the old pose and its velocity is added to the new one, and
 * eased away on a cubic. Only the new pose is sampled meanwhile.
 */
export class Inertia {
  /** In seconds, at the start and at the end of the last tick. */
  private lastElapsed = 0;
  private elapsed = 0;

  private constructor(
    private readonly layout: PoseLayout,
    private readonly offset: Float32Array,
    /** Per tick. */
    private readonly velocity: Float32Array,
    private readonly duration: number,
    private readonly dt: number,
  ) {}

  /** `before` is the last tick of the old pose, and `after` the first of the new. */
  static between(
    layout: PoseLayout,
    before: TickPoses,
    after: TickPoses,
    duration: number,
    dt: number,
  ): Inertia {
    const newVelocity = difference(layout, after[1], after[0]);
    const velocity = difference(layout, before[1], before[0]).map((value, at) => value - newVelocity[at]);
    return new Inertia(layout, difference(layout, before[1], after[0]), velocity, duration, dt);
  }

  static load(layout: PoseLayout, saved: SavedInertia): Inertia {
    const { offset, velocity, duration, dt } = saved;
    const inertia = new Inertia(layout, new Float32Array(offset), new Float32Array(velocity), duration, dt);
    inertia.elapsed = saved.elapsed;
    inertia.lastElapsed = saved.lastElapsed;
    return inertia;
  }

  save(): SavedInertia {
    const { duration, dt, elapsed, lastElapsed } = this;
    return {
      offset: toList(this.offset),
      velocity: toList(this.velocity),
      duration,
      dt,
      elapsed,
      lastElapsed,
    };
  }

  get isOver(): boolean {
    return this.lastElapsed >= this.duration;
  }

  advance(dt: number): void {
    this.lastElapsed = this.elapsed;
    this.elapsed += dt;
  }

  /** How much of the gap is left, at a share of the way through the last tick. */
  remainingAt(alpha: number): number {
    const progress = this.progressAt(alpha);
    return (1 + 2 * progress) * (1 - progress) ** 2;
  }

  apply(pose: Float32Array, alpha: number): void {
    const { layout, offset, velocity } = this;
    const progress = this.progressAt(alpha);
    const gap = this.remainingAt(alpha);
    const coast = (progress * (1 - progress) ** 2 * this.duration) / this.dt;
    for (let row = 0; row < pose.length; row += LANES) {
      if (isRotationRow(layout, row)) continue;
      for (let at = row; at < row + LANES; at++) pose[at] += offset[at] * gap + velocity[at] * coast;
    }
    for (let joint = 0; joint < layout.paddedJoints; joint++) {
      const at = valueIndex(joint, ROTATION);
      readVector(offset, at, axis)
        .multiplyScalar(gap)
        .addScaledVector(readVector(velocity, at, spin), coast);
      const angle = axis.length();
      if (angle === 0) continue;
      turn.setFromAxisAngle(axis.divideScalar(angle), angle).multiply(readQuaternion(pose, at, other));
      writeQuaternion(pose, at, turn);
    }
  }

  private progressAt(alpha: number): number {
    return Math.min(1, (this.lastElapsed + (this.elapsed - this.lastElapsed) * alpha) / this.duration);
  }
}
