import type { Wanderer } from './wanderer.js';

export const DT = 1 / 60;

/** What the page asks of each way of making a crowd. */
export interface Crowd {
  readonly count: number;
  add(wanderer: Wanderer): void;
  removeLast(): void;
  /** Steers, moves and collides everyone, for `DT`. */
  tick(): void;
  /** Places and poses everyone, at `alpha` of the way through the last tick. */
  present(alpha: number, seconds: number): void;
}
