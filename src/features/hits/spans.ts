import { Action, TIME_TOLERANCE, type Animator, type Playback } from '../../core/index.js';
import type { HitPlan } from './hit-shape.js';

/** The part of the last tick, from 0 to 1, for which one playback was in a window. */
export interface Span {
  playback: Playback;
  from: number;
  to: number;
  /** Whether the window opened at `from`. */
  opens: boolean;
}

const spans: Span[] = [];
let plan: HitPlan;
let tickLength = 0;

/** Notes the windows that a playback was in, as it went from clip time `start` to `end` between two shares of the tick. */
function cover(playback: Playback, start: number, end: number, first: number, last: number): void {
  const { windows } = playback.clip;
  // Backward, a window opens at its end.
  const sign = end < start ? -1 : 1;
  const [before, after] = [sign * start, sign * end];
  for (let index = 0; index < windows.length; index++) {
    const window = windows[index];
    if (window.name !== plan.window) continue;
    const opening = sign > 0 ? window.start : -window.end;
    const closing = sign > 0 ? window.end : -window.start;
    const crosses = before <= opening + TIME_TOLERANCE;
    if (after <= opening + TIME_TOLERANCE || (!crosses && before >= closing - TIME_TOLERANCE)) continue;
    const rate = after > before ? (last - first) / (after - before) : 0;
    spans.push({
      playback,
      from: first + Math.max(opening - before, 0) * rate,
      to: last - Math.max(after - closing, 0) * rate,
      opens:
        crosses || (playback instanceof Action && playback.stride !== 0 && playback.elapsed <= tickLength),
    });
  }
}

function note(playback: Playback): void {
  const { clip, time, stride } = playback;
  if (clip.windows.length === 0 || (plan.clips && !plan.clips.includes(clip.name))) return;
  const isOver = playback instanceof Action && playback.outcome !== undefined && !playback.justFinished;
  if (isOver || (playback.influence === 0 && !playback.justFinished)) return;
  const start = playback.timeAt(0);
  if (Math.abs(time - stride - start) <= TIME_TOLERANCE) return cover(playback, start, time, 0, 1);
  // It started over or turned back within the tick.
  const restart = stride > 0 ? 0 : clip.duration;
  const share = 1 - (time - restart) / stride;
  const turnsBack = Math.abs(Math.abs(restart - start) - share * Math.abs(stride)) <= TIME_TOLERANCE;
  cover(playback, start, turnsBack ? restart : clip.duration - restart, 0, share);
  cover(playback, restart, time, share, 1);
}

/** The spans of the last tick in which a shape was live, earliest first. The next call reuses the list. */
export function findSpans(animator: Animator, shape: HitPlan, dt: number): readonly Span[] {
  spans.length = 0;
  plan = shape;
  tickLength = dt * Math.abs(animator.timeScale) + TIME_TOLERANCE;
  animator.forEachPlaying(note);
  if (spans.length < 2) return spans;
  spans.sort((a, b) => a.from - b.from);
  // Blended clips whose windows overlap make one blow.
  spans.forEach((span, index) => {
    const overlaps = (other: Span, rank: number): boolean =>
      other.playback !== span.playback &&
      other.from <= span.from &&
      other.to > span.from &&
      (rank < index || !other.opens);
    span.opens &&= !spans.some(overlaps);
  });
  return spans;
}
