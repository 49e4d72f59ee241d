// A slerp is one long chain of steps that wait for each other. So blends do theirs in three short passes, in
// each of which the processor overlaps many: list the angles, work out the weights, and apply them.
import { cubic, multiplyAdd } from './interpolate';

/** Bytes in a `Slerp`. */
export const SLERP: usize = 80;

/** Four rotations that are to turn toward four others, each the short way round. */
export class Slerp {
  cosine: v128 = f32x4.splat(0);
  /** How far, from 0 to 1. */
  factor: v128 = f32x4.splat(0);
  /** The weights of the two ends, which `weighSlerps` works out. */
  kept: v128 = f32x4.splat(0);
  taken: v128 = f32x4.splat(0);
  /** Where the rotations are in a pose. */
  at: usize = 0;
}

/** Whether a plain lerp does as well as a slerp. It does for joints that two clips hold alike, such as fingers. */
export function areAlike(cosine: v128): bool {
  return !i32x4.bitmask(f32x4.lt(cosine, f32x4.splat(1 - 5e-7)));
}

// A normalised lerp lands where a slerp by t does if t is bent by a cubic in the gap, 1 − cos. These are its
// three coefficients: a minimax fit, whose error stays under 0.00013 rad between any two rotations.

function linearBend(shape: v128): v128 {
  return f32x4.mul(shape, f32x4.splat(0.67930356));
}

function quadraticBend(shape: v128, offCentreSquared: v128): v128 {
  return f32x4.mul(shape, multiplyAdd(offCentreSquared, f32x4.splat(0.29922794), f32x4.splat(0.09069679)));
}

function cubicBend(shape: v128, offCentreSquared: v128): v128 {
  const outer = multiplyAdd(offCentreSquared, f32x4.splat(1.1867806), f32x4.splat(0.5090267));
  return f32x4.mul(shape, multiplyAdd(offCentreSquared, outer, f32x4.splat(0.08925276)));
}

/** Weighs the slerps from `next` on, as far as `end` or, with `isEven` false, the first of another factor. */
function weighRun(next: usize, end: usize, factor: v128, isEven: bool): usize {
  const one = f32x4.splat(1);
  const offCentre = f32x4.sub(factor, f32x4.splat(0.5));
  const squared = f32x4.mul(offCentre, offCentre);
  const shape = f32x4.mul(f32x4.mul(factor, offCentre), f32x4.sub(factor, one));
  const first = linearBend(shape);
  const second = quadraticBend(shape, squared);
  const third = cubicBend(shape, squared);
  do {
    const slerp = changetype<Slerp>(next);
    const cosine = slerp.cosine;
    const size = f32x4.abs(cosine);
    const gap = f32x4.sub(one, size);
    const bent = cubic(gap, factor, first, second, third);
    const kept = f32x4.sub(one, bent);
    // Both are unit quaternions, so the length of their sum follows from the angle between them.
    const shortfall = f32x4.mul(f32x4.mul(kept, bent), f32x4.add(gap, gap));
    const scale = f32x4.div(one, f32x4.sqrt(f32x4.sub(one, shortfall)));
    slerp.kept = f32x4.mul(kept, scale);
    slerp.taken = f32x4.mul(v128.xor(bent, v128.xor(cosine, size)), scale);
    next += SLERP;
  } while (next < end && (isEven || !v128.any_true(v128.xor(changetype<Slerp>(next).factor, factor))));
  return next;
}

/** Sets the weights of the slerps from `start` up to `end`, each by its own factor. Most are like the one before. */
export function weighSlerps(start: usize, end: usize): void {
  while (start < end) start = weighRun(start, end, changetype<Slerp>(start).factor, false);
}

/** The same, by one factor for all. */
export function weighEvenly(start: usize, end: usize, factor: v128): void {
  if (start < end) weighRun(start, end, factor, true);
}
