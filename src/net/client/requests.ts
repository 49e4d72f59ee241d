import { describeValue, type Saved } from '../../index.js';
import { Allowance } from '../allowance.js';
import type { Request } from '../input.js';
import { LIMITS } from '../wire/envelope.js';
import { MOST_REQUESTS, parseData } from '../wire/inputs.js';

const NONE: readonly Request[] = [];

/** What both sides make of a request's data, which goes as JSON. */
export function toRequestData(name: string, data: unknown): Saved | undefined {
  const check = (_: string, value: unknown): unknown => {
    if (typeof value !== 'number' || Number.isFinite(value)) return value;
    throw new RangeError(`The data of "${name}" holds ${describeValue(value)}. Give finite numbers.`);
  };
  const text = JSON.stringify(data, check) ?? '';
  const { length } = new TextEncoder().encode(text);
  if (length <= LIMITS.requestBytes) return parseData(text);
  throw new RangeError(
    `The data of "${name}" is ${length} bytes of JSON. Keep it within ${LIMITS.requestBytes}.`,
  );
}

/** Requests that wait for a tick. They are let through a little slower than the server takes them, so none is refused. */
export class Requests {
  private readonly waiting: Request[] = [];
  private readonly allowance = new Allowance(0.9 * LIMITS.requestsPerSecond, LIMITS.requestsPerSecond / 4);

  /** A button that is held asks on every tick, so one that is already waiting is replaced. */
  add(request: Request): void {
    const isBehind = this.waiting.length >= MOST_REQUESTS;
    const index = isBehind ? this.waiting.findLastIndex(({ action }) => action === request.action) : -1;
    if (index >= 0) this.waiting[index] = request;
    else this.waiting.push(request);
  }

  /** Call once on each tick. */
  take(dt: number): readonly Request[] {
    let count = 0;
    this.allowance.fill(dt);
    while (count < Math.min(this.waiting.length, MOST_REQUESTS) && this.allowance.take()) count++;
    return count > 0 ? this.waiting.splice(0, count) : NONE;
  }
}
