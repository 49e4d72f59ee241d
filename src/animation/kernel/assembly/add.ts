import { multiplyAdd } from './interpolate';
import { RigHeader, ROW } from './layout';
import { Slerp, SLERP, weighEvenly, weighSlerps } from './slerps';

/** a·b − c·d */
function cross(a: v128, b: v128, c: v128, d: v128): v128 {
  return f32x4.sub(f32x4.mul(a, b), f32x4.mul(c, d));
}

/** a·b + c·d */
function pair(a: v128, b: v128, c: v128, d: v128): v128 {
  return f32x4.add(f32x4.mul(a, b), f32x4.mul(c, d));
}

/** pose = pose × a part of the turn, for four rotations. The slerp goes from no turn to the whole of it. */
function turnBy(pose: usize, turn: usize, slerp: Slerp): void {
  const taken = slerp.taken;
  const bx = f32x4.mul(v128.load(turn), taken);
  const by = f32x4.mul(v128.load(turn, ROW), taken);
  const bz = f32x4.mul(v128.load(turn, 2 * ROW), taken);
  const bw = multiplyAdd(v128.load(turn, 3 * ROW), taken, slerp.kept);
  const ax = v128.load(pose);
  const ay = v128.load(pose, ROW);
  const az = v128.load(pose, 2 * ROW);
  const aw = v128.load(pose, 3 * ROW);
  v128.store(pose, f32x4.add(pair(aw, bx, ax, bw), cross(ay, bz, az, by)));
  v128.store(pose, f32x4.add(pair(aw, by, ay, bw), cross(az, bx, ax, bz)), ROW);
  v128.store(pose, f32x4.add(pair(aw, bz, az, bw), cross(ax, by, ay, bx)), 2 * ROW);
  v128.store(pose, f32x4.sub(cross(aw, bw, ax, bx), pair(ay, by, az, bz)), 3 * ROW);
}

/** Adds the pose of an additive clip, as far as it covers, to `pose`. */
export function add(rig: RigHeader, pose: usize, difference: usize, weight: f32, isSolid: bool): void {
  const weights = f32x4.splat(weight);
  const slerps = rig.scratch;
  let end = slerps;
  let cover = difference + rig.poseBytes;
  let live = rig.liveOffsets;
  for (const last = live + rig.liveRotations * 4; live < last; live += 4, cover += ROW) {
    const factor = isSolid ? weights : f32x4.mul(v128.load(cover), weights);
    if (!isSolid && !v128.any_true(factor)) continue;
    const at = load<usize>(live);
    const slerp = changetype<Slerp>(end);
    slerp.cosine = v128.load(difference + at, 3 * ROW);
    slerp.factor = factor;
    slerp.at = at;
    end += SLERP;
  }
  if (isSolid) weighEvenly(slerps, end, weights);
  else weighSlerps(slerps, end);
  for (const last = rig.liveOffsets + rig.liveParts * 4; live < last; live += 4, cover += ROW) {
    const at = load<usize>(live);
    const factor = isSolid ? weights : f32x4.mul(v128.load(cover), weights);
    v128.store(pose + at, multiplyAdd(v128.load(difference + at), factor, v128.load(pose + at)));
  }
  for (let next = slerps; next < end; next += SLERP) {
    const slerp = changetype<Slerp>(next);
    turnBy(pose + slerp.at, difference + slerp.at, slerp);
  }
}
