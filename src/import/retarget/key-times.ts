import { isKeyed } from '../../animation/clip/clip-source.js';
import type { Clip } from '../../animation/clip/clip.js';
import { subdivide } from '../../animation/clip/frame-times.js';
import type { Take } from '../clips/take.js';

// In seconds.
const WIDEST_FRAME = 1 / 29;
const NARROWEST_FRAME = 1 / 500;
/** For a clip whose keys are not known, such as one that was edited after its load. */
const USUAL_FRAME = 1 / 60;

const takes = /* @__PURE__ */ new WeakMap<Clip, Take>();

export function noteKeyTimes(clip: Clip, take: Take): void {
  if (clip.duration === take.duration) takes.set(clip, take);
}

/** The times at which to retarget a clip: its own keys, since any others would cut its corners. */
export function keyTimesOf(clip: Clip): number[] {
  const { duration } = clip;
  const take = takes.get(clip);
  if (duration === 0) return [0];
  if (!take) return subdivide([0, duration], USUAL_FRAME);
  const keys = new Set<number>();
  for (const { track } of take.channels) if (isKeyed(track)) for (const time of track.times) keys.add(time);
  const times = [0];
  for (const time of Float64Array.from(keys).sort()) {
    if (time - times[times.length - 1] > NARROWEST_FRAME && duration - time > NARROWEST_FRAME)
      times.push(time);
  }
  return subdivide([...times, duration], WIDEST_FRAME);
}
