import type { Footfall } from './feet.js';

/** Times of a left footfall, a right one, a left one and so on, through one loop and to its repeat. */
function stepStarts(footfalls: readonly Footfall[], duration: number): number[] {
  const lead = footfalls.find(({ foot }) => foot === 'left');
  if (!lead) return [0, duration / 2, duration];
  const lefts = footfalls.filter(({ limb }) => limb === lead.limb).map(({ time }) => time);
  const isBiped = footfalls.every(({ limb }) => limb < 2);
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
  private readonly starts: number[];
  readonly count: number;

  constructor(
    footfalls: readonly Footfall[],
    private readonly duration: number,
  ) {
    this.starts = stepStarts(footfalls, duration);
    this.count = this.starts.length - 1;
  }

  /** How long the step that starts at this whole phase takes, in seconds. */
  lengthOf(step: number): number {
    const index = step - Math.floor(step / this.count) * this.count;
    return this.starts[index + 1] - this.starts[index];
  }

  /** The clip's time at a phase. It goes on past the clip's end as the phase does. */
  timeAt(phase: number): number {
    const step = Math.floor(phase);
    const laps = Math.floor(step / this.count);
    return (
      laps * this.duration + this.starts[step - laps * this.count] + (phase - step) * this.lengthOf(step)
    );
  }

  /** The phase at which the clip is at its own start. */
  get startPhase(): number {
    const step = this.starts.findIndex((start) => start >= this.duration) - 1;
    return step + (this.duration - this.starts[step]) / this.lengthOf(step) - this.count;
  }
}
