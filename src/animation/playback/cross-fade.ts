import type { SavedFade } from '../saving/saved-animator.js';
import { TIME_TOLERANCE, type Tick } from './tick.js';

export interface FadeEntry<Item> {
  item: Item;
  weight: number;
  /** At the start of the last tick, for frames between ticks. */
  lastWeight: number;
}

/**
 * Weights that always sum to 1. The current item rises in a straight line, and takes its weight from the
 * oldest of the others: however often it changes, no weight moves faster than in one fade, and few items last.
 */
export class CrossFade<Item> {
  /** Oldest first, so the current one is last. */
  readonly entries: FadeEntry<Item>[];
  /** Seconds until the current item has all the weight. */
  remaining = 0;

  constructor(first: Item) {
    this.entries = [{ item: first, weight: 1, lastWeight: 1 }];
  }

  get current(): Item {
    return this.entries[this.entries.length - 1].item;
  }

  reset(item: Item): void {
    this.entries.splice(0, Infinity, { item, weight: 1, lastWeight: 1 });
    this.remaining = 0;
  }

  weightOf(item: Item): number {
    return this.entries.find((entry) => entry.item === item)?.weight ?? 0;
  }

  fadeTo(item: Item, duration: number): void {
    const known = this.entries.findIndex((entry) => entry.item === item);
    this.entries.push(known < 0 ? { item, weight: 0, lastWeight: 0 } : this.entries.splice(known, 1)[0]);
    this.remaining = duration;
  }

  save<Key>(keyOf: (item: Item) => Key): SavedFade<Key> {
    const items = this.entries.map(({ item, weight, lastWeight }) => ({
      key: keyOf(item),
      weight,
      previousWeight: lastWeight,
    }));
    return { items, secondsLeft: this.remaining };
  }

  load<Key>({ items, secondsLeft }: SavedFade<Key>, itemOf: (key: Key) => Item): void {
    this.entries.length = 0;
    for (const { key, weight, previousWeight } of items)
      this.entries.push({ item: itemOf(key), weight, lastWeight: previousWeight });
    this.remaining = secondsLeft;
  }

  /** Tells `owner` of each item that has gone. A fade of no length is a cut: it is not interpolated. */
  advance(tick: Tick, owner: { drop(item: Item, tick: Tick): void }): void {
    const { entries } = this;
    for (let index = entries.length - 2; index >= 0; index--) {
      if (this.remaining <= 0 || entries[index].weight <= 0)
        owner.drop(entries.splice(index, 1)[0].item, tick);
    }
    const target = entries[entries.length - 1];
    if (entries.length === 1) {
      target.weight = target.lastWeight = 1;
      this.remaining = 0;
      return;
    }

    const left = this.remaining - Math.abs(tick.dt);
    const remaining = left > TIME_TOLERANCE ? left : 0;
    let owed = remaining === 0 ? Infinity : (1 - target.weight) * (1 - remaining / this.remaining);
    this.remaining = remaining;
    target.lastWeight = target.weight;
    target.weight = 1;
    for (let index = 0; index < entries.length - 1; index++) {
      const entry = entries[index];
      const given = Math.min(entry.weight, owed);
      owed -= given;
      entry.lastWeight = entry.weight;
      entry.weight -= given;
      target.weight = Math.max(0, target.weight - entry.weight);
    }
  }
}
