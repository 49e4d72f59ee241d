import { cubicBend, differs, dot4, linearBend, multiplyAdd, quadraticBend, slerpBent } from './interpolate';
import { RigHeader, ROW } from './layout';

/** pose = pose × turn, for four rotations. */
function multiplyRotations(pose: usize, turn: usize): void {
  const ax = v128.load(pose);
  const ay = v128.load(pose, ROW);
  const az = v128.load(pose, 2 * ROW);
  const aw = v128.load(pose, 3 * ROW);
  const bx = v128.load(turn);
  const by = v128.load(turn, ROW);
  const bz = v128.load(turn, 2 * ROW);
  const bw = v128.load(turn, 3 * ROW);
  const minusX = f32x4.neg(ax);
  const minusY = f32x4.neg(ay);
  const minusZ = f32x4.neg(az);
  v128.store(pose, dot4(aw, ax, ay, minusZ, bx, bw, bz, by));
  v128.store(pose, dot4(aw, ay, az, minusX, by, bw, bx, bz), ROW);
  v128.store(pose, dot4(aw, az, ax, minusY, bz, bw, by, bx), 2 * ROW);
  v128.store(pose, dot4(aw, minusX, minusY, minusZ, bw, bx, by, bz), 3 * ROW);
}

/** Adds the pose of an additive clip, as far as it covers, to `pose`. It overwrites `difference`. */
export function add(rig: RigHeader, pose: usize, difference: usize, weight: f32): void {
  const cover = difference + rig.poseBytes;
  const one = f32x4.splat(1);
  let known = f32x4.splat(0);
  let linear = known;
  let quadratic = known;
  let cubic = known;
  const noTurn = rig.localMatrices;
  for (let row: usize = 0; row < 4; row++) v128.store(noTurn + row * ROW, row < 3 ? known : one);

  for (let part: usize = 0; part < rig.liveParts; part++) {
    const factor = f32x4.mul(v128.load(cover + part * ROW), f32x4.splat(weight));
    if (!v128.any_true(factor)) continue;
    const at = load<usize>(rig.liveOffsets + part * 4);
    if (part >= rig.liveRotations) {
      v128.store(pose + at, multiplyAdd(v128.load(difference + at), factor, v128.load(pose + at)));
      continue;
    }
    if (differs(factor, known)) {
      known = factor;
      linear = inline.always(linearBend(factor));
      quadratic = inline.always(quadraticBend(factor));
      cubic = inline.always(cubicBend(factor));
    }
    inline.always(slerpBent(noTurn, difference + at, factor, linear, quadratic, cubic, one, difference + at));
    inline.always(multiplyRotations(pose + at, difference + at));
  }
}
