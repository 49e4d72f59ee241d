import { Quaternion, Vector3 } from 'three';
import { LANES, readQuaternion, ROTATION, valueIndex, writeVector, type PoseLayout } from './pose-layout.js';

const turn = /* @__PURE__ */ new Quaternion();
const other = /* @__PURE__ */ new Quaternion();
const axis = /* @__PURE__ */ new Vector3();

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

/** Turns the rotation at `at` by an axis times an angle, in its parent's frame. */
function turnAbout({ x, y, z }: Vector3, pose: Float32Array, at: number): void {
  const angle = Math.sqrt(x * x + y * y + z * z);
  if (angle === 0) return;
  const sine = Math.sin(angle / 2) / angle;
  const cosine = Math.cos(angle / 2);
  const qx = pose[at];
  const qy = pose[at + LANES];
  const qz = pose[at + 2 * LANES];
  const qw = pose[at + 3 * LANES];
  pose[at] = cosine * qx + sine * (x * qw + y * qz - z * qy);
  pose[at + LANES] = cosine * qy + sine * (y * qw + z * qx - x * qz);
  pose[at + 2 * LANES] = cosine * qz + sine * (z * qw + x * qy - y * qx);
  pose[at + 3 * LANES] = cosine * qw - sine * (x * qx + y * qy + z * qz);
}

/** A pose at the start and at the end of one tick. */
export type TickPoses = [start: Float32Array, end: Float32Array];

/**
 * Inertialization: after a cut, the gap to the old pose and its velocity is added to the new one, and
 * eased away on a cubic. Only the new pose is sampled meanwhile.
 */
export class Inertia {
  /** In seconds, at the start and at the end of the last tick. */
  lastElapsed = 0;
  elapsed = 0;

  /** Where in a pose the numbers are that have a gap, and the rotations. Most have none. */
  private readonly moved: number[] = [];
  private readonly turned: number[] = [];

  constructor(
    layout: PoseLayout,
    readonly offset: Float32Array,
    /** Per tick. */
    readonly velocity: Float32Array,
    readonly duration: number,
    readonly dt: number,
  ) {
    const hasGap = (at: number): boolean => offset[at] !== 0 || velocity[at] !== 0;
    for (const { at: start, isRotation } of layout.parts) {
      for (let at = start; at < start + LANES; at++) {
        if (!isRotation && hasGap(at)) this.moved.push(at);
        if (isRotation && (hasGap(at) || hasGap(at + LANES) || hasGap(at + 2 * LANES))) this.turned.push(at);
      }
    }
  }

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

  get isOver(): boolean {
    return this.lastElapsed >= this.duration;
  }

  advance(dt: number): void {
    this.lastElapsed = this.elapsed;
    this.elapsed += dt;
  }

  /** How much of the gap is left at the end of the last tick. */
  get remaining(): number {
    const progress = Math.min(1, this.elapsed / this.duration);
    return (1 + 2 * progress) * (1 - progress) ** 2;
  }

  apply(pose: Float32Array, alpha: number): void {
    const { offset, velocity } = this;
    const progress = Math.min(
      1,
      (this.lastElapsed + (this.elapsed - this.lastElapsed) * alpha) / this.duration,
    );
    const gap = (1 + 2 * progress) * (1 - progress) ** 2;
    const coast = (progress * (1 - progress) ** 2 * this.duration) / this.dt;
    const { moved, turned } = this;
    for (let index = 0; index < moved.length; index++) {
      const at = moved[index];
      pose[at] += offset[at] * gap + velocity[at] * coast;
    }
    for (let index = 0; index < turned.length; index++) {
      const at = turned[index];
      axis.x = offset[at] * gap + velocity[at] * coast;
      axis.y = offset[at + LANES] * gap + velocity[at + LANES] * coast;
      axis.z = offset[at + 2 * LANES] * gap + velocity[at + 2 * LANES] * coast;
      turnAbout(axis, pose, at);
    }
  }
}
