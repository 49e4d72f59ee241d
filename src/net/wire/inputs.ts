// A client's message: what it has heard, and its inputs that the server may not have, oldest first.
import type { Saved } from '../../index.js';
import { NO_INPUT, PER_UNIT, type Input, type Request } from '../input.js';
import type { Reader, Writer } from './bytes.js';
import { LIMITS } from './envelope.js';

export interface InputMessage {
  /** The tick of the newest update that it has, or 0. */
  heard: number;
  /** The number of the newest correction that it has, or 0. */
  correction: number;
  /** It has a character, and no state to predict that from. */
  needsState: boolean;
  /** The server's tick that it showed as it made the last of `inputs`. */
  shown: number;
  /** The sequence number of the first of `inputs`. They are counted from 1. */
  first: number;
  inputs: readonly Input[];
}

/** The most inputs in a message, and requests in an input. */
export const [MOST_INPUTS, MOST_REQUESTS] = [32, 2];
const PARTS_OF_TICK = 4;
/** What follows an input's first byte. The rest is as in the input before. */
const [BUTTONS, MOVE, MOVE_UP, FACE, FACE_UP, DIGEST, REQUESTS] = [1, 2, 4, 8, 16, 32, 64];
const NO_FACE = [0, 0, 0];

function vectorFlags(vector: readonly number[], last: readonly number[], level: number, up: number): number {
  return (vector[0] !== last[0] || vector[2] !== last[2] ? level : 0) | (vector[1] !== last[1] ? up : 0);
}

function writeVector(
  out: Writer,
  vector: readonly number[],
  last: readonly number[],
  level: number,
  up: number,
): void {
  if (level) out.whole(vector[0] - last[0]).whole(vector[2] - last[2]);
  if (up) out.whole(vector[1] - last[1]);
}

function writeInput(out: Writer, { buttons, move, face, digest, requests }: Input, last: Input): void {
  const flags =
    (buttons !== last.buttons ? BUTTONS : 0) |
    vectorFlags(move, last.move, MOVE, MOVE_UP) |
    vectorFlags(face ?? NO_FACE, last.face ?? NO_FACE, FACE, FACE_UP) |
    (digest !== undefined ? DIGEST : 0) |
    (requests.length > 0 ? REQUESTS : 0);
  out.byte(flags);
  if (flags & BUTTONS) out.byte(buttons);
  writeVector(out, move, last.move, flags & MOVE, flags & MOVE_UP);
  writeVector(out, face ?? NO_FACE, last.face ?? NO_FACE, flags & FACE, flags & FACE_UP);
  if (digest !== undefined) out.byte(digest & 255).byte(digest >> 8);
  if (flags & REQUESTS) out.count(requests.length);
  for (const { action, data } of requests)
    out.count(action).text(data === undefined ? '' : JSON.stringify(data));
}

export function writeInputs(out: Writer, message: InputMessage): Writer {
  const { heard, correction, needsState, shown, first, inputs } = message;
  out.count(heard).count(2 * correction + Number(needsState));
  out
    .whole(Math.round((heard - shown) * PARTS_OF_TICK))
    .count(first)
    .count(inputs.length);
  inputs.forEach((input, index) => writeInput(out, input, inputs[index - 1] ?? NO_INPUT));
  return out;
}

function readVector(input: Reader, last: readonly number[], level: number, up: number): number[] {
  const vector = [...last];
  if (level) for (const axis of [0, 2]) vector[axis] += input.whole();
  if (up) vector[1] += input.whole();
  if (vector.some((part) => Math.abs(part) > PER_UNIT)) throw new RangeError('A stick is past its end.');
  return vector;
}

/** JSON has no NaN, but reads 1e999 as Infinity. A member called `__proto__` would bite a handler that copies it. */
export function parseData(text: string): Saved | undefined {
  const check = (name: string, value: unknown): unknown => {
    if (name !== '__proto__' && (typeof value !== 'number' || Number.isFinite(value))) return value;
    throw new RangeError('A request holds what is not plain data.');
  };
  return text === '' ? undefined : (JSON.parse(text, check) as Saved);
}

function readInput(input: Reader, last: Input, actions: number): Input {
  const flags = input.byte();
  const buttons = flags & BUTTONS ? input.byte() : last.buttons;
  const move = readVector(input, last.move, flags & MOVE, flags & MOVE_UP);
  const face = readVector(input, last.face ?? NO_FACE, flags & FACE, flags & FACE_UP);
  const digest = flags & DIGEST ? input.byte() | (input.byte() << 8) : undefined;
  const readRequest = (): Request => ({
    action: input.count(actions - 1),
    data: parseData(input.text(LIMITS.requestBytes)),
  });
  const requests = Array.from({ length: flags & REQUESTS ? input.count(MOST_REQUESTS) : 0 }, readRequest);
  return { buttons, move, face: face.some((part) => part !== 0) ? face : null, digest, requests };
}

/** It throws for anything that an honest client would not send. `actions` is how many the server has. */
export function readInputs(input: Reader, actions: number): InputMessage {
  const heard = input.count();
  const correction = input.count();
  const shown = heard - input.whole() / PARTS_OF_TICK;
  const first = input.count(2 ** 40);
  const inputs: Input[] = [];
  for (let left = input.count(MOST_INPUTS); left > 0; left--)
    inputs.push(readInput(input, inputs.at(-1) ?? NO_INPUT, actions));
  if (!input.isAtEnd) throw new RangeError('A message goes on past its end.');
  return {
    heard,
    correction: Math.floor(correction / 2),
    needsState: correction % 2 === 1,
    shown,
    first,
    inputs,
  };
}
