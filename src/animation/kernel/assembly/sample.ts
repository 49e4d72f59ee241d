import { cubic, mixRotations, mixRow } from './interpolate';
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

function copyRotations(from: usize, out: usize): void {
  v128.store(out, v128.load(from));
  v128.store(out, v128.load(from, ROW), ROW);
  v128.store(out, v128.load(from, 2 * ROW), 2 * ROW);
  v128.store(out, v128.load(from, 3 * ROW), 3 * ROW);
}

/**
 * A slerp by t weighs its far end by sin(tθ) / sin θ, and its near end by the same of 1 − t. As a series in the
 * gap, 1 − cos θ, that starts with t, and each term is the one before times gap × (n² − t²) / (2n² + n).
 */
function nextTerm(term: v128, tSquared: v128, nSquared: f32, scale: f32): v128 {
  return f32x4.mul(term, f32x4.mul(f32x4.sub(f32x4.splat(nSquared), tSquared), f32x4.splat(scale)));
}

/** The last term is raised to stand in for the rest. Frames are so close that the error is then 2e-7. */
const FOR_THE_REST: f32 = 1.04;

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
  const one = f32x4.splat(1);
  const far = f32x4.splat(f32(share));
  const near = f32x4.sub(one, far);
  const ends = v128.shuffle<f32>(near, far, 0, 4, 0, 4);
  const squares = f32x4.mul(ends, ends);
  const first = nextTerm(ends, squares, 1, 1.0 / 3);
  const second = nextTerm(first, squares, 4, 1.0 / 10);
  const third = nextTerm(second, squares, 9, FOR_THE_REST / 21);
  const near1 = v128.shuffle<f32>(first, first, 0, 0, 0, 0);
  const near2 = v128.shuffle<f32>(second, second, 0, 0, 0, 0);
  const near3 = v128.shuffle<f32>(third, third, 0, 0, 0, 0);
  const far1 = v128.shuffle<f32>(first, first, 1, 1, 1, 1);
  const far2 = v128.shuffle<f32>(second, second, 1, 1, 1, 1);
  const far3 = v128.shuffle<f32>(third, third, 1, 1, 1, 1);

  const frameBytes = clip.frameBytes;
  const constants = clip.constants;
  let changing = clip.offsets;
  let live = rig.liveOffsets;
  let cover = out + rig.poseBytes;
  for (const end = live + rig.liveRotations * 4; live < end; live += 4, cover += ROW) {
    const at = load<usize>(live);
    v128.store(cover, one);
    if (at != load<usize>(changing)) {
      copyRotations(constants + at, out + at);
      continue;
    }
    const gap = v128.load(key, 4 * ROW);
    const kept = cubic(gap, near, near1, near2, near3);
    const taken = cubic(gap, far, far1, far2, far3);
    mixRotations(key, kept, key + frameBytes, taken, out + at);
    key += 5 * ROW;
    changing += 4;
  }
  for (const end = rig.liveOffsets + rig.liveParts * 4; live < end; live += 4, cover += ROW) {
    const at = load<usize>(live);
    v128.store(cover, one);
    if (at != load<usize>(changing)) {
      v128.store(out + at, v128.load(constants + at));
      continue;
    }
    mixRow(key, near, key + frameBytes, far, out + at);
    key += ROW;
    changing += 4;
  }
}
