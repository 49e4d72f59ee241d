import { TIME_TOLERANCE, type Tick } from './tick.js';

export interface FadeEntry<Item> {
  item: Item;
  weight: number;
  /** At the start of the last tick, for frames between ticks. */
  lastWeight: number;
  /** Seconds until it has faded out. */
  remaining: number;
}

/**
 * Weights that always sum to 1. Whatever is on its way out falls in a straight line to its own deadline,
 * and the current item takes the rest: however often it changes, no weight jumps and few items are left.
 */
export class CrossFade<Item> {
  readonly entries: FadeEntry<Item>[] = [];
  private target!: FadeEntry<Item>;

  constructor(first: Item) {
    this.reset(first);
  }

  get current(): Item {
    return this.target.item;
  }

  reset(item: Item): void {
    this.target = { item, weight: 1, lastWeight: 1, remaining: 0 };
    this.entries.splice(0, Infinity, this.target);
  }

  weightOf(item: Item): number {
    return this.entries.find((entry) => entry.item === item)?.weight ?? 0;
  }

  fadeTo(item: Item, duration: number): void {
    for (const entry of this.entries) {
      entry.remaining = entry === this.target ? duration : Math.min(entry.remaining, duration);
    }
    const known = this.entries.find((entry) => entry.item === item);
    this.target = known ?? { item, weight: 0, lastWeight: 0, remaining: 0 };
    if (!known) this.entries.push(this.target);
  }

  /** Tells `owner` of each item that has gone. A fade of no length is a cut: it is not interpolated. */
  advance(tick: Tick, owner: { drop(item: Item, tick: Tick): void }): void {
    const { entries, target } = this;
    const dt = Math.abs(tick.dt);
    target.weight = target.lastWeight = 1;
    for (let index = entries.length - 1; index >= 0; index--) {
      const entry = entries[index];
      if (entry === target) continue;
      if (entry.remaining <= 0 || entry.weight <= 0) {
        entries.splice(index, 1);
        owner.drop(entry.item, tick);
        continue;
      }
      const remaining = entry.remaining - dt > TIME_TOLERANCE ? entry.remaining - dt : 0;
      entry.lastWeight = entry.weight;
      entry.weight *= remaining / entry.remaining;
      entry.remaining = remaining;
      target.lastWeight = Math.max(0, target.lastWeight - entry.lastWeight);
      target.weight = Math.max(0, target.weight - entry.weight);
    }
  }
}
