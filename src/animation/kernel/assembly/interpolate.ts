import { ROW } from './layout';

export function multiplyAdd(a: v128, b: v128, c: v128): v128 {
  return f32x4.add(f32x4.mul(a, b), c);
}

export function dot4(ax: v128, ay: v128, az: v128, aw: v128, bx: v128, by: v128, bz: v128, bw: v128): v128 {
  return f32x4.add(multiplyAdd(ax, bx, f32x4.mul(ay, by)), multiplyAdd(az, bz, f32x4.mul(aw, bw)));
}

/** Exact at both ends, so that a weight of 1 gives exactly the second value. */
export function lerpRow(from: usize, to: usize, factor: v128, out: usize): void {
  const kept = f32x4.mul(v128.load(from), f32x4.sub(f32x4.splat(1), factor));
  v128.store(out, multiplyAdd(v128.load(to), factor, kept));
}

// A normalised lerp lands where a slerp by t does if t is bent by a cubic in the gap, 1 − cos. These are its
// three coefficients: a minimax fit, whose error stays under 0.00013 rad between any two rotations.

function bendShape(factor: v128): v128 {
  return f32x4.mul(f32x4.mul(factor, f32x4.sub(factor, f32x4.splat(0.5))), f32x4.sub(factor, f32x4.splat(1)));
}

function offCentreSquared(factor: v128): v128 {
  const centred = f32x4.sub(factor, f32x4.splat(0.5));
  return f32x4.mul(centred, centred);
}

export function linearBend(factor: v128): v128 {
  return f32x4.mul(inline.always(bendShape(factor)), f32x4.splat(0.67930356));
}

export function quadraticBend(factor: v128): v128 {
  const size = multiplyAdd(offCentreSquared(factor), f32x4.splat(0.29922794), f32x4.splat(0.09069679));
  return f32x4.mul(inline.always(bendShape(factor)), size);
}

export function cubicBend(factor: v128): v128 {
  const squared = offCentreSquared(factor);
  const outer = multiplyAdd(squared, f32x4.splat(1.1867806), f32x4.splat(0.5090267));
  return f32x4.mul(inline.always(bendShape(factor)), multiplyAdd(squared, outer, f32x4.splat(0.08925276)));
}

/** Turns four rotations toward four others, each the short way round. `out` may be either input. */
export function slerpBent(
  from: usize,
  to: usize,
  factor: v128,
  linear: v128,
  quadratic: v128,
  cubic: v128,
  one: v128,
  out: usize,
): void {
  const ax = v128.load(from);
  const ay = v128.load(from, ROW);
  const az = v128.load(from, 2 * ROW);
  const aw = v128.load(from, 3 * ROW);
  const bx = v128.load(to);
  const by = v128.load(to, ROW);
  const bz = v128.load(to, 2 * ROW);
  const bw = v128.load(to, 3 * ROW);

  const cosine = dot4(ax, ay, az, aw, bx, by, bz, bw);
  const size = f32x4.abs(cosine);
  const gap = f32x4.sub(one, size);
  const bent = multiplyAdd(gap, multiplyAdd(gap, multiplyAdd(gap, cubic, quadratic), linear), factor);
  const kept = f32x4.sub(one, bent);
  const taken = v128.xor(bent, v128.xor(cosine, size));
  // Both are unit quaternions, so the length of their sum follows from the angle between them.
  const shortfall = f32x4.mul(f32x4.mul(kept, bent), f32x4.add(gap, gap));
  const scale = f32x4.div(one, f32x4.sqrt(f32x4.sub(one, shortfall)));
  const a = f32x4.mul(kept, scale);
  const b = f32x4.mul(taken, scale);
  v128.store(out, multiplyAdd(ax, a, f32x4.mul(bx, b)));
  v128.store(out, multiplyAdd(ay, a, f32x4.mul(by, b)), ROW);
  v128.store(out, multiplyAdd(az, a, f32x4.mul(bz, b)), 2 * ROW);
  v128.store(out, multiplyAdd(aw, a, f32x4.mul(bw, b)), 3 * ROW);
}

export function differs(a: v128, b: v128): bool {
  return v128.any_true(v128.xor(a, b));
}
