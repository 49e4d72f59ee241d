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

/**
 * The factor at which a normalised lerp lands where a slerp by `factor` does. The coefficients are a
 * minimax fit of the angle error, which stays under 0.00013 rad between any two rotations.
 */
function slerpFactor(factor: v128, cosine: v128): v128 {
  const one = f32x4.splat(1);
  const gap = f32x4.sub(one, cosine);
  const centred = f32x4.sub(factor, f32x4.splat(0.5));
  const squared = f32x4.mul(centred, centred);
  const outer = multiplyAdd(squared, f32x4.splat(1.1867806), f32x4.splat(0.5090267));
  const cubic = multiplyAdd(squared, outer, f32x4.splat(0.08925276));
  const quadratic = multiplyAdd(squared, f32x4.splat(0.29922794), f32x4.splat(0.09069679));
  const bend = multiplyAdd(gap, multiplyAdd(gap, cubic, quadratic), f32x4.splat(0.67930356));
  const zeroAtEndsAndMiddle = f32x4.mul(f32x4.mul(factor, centred), f32x4.sub(factor, one));
  return multiplyAdd(f32x4.mul(zeroAtEndsAndMiddle, gap), bend, factor);
}

/** Turns four rotations toward four others, each the short way round. `out` may be either input. */
export function slerpRows(from: usize, to: usize, factor: v128, out: usize): void {
  const ax = v128.load(from);
  const ay = v128.load(from, ROW);
  const az = v128.load(from, 2 * ROW);
  const aw = v128.load(from, 3 * ROW);
  const bx = v128.load(to);
  const by = v128.load(to, ROW);
  const bz = v128.load(to, 2 * ROW);
  const bw = v128.load(to, 3 * ROW);

  const cosine = dot4(ax, ay, az, aw, bx, by, bz, bw);
  const corrected = slerpFactor(factor, f32x4.abs(cosine));
  const kept = f32x4.sub(f32x4.splat(1), corrected);
  const taken = v128.xor(corrected, v128.and(cosine, i32x4.splat(1 << 31)));

  const x = multiplyAdd(ax, kept, f32x4.mul(bx, taken));
  const y = multiplyAdd(ay, kept, f32x4.mul(by, taken));
  const z = multiplyAdd(az, kept, f32x4.mul(bz, taken));
  const w = multiplyAdd(aw, kept, f32x4.mul(bw, taken));
  const inverseLength = f32x4.div(f32x4.splat(1), f32x4.sqrt(dot4(x, y, z, w, x, y, z, w)));
  v128.store(out, f32x4.mul(x, inverseLength));
  v128.store(out, f32x4.mul(y, inverseLength), ROW);
  v128.store(out, f32x4.mul(z, inverseLength), 2 * ROW);
  v128.store(out, f32x4.mul(w, inverseLength), 3 * ROW);
}
