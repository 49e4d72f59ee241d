import { cosines, lerpRow, mixRotations } from './interpolate';
import { RigHeader, ROW } from './layout';
import { Slerp, SLERP, weighSlerps } from './slerps';

/** Moves each live part of `pose` toward `other` by its row of `factors`. The rows are `step` bytes apart. */
function mix(rig: RigHeader, pose: usize, other: usize, factors: usize, step: usize): void {
  const slerps = rig.scratch;
  let end = slerps;
  let live = rig.liveOffsets;
  for (const last = live + rig.liveRotations * 4; live < last; live += 4, factors += step) {
    const factor = v128.load(factors);
    if (step && !v128.any_true(factor)) continue;
    const at = load<usize>(live);
    const slerp = changetype<Slerp>(end);
    slerp.cosine = cosines(pose + at, other + at);
    slerp.factor = factor;
    slerp.at = at;
    end += SLERP;
  }
  weighSlerps(slerps, end);
  for (const last = rig.liveOffsets + rig.liveParts * 4; live < last; live += 4, factors += step) {
    const at = load<usize>(live);
    lerpRow(pose + at, other + at, v128.load(factors), pose + at);
  }
  for (let next = slerps; next < end; next += SLERP) {
    const slerp = changetype<Slerp>(next);
    const at = slerp.at;
    mixRotations(pose + at, slerp.kept, other + at, slerp.taken, pose + at);
  }
}

function mixByFactors(rig: RigHeader, pose: usize, other: usize): void {
  mix(rig, pose, other, rig.factors, ROW);
}

/** Moves all of `pose` toward `other`. It is what blends and overlays come to when both cover everything. */
export function mixEvenly(rig: RigHeader, pose: usize, other: usize, share: f32): void {
  v128.store(rig.factors, f32x4.splat(share));
  mix(rig, pose, other, rig.factors, 0);
}

/** part / whole, and 0 where both are 0. */
function shareOf(part: v128, whole: v128): v128 {
  return f32x4.div(part, f32x4.pmax(whole, f32x4.splat(1e-30)));
}

/** Starts a normalised blend with `pose` as its first member. */
export function beginBlend(rig: RigHeader, pose: usize, weight: f32): void {
  const bytes = rig.liveParts * ROW;
  const start = pose + rig.poseBytes;
  for (let cover = start; cover < start + bytes; cover += ROW) {
    v128.store(cover + rig.coverBytes, f32x4.mul(v128.load(cover), f32x4.splat(weight)));
  }
}

/** Joins `other` to the blend in `pose`, which then covers whatever any member covers. */
export function blend(rig: RigHeader, pose: usize, other: usize, weight: f32): void {
  const bytes = rig.liveParts * ROW;
  const factors = rig.factors;
  const cover = pose + rig.poseBytes;
  const totals = cover + rig.coverBytes;
  const otherCover = other + rig.poseBytes;
  for (let at: usize = 0; at < bytes; at += ROW) {
    const covered = v128.load(otherCover + at);
    const part = f32x4.mul(covered, f32x4.splat(weight));
    const total = f32x4.add(v128.load(totals + at), part);
    v128.store(totals + at, total);
    v128.store(cover + at, f32x4.pmax(v128.load(cover + at), covered));
    v128.store(factors + at, shareOf(part, total));
  }
  mixByFactors(rig, pose, other);
}

/** Ends a blend as a cross-fade: it covers each channel only as far as its members' weights add up. */
export function coverByTotal(rig: RigHeader, pose: usize): void {
  memory.copy(pose + rig.poseBytes, pose + rig.poseBytes + rig.coverBytes, rig.liveParts * ROW);
}

/** Scales the cover by a weight, and by a mask unless that is 0. */
export function thin(rig: RigHeader, pose: usize, weight: f32, mask: usize): void {
  const bytes = rig.liveParts * ROW;
  const cover = pose + rig.poseBytes;
  for (let at: usize = 0; at < bytes; at += ROW) {
    const covered = f32x4.mul(v128.load(cover + at), f32x4.splat(weight));
    v128.store(
      cover + at,
      mask ? f32x4.mul(covered, v128.load(mask + load<usize>(rig.maskOffsets + (at >> 2)))) : covered,
    );
  }
}

/** Lays `other` over `pose`, as one image is laid over another. */
export function overlay(rig: RigHeader, pose: usize, other: usize, weight: f32): void {
  const bytes = rig.liveParts * ROW;
  const factors = rig.factors;
  const cover = pose + rig.poseBytes;
  const otherCover = other + rig.poseBytes;
  for (let at: usize = 0; at < bytes; at += ROW) {
    const part = f32x4.mul(v128.load(otherCover + at), f32x4.splat(weight));
    const showing = f32x4.mul(v128.load(cover + at), f32x4.sub(f32x4.splat(1), part));
    const total = f32x4.add(part, showing);
    v128.store(cover + at, total);
    v128.store(factors + at, shareOf(part, total));
  }
  mixByFactors(rig, pose, other);
}

/** Lets the rest pose show wherever `pose` does not cover it. The result covers everything. */
export function fillWithRest(rig: RigHeader, pose: usize): void {
  const bytes = rig.liveParts * ROW;
  const factors = rig.factors;
  const cover = pose + rig.poseBytes;
  let largestGap = f32x4.splat(0);
  for (let at: usize = 0; at < bytes; at += ROW) {
    const gap = f32x4.sub(f32x4.splat(1), v128.load(cover + at));
    v128.store(factors + at, gap);
    v128.store(cover + at, f32x4.splat(1));
    largestGap = f32x4.pmax(largestGap, gap);
  }
  // Weights that sum to 1 leave a rounding error, which is not worth a pass.
  if (v128.any_true(f32x4.gt(largestGap, f32x4.splat(1e-6)))) mixByFactors(rig, pose, rig.restPose);
}
