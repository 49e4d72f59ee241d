import type { FieldNames } from '../../core/index.js';

/** Of its patience: the most extra time that it gets to make up a setback. */
const LONGEST_DETOUR = 10;

/** Tells a character that is getting nearer from one that is stuck. */
export class Progress {
  static readonly SAVED: FieldNames = ['best', 'setback', 'waited'];
  /** The least that it has had left to go, in metres, or −1 before the first tick. */
  best = -1;
  /** How much farther than that it has been since, in metres. */
  setback = 0;
  /** Seconds since it last got nearer. */
  waited = 0;

  reset(): void {
    this.best = -1;
    this.setback = this.waited = 0;
  }

  /** Notes how far is `left`. A gain of less than `step` does not count. Both are in metres. */
  update(left: number, step: number, dt: number): void {
    if (this.best < 0 || left < this.best - step) {
      this.reset();
      this.best = left;
    }
    this.setback = Math.max(this.setback, left - this.best);
    this.waited += dt;
  }

  /** One that was thrown back has the time to return at half its speed. */
  isStuck(patience: number, speed: number): boolean {
    return this.waited > patience + Math.min((2 * this.setback) / (speed || 1), LONGEST_DETOUR * patience);
  }
}
