import { Vector3 } from 'three';

const across = /* @__PURE__ */ new Vector3();

export const fraction = (value: number): number => value - Math.floor(value);

/** Takes out of `vector` its part along the unit vector `up`. */
export const flatten = (vector: Vector3, up: Vector3): Vector3 => vector.addScaledVector(up, -vector.dot(up));

/** The turn about `up` from one level vector to another, in radians to the left. */
export const angleAbout = (up: Vector3, from: Vector3, to: Vector3): number =>
  Math.atan2(across.crossVectors(from, to).dot(up), from.dot(to));

/** Turns a level vector about `up`. */
export function turnAbout(up: Vector3, vector: Vector3, angle: number): Vector3 {
  across.crossVectors(up, vector);
  return vector.multiplyScalar(Math.cos(angle)).addScaledVector(across, Math.sin(angle));
}

/** A value that follows its goal with no jump in its speed and no overshoot, alike at any frame rate. */
export class Spring {
  value = 0;
  speed = 0;

  /** `sharpness` is per second: most of a gap is closed in 4 / sharpness. */
  constructor(private readonly sharpness: number) {}

  /** After an infinite time it is at its goal. */
  follow(goal: number, seconds: number): number {
    if (seconds === Infinity) {
      this.speed = 0;
      return (this.value = goal);
    }
    const gap = this.value - goal;
    const push = this.speed + this.sharpness * gap;
    const left = Math.exp(-this.sharpness * seconds);
    this.speed = (this.speed - this.sharpness * push * seconds) * left;
    return (this.value = goal + (gap + push * seconds) * left);
  }
}
