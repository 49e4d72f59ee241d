import { dot4, multiplyAdd, slerpRows } from './interpolate';
import { GROUP, RigHeader, ROTATION, ROW, SCALE, TRANSLATION } from './layout';

function addRow(pose: usize, difference: usize, weight: v128): void {
  v128.store(pose, multiplyAdd(v128.load(difference), weight, v128.load(pose)));
}

function addVectors(pose: usize, difference: usize, weight: v128): void {
  for (let row: usize = 0; row < 3 * ROW; row += ROW) addRow(pose + row, difference + row, weight);
}

/** pose = pose × (a share of `difference`). Uses four rows at `scratch`. */
function addRotations(pose: usize, difference: usize, weight: v128, scratch: usize): void {
  for (let row: usize = 0; row < 3 * ROW; row += ROW) v128.store(scratch + row, f32x4.splat(0));
  v128.store(scratch, f32x4.splat(1), 3 * ROW);
  slerpRows(scratch, difference, weight, scratch);

  const ax = v128.load(pose);
  const ay = v128.load(pose, ROW);
  const az = v128.load(pose, 2 * ROW);
  const aw = v128.load(pose, 3 * ROW);
  const bx = v128.load(scratch);
  const by = v128.load(scratch, ROW);
  const bz = v128.load(scratch, 2 * ROW);
  const bw = v128.load(scratch, 3 * ROW);
  const minusX = f32x4.neg(ax);
  const minusY = f32x4.neg(ay);
  const minusZ = f32x4.neg(az);
  v128.store(pose, dot4(aw, ax, ay, minusZ, bx, bw, bz, by));
  v128.store(pose, dot4(aw, ay, az, minusX, by, bw, bx, bz), ROW);
  v128.store(pose, dot4(aw, az, ax, minusY, bz, bw, by, bx), 2 * ROW);
  v128.store(pose, dot4(aw, minusX, minusY, minusZ, bw, bx, by, bz), 3 * ROW);
}

/** Adds the pose of an additive clip, as far as it covers, to `pose`. */
export function add(rig: RigHeader, pose: usize, difference: usize, weight: f32): void {
  const scale = f32x4.splat(weight);
  let cover = difference + rig.poseBytes;
  for (let at: usize = 0; at < rig.jointBytes; at += GROUP, cover += 3 * ROW) {
    addVectors(pose + at + TRANSLATION, difference + at + TRANSLATION, f32x4.mul(v128.load(cover), scale));
    const turn = f32x4.mul(v128.load(cover, ROW), scale);
    if (v128.any_true(turn)) {
      addRotations(pose + at + ROTATION, difference + at + ROTATION, turn, rig.localMatrices);
    }
    addVectors(pose + at + SCALE, difference + at + SCALE, f32x4.mul(v128.load(cover, 2 * ROW), scale));
  }
  for (let at = rig.jointBytes; at < rig.poseBytes; at += ROW, cover += ROW) {
    addRow(pose + at, difference + at, f32x4.mul(v128.load(cover), scale));
  }
}
