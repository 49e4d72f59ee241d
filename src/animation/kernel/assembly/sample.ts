import { cubic, mixRotations, mixRow } from './interpolate';
import { ClipHeader, RigHeader, ROW } from './layout';

function timeOf(clip: ClipHeader, frame: usize): f64 {
  return load<f64>(clip.times + frame * 8);
}

/** The frame that opens the span holding `time`, which is within the clip. The clip has two frames or more. */
function findFrame(clip: ClipHeader, time: f64): usize {
  let high = clip.frameCount - 1;
  // A bucket seldom holds more than one frame's start, and adding a comparison leaves no branch to guess wrong.
  let low = load<usize>(clip.buckets + i32(time * clip.bucketsPerSecond) * 4);
  low = min(low + usize(timeOf(clip, low + 1) <= time), high - 1);
  if (time < timeOf(clip, low + 1)) return low;
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    if (timeOf(clip, middle) <= time) low = middle;
    else high = middle;
  }
  return low;
}

/** Lists the rig's live parts that the clip holds still. Clips that came after it may have added to them. */
function listStillParts(rig: RigHeader, clip: ClipHeader): void {
  let changing = clip.offsets;
  let count: usize = 0;
  for (let part: usize = 0; part < rig.liveParts; part++) {
    const at = load<usize>(rig.liveOffsets + part * 4);
    if (at == load<usize>(changing)) changing += 4;
    else store<usize>(clip.stillOffsets + count++ * 4, at);
  }
  clip.listedParts = rig.liveParts;
}

function copyStillParts(rig: RigHeader, clip: ClipHeader, out: usize): void {
  if (clip.listedParts != rig.liveParts) listStillParts(rig, clip);
  const constants = clip.constants;
  let still = clip.stillOffsets;
  const end = still + (rig.liveParts - clip.changingParts) * 4;
  for (const last = still + (rig.liveRotations - clip.changingRotations) * 4; still < last; still += 4) {
    const at = load<usize>(still);
    const from = constants + at;
    const to = out + at;
    v128.store(to, v128.load(from));
    v128.store(to, v128.load(from, ROW), ROW);
    v128.store(to, v128.load(from, 2 * ROW), 2 * ROW);
    v128.store(to, v128.load(from, 3 * ROW), 3 * ROW);
  }
  for (; still < end; still += 4) {
    const at = load<usize>(still);
    v128.store(out + at, v128.load(constants + at));
  }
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

/** Writes the clip's changing rotations, `share` of the way from the frame at `key` to the next. */
function slerpFrames(clip: ClipHeader, key: usize, share: f32, out: usize): void {
  const far = f32x4.splat(share);
  const near = f32x4.splat(1 - share);
  // Both series are worked out side by side, and then spread over the lanes.
  const ends = v128.shuffle<f32>(near, far, 0, 4, 1, 5);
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
  let changing = clip.offsets;
  const end = changing + clip.changingRotations * 4;
  // With a branch before the body, V8 moves the work above into the loop.
  do {
    const gap = v128.load(key, 4 * ROW);
    const kept = cubic(gap, near, near1, near2, near3);
    const taken = cubic(gap, far, far1, far2, far3);
    mixRotations(key, kept, key + frameBytes, taken, out + load<usize>(changing));
    key += 5 * ROW;
    changing += 4;
  } while (changing < end);
}

/**
 * Writes the live parts of the clip's pose at `time`, which is clamped to the clip. The other parts of `out`
 * are left as they are, which should be at rest.
 */
export function sample(rig: RigHeader, clip: ClipHeader, time: f64, out: usize): void {
  if (clip.frameCount == 1) return copyStillParts(rig, clip, out);
  const duration = timeOf(clip, clip.frameCount - 1);
  const clamped = time > 0 ? (time < duration ? time : duration) : 0;
  const frame = findFrame(clip, clamped);
  const share = f32(clamped - timeOf(clip, frame)) / f32(timeOf(clip, frame + 1) - timeOf(clip, frame));
  // This keeps the processor busy while it divides.
  copyStillParts(rig, clip, out);

  const frameBytes = clip.frameBytes;
  let key = clip.frames + frame * frameBytes;
  if (clip.changingRotations > 0) slerpFrames(clip, key, share, out);
  key += clip.changingRotations * 5 * ROW;
  const end = clip.offsets + clip.changingParts * 4;
  for (let changing = clip.offsets + clip.changingRotations * 4; changing < end; changing += 4, key += ROW)
    mixRow(key, f32x4.splat(1 - share), key + frameBytes, f32x4.splat(share), out + load<usize>(changing));
}
