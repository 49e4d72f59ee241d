import type { Marker } from '../clip/markers.js';
import { Span } from '../motion/root-delta.js';
import { findWindow } from '../saving/identity.js';
import type { SavedWindow } from '../saving/saved-animator.js';
import type { Playback } from './playback.js';
import { TIME_TOLERANCE, type Tick } from './tick.js';

/** What a playback covers of one lap in one tick. */
export class Stretch extends Span {
  forward = true;
  /** It is a lap's first, so markers at `from` count too. */
  includesFrom = false;
}

const NONE_OPEN: number[] = [];

/** Raises the events of the markers that one playback crosses, and remembers which windows it has open. */
export class MarkerCursor {
  /** The first `openCount` are open, oldest first. */
  private readonly open: number[];
  openCount = 0;

  constructor(private readonly playback: Playback) {
    const { windows } = playback.clip;
    this.open = windows.length > 0 ? windows.map(() => 0) : NONE_OPEN;
  }

  isOpen(name: string): boolean {
    const { windows } = this.playback.clip;
    for (let rank = 0; rank < this.openCount; rank++) if (windows[this.open[rank]].name === name) return true;
    return false;
  }

  save(): SavedWindow[] {
    return this.open.slice(0, this.openCount).map((index) => ({ ...this.playback.clip.windows[index] }));
  }

  load(saved: readonly SavedWindow[]): void {
    this.openCount = 0;
    for (const window of saved) {
      const index = findWindow(this.playback.clip.windows, window, this.open.slice(0, this.openCount));
      if (index >= 0) this.open[this.openCount++] = index;
    }
  }

  /** Crosses the markers after `from`, up to and including `to`. */
  cross(tick: Tick, { from, to, forward, includesFrom }: Stretch): void {
    const { markers } = this.playback.clip;
    for (let index = 0; index < markers.length; index++) {
      const marker = markers[forward ? index : markers.length - 1 - index];
      // A marker on a tick's boundary belongs to the tick that ends there, whichever way the sum was rounded.
      const time = forward ? marker.time - TIME_TOLERANCE : marker.time + TIME_TOLERANCE;
      const isReached = forward ? time <= to : time >= to;
      const isAhead = forward ? time > from : time < from;
      const isAtStart = includesFrom && Math.abs(marker.time - from) <= TIME_TOLERANCE;
      if (isReached && (isAhead || isAtStart)) this.raise(tick, marker, forward);
    }
  }

  close(tick: Tick, interrupted: boolean): void {
    while (this.openCount > 0) this.closeWindow(tick, 0, interrupted);
  }

  /** Closes the windows that the playback has jumped out of. */
  closeLeft(tick: Tick): void {
    const { clip, time } = this.playback;
    for (let rank = 0; rank < this.openCount; rank++) {
      const { start, end } = clip.windows[this.open[rank]];
      if (time < start || time > end) this.closeWindow(tick, rank--, true);
    }
  }

  private raise(tick: Tick, { kind, index }: Marker, forward: boolean): void {
    const { playback } = this;
    const { clip } = playback;
    const { audience, events } = tick;
    if (kind === 'event') {
      if (!audience.clipEvent) return;
      events.push({ type: 'clipEvent', name: clip.events[index].name, clip, weight: playback.influence });
    } else if (kind === 'footfall') {
      if (!audience.footstep) return;
      const { foot } = clip.footfalls[index];
      tick.offerFootstep(playback, { type: 'footstep', foot, clip, weight: playback.influence });
    } else {
      this.setOpen(tick, index, (kind === 'start') === forward);
    }
  }

  private setOpen(tick: Tick, index: number, opens: boolean): void {
    const rank = this.open.indexOf(index);
    if (opens === (rank >= 0 && rank < this.openCount)) return;
    if (!opens) return this.closeWindow(tick, rank, false);
    this.open[this.openCount++] = index;
    if (!tick.audience.windowStart) return;
    const { clip, influence: weight } = this.playback;
    tick.events.push({ type: 'windowStart', name: clip.windows[index].name, clip, weight });
  }

  private closeWindow(tick: Tick, rank: number, interrupted: boolean): void {
    const { clip } = this.playback;
    const { name } = clip.windows[this.open[rank]];
    this.open.copyWithin(rank, rank + 1, this.openCount--);
    if (tick.audience.windowEnd) tick.events.push({ type: 'windowEnd', name, clip, interrupted });
  }
}
