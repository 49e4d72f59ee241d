import { setStick, type Actions } from './actions.js';

/** In the order of the standard mapping, under the names that an Xbox pad gives them. */
const BUTTONS = /* @__PURE__ */ 'A B X Y LB RB LT RT Back Start LeftStick RightStick Up Down Left Right Home'
  .split(' ')
  .map((name) => `Gamepad${name}`);
const LEFT_STICK = ['LeftStickUp', 'LeftStickDown', 'LeftStickLeft', 'LeftStickRight'];
const RIGHT_STICK = ['RightStickUp', 'RightStickDown', 'RightStickLeft', 'RightStickRight'];

export const GAMEPAD_CONTROLS = [...BUTTONS, ...LEFT_STICK, ...RIGHT_STICK];

const NO_PADS: readonly (Gamepad | null)[] = [];
const chosen: Gamepad[] = [];

function connectedPads({ navigator }: Window): readonly (Gamepad | null)[] {
  try {
    return navigator.getGamepads();
  } catch {
    // An insecure page has no such method, and a frame may be denied it.
    return NO_PADS;
  }
}

function readStick(actions: Actions, controls: string[], axis: number, deadZone: number): void {
  let x = 0;
  let y = 0;
  for (const { axes } of chosen) {
    if (!(Math.hypot(axes[axis], axes[axis + 1]) > Math.hypot(x, y))) continue;
    x = axes[axis];
    y = -axes[axis + 1];
  }
  setStick(actions, controls, x, y, deadZone);
}

/** Reads the pad at an index, or all of them as one. A pad that is not there reads as let go. */
export function readGamepads(
  view: Window,
  actions: Actions,
  which: number | boolean,
  deadZone: number,
): void {
  chosen.length = 0;
  for (const pad of which === false ? NO_PADS : connectedPads(view)) {
    // Wheels, pedals and even some mice show up as gamepads, with axes that rest far from zero.
    if (pad?.connected && (which === true ? pad.mapping === 'standard' : pad.index === which))
      chosen.push(pad);
  }
  for (let button = 0; button < BUTTONS.length; button++) {
    let value = 0;
    for (const { buttons } of chosen) {
      const state = buttons[button] as GamepadButton | undefined;
      if (state) value = Math.max(value, state.value || Number(state.pressed));
    }
    actions.set(BUTTONS[button], value);
  }
  readStick(actions, LEFT_STICK, 0, deadZone);
  readStick(actions, RIGHT_STICK, 2, deadZone);
}
