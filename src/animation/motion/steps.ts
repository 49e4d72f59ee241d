import type { Footfall } from './feet.js';
import type { Span } from './root-delta.js';

/** Times of a left footfall, a right one, a left one and so on, through one loop and to its repeat. */
function stepStarts(footfalls: readonly Footfall[], duration: number): number[] {
  const lead = footfalls.find(({ foot }) => foot === 'left');
  if (!lead) return [0, duration / 2, duration];
  const lefts = footfalls.filter(({ leg }) => leg === lead.leg).map(({ time }) => time);
  const isBiped = footfalls.every(({ leg }) => leg < 2);
  const rights = footfalls
    .filter(({ foot }) => foot === 'right')
    .flatMap(({ time }) => [time, time + duration]);
  const starts = lefts.flatMap((left, index) => {
    const next = lefts.at(index + 1) ?? lefts[0] + duration;
    // In a hop both feet land together, and that is no second step.
    const margin = (next - left) / 5;
    const right = isBiped ? rights.find((time) => time > left + margin && time < next - margin) : undefined;
    return [left, right ?? (left + next) / 2];
  });
  return [...starts, lefts[0] + duration];
}

/**
 * A loop, counted in steps: a left foot lands at every even phase and a right foot at every odd one.
 * Clips at the same phase have the same foot down, whatever their lengths and wherever they start.
 */
export class Steps {
  readonly count: number;
  /** How long each takes, in seconds. */
  readonly lengths: Float64Array;
  /** The phase at which the clip is at its own start. */
  readonly startPhase: number;
  private readonly starts: Float64Array;

  constructor(
    footfalls: readonly Footfall[],
    private readonly duration: number,
  ) {
    const starts = (this.starts = Float64Array.from(stepStarts(footfalls, duration)));
    this.count = starts.length - 1;
    this.lengths = starts.slice(1).map((end, step) => end - starts[step]);
    const last = starts.findIndex((start) => start >= duration) - 1;
    this.startPhase = last + (duration - starts[last]) / this.lengths[last] - this.count;
  }

  /** Which of the loop's steps starts at this whole phase. */
  indexOf(step: number): number {
    // Nearly every loop has two, and that needs no division.
    return this.count === 2 ? step & 1 : step - Math.floor(step / this.count) * this.count;
  }

  /** Turns a span of phases into the clip's times, which go on past the clip's end as the phase does. */
  toTimes(span: Span): void {
    const { count, duration, starts, lengths } = this;
    const first = Math.floor(span.from);
    const last = Math.floor(span.to);
    const firstIndex = this.indexOf(first);
    const lastIndex = this.indexOf(last);
    span.from =
      ((first - firstIndex) / count) * duration +
      starts[firstIndex] +
      (span.from - first) * lengths[firstIndex];
    span.to =
      ((last - lastIndex) / count) * duration + starts[lastIndex] + (span.to - last) * lengths[lastIndex];
  }
}
