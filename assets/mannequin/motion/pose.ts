/**
 * A pose as an animator thinks of it, in metres and degrees. Limbs read the same on both sides, since
 * "out" and "in" are mirrored. Values left off the end of a list are 0.
 */
export interface Pose {
  /** `[x, z, yaw, height]` of the root. */
  root?: number[];
  /** `[x, y, z]` of the hips from where they rest, in the root's frame. */
  shift: number[];
  /** `[pitch forward, yaw to the left, roll to the right]` of the hips, in the root's frame. */
  hips: number[];
  /** The same for the chest, also in the root's frame. The spine shares the bend from hips to chest. */
  chest: number[];
  /** The same for the head, so that it is steady unless it is told otherwise. */
  head: number[];
  /** Left then right, each `[swing forward, out, twist in, elbow, wrist curl, palm turned down, fist 0 to 1]`. */
  arms: number[][];
  /**
   * Left then right, each `[x, lift, z, heel up, yaw to the left, toe bend 0 to 1]`, in the clip's own space, so a foot
   * that holds its values is planted. x and z are those of the ankle when the foot is flat.
   */
  feet: number[][];
  /** Left then right, each `[share 0 to 1, hip forward, out, knee, toes pointed]`: angles that take over from `feet`. */
  legs?: number[][];
  /**
   * Left then right, each `[share 0 to 1, x, y, z, yaw to the left]` in the clip's own space: a place on which the palm
   * lies flat, which takes over from `arms`. x and z are those of the wrist.
   */
  hands?: number[][];
  /** From 0 to 1, how far the body is lowered or raised to rest on the floor. */
  settle?: number;
}

export interface Clip {
  name: string;
  /** In seconds. */
  duration: number;
  /** The number of even steps between the first key and the last. */
  frames: number;
  /** Whether the last key repeats the first. */
  loop?: boolean;
  pose: (seconds: number) => Pose;
}

/** The relaxed stand that one-off clips start from and return to. */
export const STAND = {
  shift: [0, -0.012, 0.022],
  hips: [1, 0, 0],
  chest: [-1.5, 0, 0],
  head: [2, 0, 0],
  arm: [-6, 13, 16, 26, 6, 10, 0],
  /** How far each foot is from the middle. */
  width: 0.15,
  toeOut: 10,
};

/** A foot in its standing place, `z` metres on. `sign` is 1 for the left and -1 for the right. */
export function standingFoot(sign: number, z = 0): number[] {
  return [sign * STAND.width, 0, z, 0, sign * STAND.toeOut, 1];
}

/** Makes the left and the right of something. */
export function both<T>(make: (sign: number, index: number) => T): T[] {
  return [make(1, 0), make(-1, 1)];
}

/** Adds `amount` times `change` to a list of values. */
export function add(values: number[], change: number[], amount = 1): number[] {
  return values.map((value, i) => value + amount * (change[i] ?? 0));
}
