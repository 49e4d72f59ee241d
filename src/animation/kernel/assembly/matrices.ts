import { multiplyAdd } from './interpolate';
import {
  BindingHeader,
  GROUP,
  MATRIX,
  RigHeader,
  ROTATION,
  ROW,
  SCALE,
  TRANSLATION,
  WALK_STEP,
} from './layout';

function storeColumn(out: usize, x: v128, y: v128, z: v128, scale: v128): void {
  v128.store(out, f32x4.mul(x, scale));
  v128.store(out, f32x4.mul(y, scale), ROW);
  v128.store(out, f32x4.mul(z, scale), 2 * ROW);
}

/** Writes the 3 × 3 parts of four joints' local matrices as nine rows, column by column. */
function composeGroup(group: usize, out: usize): void {
  const x = v128.load(group, ROTATION);
  const y = v128.load(group, ROTATION + ROW);
  const z = v128.load(group, ROTATION + 2 * ROW);
  const w = v128.load(group, ROTATION + 3 * ROW);
  const x2 = f32x4.add(x, x);
  const y2 = f32x4.add(y, y);
  const z2 = f32x4.add(z, z);
  const xx = f32x4.mul(x, x2);
  const xy = f32x4.mul(x, y2);
  const xz = f32x4.mul(x, z2);
  const yy = f32x4.mul(y, y2);
  const yz = f32x4.mul(y, z2);
  const zz = f32x4.mul(z, z2);
  const wx = f32x4.mul(w, x2);
  const wy = f32x4.mul(w, y2);
  const wz = f32x4.mul(w, z2);
  const one = f32x4.splat(1);
  const diagonalX = f32x4.sub(one, f32x4.add(yy, zz));
  const diagonalY = f32x4.sub(one, f32x4.add(xx, zz));
  const diagonalZ = f32x4.sub(one, f32x4.add(xx, yy));
  const scale = group + SCALE;
  storeColumn(out, diagonalX, f32x4.add(xy, wz), f32x4.sub(xz, wy), v128.load(scale));
  storeColumn(out + 3 * ROW, f32x4.sub(xy, wz), diagonalY, f32x4.add(yz, wx), v128.load(scale, ROW));
  storeColumn(out + 6 * ROW, f32x4.add(xz, wy), f32x4.sub(yz, wx), diagonalZ, v128.load(scale, 2 * ROW));
}

/** The matrix with these three columns, times the vector whose x is at `vector`, and y and z `step` apart. */
function rotate(xAxis: v128, yAxis: v128, zAxis: v128, vector: usize, step: usize): v128 {
  const alongX = f32x4.mul(xAxis, v128.load32_splat(vector));
  const alongXY = multiplyAdd(yAxis, v128.load32_splat(vector + step), alongX);
  return multiplyAdd(zAxis, v128.load32_splat(vector + 2 * step), alongXY);
}

/** out = parent × an affine matrix, whose elements are `step` apart, and its columns `columnStep`. */
function multiply(
  parent: usize,
  basis: usize,
  origin: usize,
  step: usize,
  columnStep: usize,
  out: usize,
): void {
  const xAxis = v128.load(parent);
  const yAxis = v128.load(parent, 16);
  const zAxis = v128.load(parent, 32);
  v128.store(out, rotate(xAxis, yAxis, zAxis, basis, step));
  v128.store(out, rotate(xAxis, yAxis, zAxis, basis + columnStep, step), 16);
  v128.store(out, rotate(xAxis, yAxis, zAxis, basis + 2 * columnStep, step), 32);
  v128.store(out, f32x4.add(rotate(xAxis, yAxis, zAxis, origin, step), v128.load(parent, 48)), 48);
}

/** Writes each joint's model-space matrix to `models`. The identity stands just before, as the top's parent. */
export function walkHierarchy(rig: RigHeader, pose: usize, models: usize): void {
  const locals = rig.scratch;
  const count = rig.jointCount;
  for (let at: usize = 0; at < ((count + 3) >> 2) * GROUP; at += GROUP) composeGroup(pose + at, locals + at);

  const end = rig.walk + count * WALK_STEP;
  for (let step = rig.walk; step < end; step += WALK_STEP) {
    const lane = load<usize>(step, 8);
    const parent = models + load<usize>(step, 4);
    multiply(parent, locals + lane, pose + lane + TRANSLATION, ROW, 3 * ROW, models + load<usize>(step));
  }
}

/** Writes a skin's matrices to `out`, and to `sphere` the centre and radius of a sphere round their joints. */
export function skin(binding: BindingHeader, models: usize, out: usize, sphere: usize): void {
  const count = binding.count;
  const joints = binding.joints;
  const inverseBinds = binding.inverseBinds;
  let lowest = f32x4.splat(Infinity);
  let highest = f32x4.splat(-Infinity);
  for (let bone: usize = 0; bone < count; bone++) {
    const model = models + load<usize>(joints + bone * 4) * MATRIX;
    const inverseBind = inverseBinds + bone * MATRIX;
    multiply(model, inverseBind, inverseBind + 48, 4, 16, out + bone * MATRIX);
    lowest = f32x4.pmin(lowest, v128.load(model, 48));
    highest = f32x4.pmax(highest, v128.load(model, 48));
  }
  const half = f32x4.mul(f32x4.sub(highest, lowest), f32x4.splat(0.5));
  const squares = f32x4.mul(half, half);
  const radius = sqrt(
    f32x4.extract_lane(squares, 0) + f32x4.extract_lane(squares, 1) + f32x4.extract_lane(squares, 2),
  );
  v128.store(sphere, f32x4.replace_lane(f32x4.add(lowest, half), 3, radius));
}
