export function multiplyAdd(a: v128, b: v128, c: v128): v128 {
  return f32x4.add(f32x4.mul(a, b), c);
}

/** out = from × kept + to × taken, for one row. */
export function mixRow(from: usize, kept: v128, to: usize, taken: v128, out: usize): void {
  v128.store(out, multiplyAdd(v128.load(from), kept, f32x4.mul(v128.load(to), taken)));
}

/** The same for the rows of four rotations. `out` may be either input. */
export function mixRotations(from: usize, kept: v128, to: usize, taken: v128, out: usize): void {
  v128.store(out, multiplyAdd(v128.load(from), kept, f32x4.mul(v128.load(to), taken)));
  v128.store(out, multiplyAdd(v128.load(from, 16), kept, f32x4.mul(v128.load(to, 16), taken)), 16);
  v128.store(out, multiplyAdd(v128.load(from, 32), kept, f32x4.mul(v128.load(to, 32), taken)), 32);
  v128.store(out, multiplyAdd(v128.load(from, 48), kept, f32x4.mul(v128.load(to, 48), taken)), 48);
}

/** Exact at both ends, so that a weight of 1 gives exactly the second value. */
export function lerpRow(from: usize, to: usize, factor: v128, out: usize): void {
  mixRow(from, f32x4.sub(f32x4.splat(1), factor), to, factor, out);
}

/** The dot products of four rotations with four others. */
export function cosines(a: usize, b: usize): v128 {
  const xy = multiplyAdd(v128.load(a), v128.load(b), f32x4.mul(v128.load(a, 16), v128.load(b, 16)));
  const zw = multiplyAdd(v128.load(a, 32), v128.load(b, 32), f32x4.mul(v128.load(a, 48), v128.load(b, 48)));
  return f32x4.add(xy, zw);
}

/** a + b·x + c·x² + d·x³ */
export function cubic(x: v128, a: v128, b: v128, c: v128, d: v128): v128 {
  return multiplyAdd(x, multiplyAdd(x, multiplyAdd(x, d, c), b), a);
}
