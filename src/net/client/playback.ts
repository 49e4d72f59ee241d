// In seconds.
/** The least lead is remembered for between one and two of the first. A large one is judged over the second. */
const [WINDOW, SHORT_WINDOW] = [4, 0.4];
/** However uneven the link has been, it keeps no more than this in hand. */
const MOST_IN_HAND = 0.2;
/** If it is this far behind, as after a hidden tab, it leaps. */
const LEAP = 1;
/** How much slower or faster than the clock it plays, to change its delay. */
const [SLOWER, FASTER, HURRIED] = [0.1, 0.03, 0.25];

/** The least of a number over the last one or two windows. */
class Least {
  private values = [Infinity, Infinity];
  private age = 0;

  constructor(private readonly window: number) {}

  note(value: number, dt: number): number {
    if ((this.age += dt) >= this.window) [this.values, this.age] = [[this.values[1], Infinity], 0];
    this.values[1] = Math.min(this.values[1], value);
    return Math.min(...this.values);
  }

  lower(amount: number): void {
    this.values = this.values.map((value) => value - amount);
  }
}

/**
 * Chooses the instant at which other entities are shown. It stays just far enough behind the newest update that one
 * more lost update would not empty the buffer. It never runs backward, or past what is known.
 */
export class Playback {
  /** In the server's ticks. */
  time = 0;
  newest = 0;
  private least = new Least(WINDOW);
  private leastOfLate = new Least(SHORT_WINDOW);
  private hasBegun = false;
  /** Seconds for which it has run since it began or leapt. */
  private age = 0;

  constructor(
    private readonly dt: number,
    /** Ticks between updates. */
    private readonly interval: number,
  ) {}

  /** Moves on by one tick. Returns whether it leapt. */
  advance(): boolean {
    const { dt, interval } = this;
    if (this.newest === 0) return false;
    const lead = this.newest - this.time;
    if (!this.hasBegun || (lead - 3 * interval) * dt > LEAP) return this.leap();
    this.age += dt;
    const margin = interval + 1;
    const spare = this.least.note(lead, dt) - margin;
    const spareOfLate = this.leastOfLate.note(lead, dt) - margin;
    let rate = 1;
    if (lead < margin) rate -= SLOWER;
    else if (spareOfLate * dt > MOST_IN_HAND) rate += HURRIED;
    else if (spare > 2 && this.age > WINDOW) rate += FASTER;
    this.least.lower(rate - 1);
    this.leastOfLate.lower(rate - 1);
    this.time += Math.min(rate, lead);
    return false;
  }

  private leap(): boolean {
    const { hasBegun } = this;
    this.time = this.newest - 3 * this.interval;
    this.least = new Least(WINDOW);
    this.leastOfLate = new Least(SHORT_WINDOW);
    this.hasBegun = true;
    this.age = 0;
    return hasBegun;
  }
}
