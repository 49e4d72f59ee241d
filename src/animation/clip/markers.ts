import { checkNumber, describe } from '../../common/checks.js';

/** A moment in a clip that raises `clipEvent`. */
export interface ClipEvent {
  /** What the `clipEvent` event carries. */
  name: string;
  /** In seconds of the clip. */
  time: number;
}

/** A stretch of a clip that raises `windowStart` and `windowEnd`: when a blow can hit, or be cancelled. */
export interface ClipWindow {
  /** What the window's events carry. `cancel`, `warp` and `hands` also have a meaning to the library. */
  name: string;
  /** In seconds of the clip. */
  start: number;
  /** In seconds of the clip. */
  end: number;
}

/** One point that playback may cross. `index` is into the clip's list of that kind. */
export interface Marker {
  time: number;
  kind: 'start' | 'event' | 'footfall' | 'end';
  index: number;
}

/** Files round their times, so a time this far past the end means the end. In seconds. */
const ROUNDING = 1e-4;

/** Returns a time from `earliest` to `duration`, in seconds, and throws an error that names `what` for any other. */
export function checkClipTime(what: string, time: unknown, duration: number, earliest = 0): number {
  const isEnd = typeof time === 'number' && Math.abs(time - duration) < ROUNDING;
  return isEnd ? duration : checkNumber(what, time, earliest, duration);
}

function checkName(name: unknown): string {
  if (typeof name === 'string') return name;
  throw new TypeError(`an event or window is named ${describe(name)}. Give a string.`);
}

export function checkEvents(events: readonly ClipEvent[], duration: number): ClipEvent[] {
  return events.map(({ name, time }) => ({
    name: checkName(name),
    time: checkClipTime(`the time of event "${name}"`, time, duration),
  }));
}

export function checkWindows(windows: readonly ClipWindow[], duration: number): ClipWindow[] {
  return windows.map(({ name, start, end }) => ({
    name: checkName(name),
    start: checkClipTime(`the start of window "${name}"`, start, duration),
    end: checkClipTime(`the end of window "${name}"`, end, duration, start),
  }));
}

/** In order of time. At one time, windows open before events and close after them. */
export function listMarkers(
  events: readonly ClipEvent[],
  windows: readonly ClipWindow[],
  footfalls: readonly { time: number }[],
): Marker[] {
  return [
    ...windows.map(({ start }, index): Marker => ({ time: start, kind: 'start', index })),
    ...events.map(({ time }, index): Marker => ({ time, kind: 'event', index })),
    ...footfalls.map(({ time }, index): Marker => ({ time, kind: 'footfall', index })),
    ...windows.map(({ end }, index): Marker => ({ time: end, kind: 'end', index })),
  ].sort((a, b) => a.time - b.time);
}
