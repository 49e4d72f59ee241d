import type { Marker } from '../clip/markers.js';
import type { Playback } from './playback.js';
import { TIME_TOLERANCE, type Tick } from './tick.js';

/** Raises the events of the markers that one playback crosses, and remembers which windows it has open. */
export class MarkerCursor {
  private readonly open = new Set<number>();

  constructor(private readonly playback: Playback) {}

  isOpen(name: string): boolean {
    for (const index of this.open) if (this.playback.clip.windows[index].name === name) return true;
    return false;
  }

  save(): number[] {
    return [...this.open];
  }

  load(open: readonly number[]): void {
    this.open.clear();
    for (const index of open) this.open.add(index);
  }

  /** Crosses the markers after `from`, up to and including `to`. A lap's first stretch includes `from` too. */
  cross(tick: Tick, from: number, to: number, forward: boolean, includesFrom: boolean): void {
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

  /** Closes every open window, or with `time`, those that do not hold it. */
  close(tick: Tick, interrupted: boolean, time?: number): void {
    if (this.open.size === 0) return;
    for (const index of this.open) {
      const { start, end } = this.playback.clip.windows[index];
      if (time === undefined || time < start || time > end) this.closeWindow(tick, index, interrupted);
    }
  }

  private raise(tick: Tick, { kind, index }: Marker, forward: boolean): void {
    const { clip, influence: weight } = this.playback;
    if (kind === 'event') {
      tick.events.push({ type: 'clipEvent', name: clip.events[index].name, clip, weight });
    } else if (kind === 'footfall') {
      tick.offerFootstep(this.playback, { type: 'footstep', foot: clip.footfalls[index].foot, clip, weight });
    } else if ((kind === 'start') !== forward) {
      this.closeWindow(tick, index, false);
    } else if (!this.open.has(index)) {
      this.open.add(index);
      tick.events.push({ type: 'windowStart', name: clip.windows[index].name, clip, weight });
    }
  }

  private closeWindow(tick: Tick, index: number, interrupted: boolean): void {
    const { clip } = this.playback;
    if (!this.open.delete(index)) return;
    tick.events.push({ type: 'windowEnd', name: clip.windows[index].name, clip, interrupted });
  }
}
