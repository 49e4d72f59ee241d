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

function setCover(rig: RigHeader, pose: usize, value: f32): void {
  const row = f32x4.splat(value);
  const end = pose + rig.poseBytes + rig.liveParts * ROW;
  for (let cover = pose + rig.poseBytes; cover < end; cover += ROW) v128.store(cover, row);
}

/** Writes a pose that covers nothing. */
export function clear(rig: RigHeader, out: usize): void {
  memory.copy(out, rig.restPose, rig.poseBytes);
  setCover(rig, out, 0);
}

/** Writes the clip's pose at `time`, which is clamped to the clip, and has it cover everything. */
export function sample(rig: RigHeader, clip: ClipHeader, time: f64, out: usize): void {
  memory.copy(out, clip.constants, rig.poseBytes);
  setCover(rig, out, 1);
  if (clip.frameCount < 2) return;

  const clamped = max(0, min(time, timeOf(clip, clip.frameCount - 1)));
  const frame = findFrame(clip, clamped);
  const start = timeOf(clip, frame);
  const factor = f32x4.splat(f32((clamped - start) / (timeOf(clip, frame + 1) - start)));
  const frameBytes = (clip.rotationCount * 4 + clip.rowCount) * ROW;

  const linear = linearBend(factor);
  const quadratic = quadraticBend(factor);
  const cubic = cubicBend(factor);
  const one = f32x4.splat(1);

  let key = clip.frames + frame * frameBytes;
  let offset = clip.offsets;
  for (let left = clip.rotationCount; left > 0; left--, key += 4 * ROW, offset += 4) {
    inline.always(
      slerpBent(key, key + frameBytes, factor, linear, quadratic, cubic, one, out + load<usize>(offset)),
    );
  }
  for (let left = clip.rowCount; left > 0; left--, key += ROW, offset += 4) {
    lerpRow(key, key + frameBytes, factor, out + load<usize>(offset));
  }
}
