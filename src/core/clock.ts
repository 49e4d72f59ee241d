import { checkNumber } from '../common/checks.js';
import { loadFields, saveFields, type SavedFields } from '../common/saved.js';

/** The most time that one frame may simulate, in seconds. The rest of a longer pause is dropped. */
const LONGEST_FRAME = 0.25;
/** In ticks. Frames that add up to a whole tick must yield it, though their sum is rounded down. */
const ROUNDING_SLACK = 1e-6;

const SAVED = { ticks: 'ticks', ticksOwed: 'ticksOwed' };

/** Turns frames of any length into whole ticks and a remainder. */
export class Clock {
  /** The length of a tick, in seconds. */
  readonly dt: number;
  /** How many have been completed. */
  ticks = 0;
  private ticksOwed = 0;
  /** The instant that the last frame showed, as `ticks` plus its alpha. */
  private presented = 0;

  constructor(readonly tickRate: number) {
    this.dt = 1 / checkNumber('The option "tickRate"', tickRate, 1, 10_000);
  }

  /** How far the present is past the last tick, from 0 to 1. */
  get alpha(): number {
    return Math.max(this.ticksOwed, 0);
  }

  /** The part of a frame that counts. A negative one counts as none, as a timer's first frame can be. */
  clamp(seconds: number): number {
    checkNumber('The time given to update(), in seconds,', seconds);
    return Math.min(Math.max(seconds, 0), Math.max(LONGEST_FRAME, this.dt));
  }

  /** Returns how many ticks fall due in a frame. */
  advance(seconds: number, timeScale: number): number {
    this.ticksOwed += this.clamp(seconds) * timeScale * this.tickRate;
    const due = Math.floor(this.ticksOwed + ROUNDING_SLACK);
    this.ticksOwed -= due;
    return due;
  }

  /** Notes that a frame shows this instant, and returns the simulated seconds since the last. */
  present(alpha: number): number {
    const last = this.presented;
    this.presented = this.ticks + alpha;
    return Math.max(this.presented - last, 0) * this.dt;
  }

  save(): SavedFields {
    return saveFields(this, SAVED);
  }

  load(saved: SavedFields): void {
    loadFields(this, SAVED, saved);
    this.presented = this.ticks + this.alpha;
  }
}
