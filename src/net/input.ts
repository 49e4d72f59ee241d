import { Vector3, type Vector3Like } from 'three';
import { isFiniteVector, type Control, type Saved } from '../index.js';

/** An action that a client asks for, by its place among the server's. */
export interface Request {
  readonly action: number;
  readonly data: Saved | undefined;
}

/** All that a player does on one tick. Both sides obey these same rounded numbers, which keeps prediction exact. */
export interface Input {
  readonly buttons: number;
  /** In steps of 1 / `PER_UNIT`. */
  readonly move: readonly number[];
  readonly face: readonly number[] | null;
  readonly requests: readonly Request[];
  /** Of the client's character just before this input, on the ticks that are checked. */
  digest: number | undefined;
}

/** `dash` is there once `surefoot/traversal` is. */
type AnyControl = Control & { dash?: boolean };

export const PER_UNIT = 1024;
const [JUMP, DASH, CROUCH, JUMP_HELD, JUMP_RELEASED] = [1, 2, 4, 8, 16];

export const NO_INPUT: Input = { buttons: 0, move: [0, 0, 0], face: null, requests: [], digest: undefined };

const vector = /* @__PURE__ */ new Vector3();

const toSteps = ({ x, y, z }: Vector3Like): number[] =>
  [x, y, z].map((part) => Math.round(part * PER_UNIT) + 0);

/** The buttons that a tick consumes. */
export const pressesOf = ({ jump, dash }: AnyControl): number => (jump ? JUMP : 0) | (dash ? DASH : 0);

export function readControl(control: AnyControl, presses: number, requests: readonly Request[]): Input {
  const { move, face, crouch, jumpHeld } = control;
  const held = jumpHeld === undefined ? 0 : jumpHeld ? JUMP_HELD : JUMP_RELEASED;
  const faces = isFiniteVector(face) && vector.copy(face).lengthSq() > 0;
  return {
    buttons: presses | pressesOf(control) | (crouch ? CROUCH : 0) | held,
    face: faces ? toSteps(vector.normalize()) : null,
    move: isFiniteVector(move) ? toSteps(vector.copy(move).clampLength(0, 1)) : NO_INPUT.move,
    requests,
    digest: undefined,
  };
}

/** `face` is the vector to use for that, since the one in `control` may be the user's own. */
export function writeStick(control: Control, input: Input, face: Vector3): void {
  control.move.fromArray(input.move).divideScalar(PER_UNIT).clampLength(0, 1);
  control.face = input.face && face.fromArray(input.face).divideScalar(PER_UNIT);
}

export function writeControl(control: AnyControl, input: Input, face: Vector3): void {
  const { buttons } = input;
  writeStick(control, input, face);
  control.jump = (buttons & JUMP) !== 0;
  if (buttons & DASH || control.dash) control.dash = (buttons & DASH) !== 0;
  control.crouch = (buttons & CROUCH) !== 0;
  control.jumpHeld = buttons & JUMP_HELD ? true : buttons & JUMP_RELEASED ? false : undefined;
}

/** The stick and the buttons that are held, with nothing pressed or asked for a second time. */
export function stillHeld({ buttons, move, face }: Input): Input {
  return { ...NO_INPUT, buttons: buttons & ~(JUMP | DASH), move, face };
}

/** Whether a tick of `input` would only go on with what `last` began. */
export function isRepeat(input: Input, last: Input): boolean {
  const isNear = (a: readonly number[], b: readonly number[]): boolean =>
    a.every((part, axis) => Math.abs(part - b[axis]) < PER_UNIT / 16);
  return (
    input.buttons === stillHeld(last).buttons &&
    input.requests.length === 0 &&
    isNear(input.move, last.move) &&
    !input.face === !last.face
  );
}
