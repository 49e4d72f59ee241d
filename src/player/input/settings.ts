import { between, createSettings, oneOf, type Rules } from '../settings.js';

/** Each can change at run time. Assigning a bad value throws and keeps the old one. */
export interface InputSettings {
  /** The `Gamepad.index` to read, true for every pad with the standard mapping, or false for none. Default true. */
  gamepad: number | boolean;
  /** The share of a stick's tilt, in any direction, that counts as none. Default 0.15. */
  deadZone: number;
  /** Whether a click captures the mouse, so that it looks with no button down. Default false, but true for `firstPerson`. */
  pointerLock: boolean;
  /** Radians turned for each pixel that the mouse or a finger moves. Default 0.005. */
  dragSensitivity: number;
  /** Radians turned in a second with a look action at full tilt. Default 3. */
  lookSpeed: number;
  /** Whether pushing up looks down. Default false. */
  invertY: boolean;
}

const FLAG = /* @__PURE__ */ oneOf(true, false);
const RULES: Rules<InputSettings> = {
  gamepad: {
    accepts: (value) => typeof value === 'boolean' || (Number.isInteger(value) && (value as number) >= 0),
    wanted: 'the index of a gamepad, true or false',
  },
  deadZone: /* @__PURE__ */ between(0, 0.95),
  pointerLock: FLAG,
  dragSensitivity: /* @__PURE__ */ between(0, 1),
  lookSpeed: /* @__PURE__ */ between(0, 100),
  invertY: FLAG,
};
const DEFAULTS: InputSettings = {
  gamepad: true,
  deadZone: 0.15,
  pointerLock: false,
  dragSensitivity: 0.005,
  lookSpeed: 3,
  invertY: false,
};

export function createInputSettings(given: Partial<InputSettings>): InputSettings {
  return createSettings('The input', RULES, DEFAULTS, given);
}
