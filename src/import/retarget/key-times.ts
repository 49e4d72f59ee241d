import type { Clip } from '../../animation/clip/clip.js';
import { subdivide } from '../../animation/clip/frame-times.js';

// In seconds.
const WIDEST_FRAME = 1 / 29;
const NARROWEST_FRAME = 1 / 500;

/** The times at which to retarget a clip: its own frames, since any others would cut its corners. */
export function keyTimesOf({ duration, frames }: Clip): number[] {
  if (duration === 0) return [0];
  const times = [0];
  for (const time of frames.times) {
    if (time - times[times.length - 1] > NARROWEST_FRAME && duration - time > NARROWEST_FRAME)
      times.push(time);
  }
  return subdivide([...times, duration], WIDEST_FRAME);
}
