import { cosines, lerpRow, mixRotations } from './interpolate';
import { RigHeader, ROW } from './layout';
import { areAlike, Slerp, SLERP, weighEvenly, weighSlerps } from './slerps';

function applySlerps(start: usize, end: usize, pose: usize, other: usize): void {
  for (let next = start; next < end; next += SLERP) {
    const slerp = changetype<Slerp>(next);
    const own = pose + slerp.at;
    mixRotations(own, slerp.kept, other + slerp.at, slerp.taken, own);
  }
}

/** Moves each live part of `pose` toward `other` by its row of `factors`. */
function mixByFactors(rig: RigHeader, pose: usize, other: usize, factors: usize): void {
  const slerps = rig.scratch;
  let end = slerps;
  let live = rig.liveOffsets;
  for (const last = live + rig.liveRotations * 4; live < last; live += 4, factors += ROW) {
    const factor = v128.load(factors);
    if (!v128.any_true(factor)) continue;
    const at = load<usize>(live);
    const cosine = cosines(pose + at, other + at);
    if (areAlike(cosine)) {
      mixRotations(pose + at, f32x4.sub(f32x4.splat(1), factor), other + at, factor, pose + at);
      continue;
    }
    const slerp = changetype<Slerp>(end);
    slerp.cosine = cosine;
    slerp.factor = factor;
    slerp.at = at;
    end += SLERP;
  }
  weighSlerps(slerps, end);
  for (const last = rig.liveOffsets + rig.liveParts * 4; live < last; live += 4, factors += ROW) {
    const at = load<usize>(live);
    lerpRow(pose + at, other + at, v128.load(factors), pose + at);
  }
  applySlerps(slerps, end, pose, other);
}

/** Moves all of `pose` toward `other`. It is what blends and overlays come to when both cover everything. */
export function mixEvenly(rig: RigHeader, pose: usize, other: usize, share: f32): void {
  const factor = f32x4.splat(share);
  const slerps = rig.scratch;
  let end = slerps;
  let live = rig.liveOffsets;
  for (const last = live + rig.liveRotations * 4; live < last; live += 4) {
    const at = load<usize>(live);
    const cosine = cosines(pose + at, other + at);
    if (areAlike(cosine)) {
      mixRotations(pose + at, f32x4.splat(1 - share), other + at, factor, pose + at);
      continue;
    }
    const slerp = changetype<Slerp>(end);
    slerp.cosine = cosine;
    slerp.at = at;
    end += SLERP;
  }
  weighEvenly(slerps, end, factor);
  for (const last = rig.liveOffsets + rig.liveParts * 4; live < last; live += 4) {
    const at = load<usize>(live);
    lerpRow(pose + at, other + at, factor, pose + at);
  }
  applySlerps(slerps, end, pose, other);
}

/** Sets the cover to a weight, times a mask unless that is 0. */
export function setCover(rig: RigHeader, pose: usize, weight: f32, mask: usize): void {
  const weights = f32x4.splat(weight);
  let cover = pose + rig.poseBytes;
  const end = cover + rig.liveParts * ROW;
  if (!mask) for (; cover < end; cover += ROW) v128.store(cover, weights);
  for (let offset = rig.maskOffsets; cover < end; cover += ROW, offset += 4)
    v128.store(cover, f32x4.mul(weights, v128.load(mask + load<usize>(offset))));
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
  mixByFactors(rig, pose, other, factors);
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
  mixByFactors(rig, pose, other, factors);
}

/** The same, where `pose` covers everything. It uses up the cover of `other`. */
export function overlayOnSolid(rig: RigHeader, pose: usize, other: usize, weight: f32): void {
  if (weight < 1) thin(rig, other, weight, 0);
  mixByFactors(rig, pose, other, other + rig.poseBytes);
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
    largestGap = f32x4.pmax(largestGap, gap);
  }
  // Weights that sum to 1 leave a rounding error, which is not worth a pass.
  if (v128.any_true(f32x4.gt(largestGap, f32x4.splat(1e-6)))) mixByFactors(rig, pose, rig.restPose, factors);
}
