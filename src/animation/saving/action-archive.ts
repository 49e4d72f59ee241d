import type { Action } from '../playback/action.js';

/** This many recent actions are kept even if nothing else holds them, so that a rollback finds their `onEnd` again. */
const KEPT = 32;

/**
 * The actions that a load may bring back. Serials are counted again from each load, so one serial may
 * stand for several actions, each of another timeline.
 */
export class ActionArchive {
  /** Oldest first, as is each list of `older`. */
  private readonly recent = new Set<Action>();
  private readonly older = new Map<number, WeakRef<Action>[]>();
  private untilSweep = KEPT;

  add(action: Action): void {
    this.recent.delete(action);
    this.recent.add(action);
    if (this.recent.size <= KEPT) return;
    const [oldest] = this.recent;
    this.recent.delete(oldest);
    const others = this.older.get(oldest.serial)?.filter((held) => (held.deref() ?? oldest) !== oldest);
    this.older.set(oldest.serial, [...(others ?? []), new WeakRef(oldest)]);
    if (--this.untilSweep === 0) this.sweep();
  }

  /** Newest first. */
  withSerial(serial: number): Action[] {
    const found = this.older.get(serial)?.flatMap((held) => held.deref() ?? []) ?? [];
    for (const action of this.recent) if (action.serial === serial) found.push(action);
    return found.reverse();
  }

  private sweep(): void {
    for (const [serial, list] of this.older)
      if (!list.some((held) => held.deref())) this.older.delete(serial);
    this.untilSweep = KEPT + this.older.size;
  }
}
