import { cubicBend, lerpRow, linearBend, quadraticBend, slerpBent } from './interpolate';
import { ClipHeader, RigHeader, ROW } from './layout';

function timeOf(clip: ClipHeader, frame: usize): f64 {
  return load<f64>(clip.times + frame * 8);
}

/** The frame that opens the span holding `time`. The clip has two frames or more. */
function findFrame(clip: ClipHeader, time: f64): usize {
  let low: usize = 0;
  let high = clip.frameCount - 1;
  // Most clips are keyed evenly, so the proportional guess is right.
  const guess = min(usize((time / timeOf(clip, high)) * f64(high)), high - 1);
  if (timeOf(clip, guess) <= time && time < timeOf(clip, guess + 1)) return guess;
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    if (timeOf(clip, middle) <= time) low = middle;
    else high = middle;
  }
  return low;
}

function copyRows(from: usize, out: usize, rows: usize): void {
  v128.store(out, v128.load(from));
  if (rows == 1) return;
  v128.store(out, v128.load(from, ROW), ROW);
  v128.store(out, v128.load(from, 2 * ROW), 2 * ROW);
  v128.store(out, v128.load(from, 3 * ROW), 3 * ROW);
}

/** Writes a pose that covers nothing. */
export function clear(rig: RigHeader, out: usize): void {
  memory.copy(out, rig.restPose, rig.poseBytes);
  memory.fill(out + rig.poseBytes, 0, rig.liveParts * ROW);
}

/**
 * Writes the live parts of the clip's pose at `time`, which is clamped to the clip, and has them cover
 * everything. The other parts of `out` are left as they are, which should be at rest.
 */
export function sample(rig: RigHeader, clip: ClipHeader, time: f64, out: usize): void {
  let key = clip.frames;
  let share: f64 = 0;
  if (clip.frameCount > 1) {
    const clamped = max(0, min(time, timeOf(clip, clip.frameCount - 1)));
    const frame = findFrame(clip, clamped);
    key += frame * clip.frameBytes;
    share = (clamped - timeOf(clip, frame)) / (timeOf(clip, frame + 1) - timeOf(clip, frame));
  }
  const factor = f32x4.splat(f32(share));
  const linear = linearBend(factor);
  const quadratic = quadraticBend(factor);
  const cubic = cubicBend(factor);
  const one = f32x4.splat(1);

  const frameBytes = clip.frameBytes;
  const constants = clip.constants;
  let changing = clip.offsets;
  let live = rig.liveOffsets;
  let cover = out + rig.poseBytes;
  for (const end = live + rig.liveRotations * 4; live < end; live += 4, cover += ROW) {
    const at = load<usize>(live);
    v128.store(cover, one);
    if (at != load<usize>(changing)) {
      inline.always(copyRows(constants + at, out + at, 4));
      continue;
    }
    inline.always(slerpBent(key, key + frameBytes, factor, linear, quadratic, cubic, one, out + at));
    key += 4 * ROW;
    changing += 4;
  }
  for (const end = rig.liveOffsets + rig.liveParts * 4; live < end; live += 4, cover += ROW) {
    const at = load<usize>(live);
    v128.store(cover, one);
    if (at != load<usize>(changing)) {
      inline.always(copyRows(constants + at, out + at, 1));
      continue;
    }
    lerpRow(key, key + frameBytes, factor, out + at);
    key += ROW;
    changing += 4;
  }
}
