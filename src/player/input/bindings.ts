import { GAMEPAD_CONTROLS } from './gamepad.js';
import { MOUSE_CONTROLS } from './pointer.js';
import { TOUCH_BUTTON, TOUCH_STICK } from './touch-controls.js';

/**
 * The controls that work each action: a `KeyboardEvent.code` such as `KeyE`, a mouse button such as `MouseLeft`,
 * a gamepad's `GamepadX` or `LeftStickUp`, or `Touch:Label` for an on-screen button with that label.
 */
export type Bindings<Action extends string = string> = Readonly<Record<Action, readonly string[]>>;

export const DEFAULT_BINDINGS = {
  forward: ['KeyW', 'ArrowUp', 'LeftStickUp', 'TouchStickUp'],
  back: ['KeyS', 'ArrowDown', 'LeftStickDown', 'TouchStickDown'],
  left: ['KeyA', 'ArrowLeft', 'LeftStickLeft', 'TouchStickLeft'],
  right: ['KeyD', 'ArrowRight', 'LeftStickRight', 'TouchStickRight'],
  jump: ['Space', 'GamepadA', 'Touch:Jump'],
  run: ['ShiftLeft', 'ShiftRight', 'GamepadLeftStick'],
  crouch: ['KeyC', 'GamepadLT', 'Touch:Crouch'],
  strafe: ['GamepadLB'],
  lookUp: ['RightStickUp'],
  lookDown: ['RightStickDown'],
  lookLeft: ['RightStickLeft'],
  lookRight: ['RightStickRight'],
  zoomIn: ['GamepadUp'],
  zoomOut: ['GamepadDown'],
};

/** The actions that every input has. */
export type BuiltInAction = keyof typeof DEFAULT_BINDINGS;

/** The values of `KeyboardEvent.code`, less the media and language keys that share a prefix. */
const KEY_CODE = new RegExp(
  '^(Key[A-Z]|Digit\\d|F\\d+|Arrow(Up|Down|Left|Right)|(Shift|Control|Alt|Meta|Bracket)(Left|Right)|' +
    '(Numpad|Intl|Lang|Media|Audio|Browser|Launch)\\w+|Page(Up|Down)|(Caps|Num|Scroll)Lock|Back(quote|slash|space)|' +
    'Space|Enter|Tab|Escape|Minus|Equal|Comma|Period|Slash|Semicolon|Quote|Home|End|Insert|Delete|Pause|' +
    'PrintScreen|ContextMenu|Convert|NonConvert|KanaMode|Help)$',
);

export function isControl(control: unknown): boolean {
  if (typeof control !== 'string') return false;
  const named = [GAMEPAD_CONTROLS, MOUSE_CONTROLS, TOUCH_STICK].some((list) => list.includes(control));
  return named || KEY_CODE.test(control) || control.startsWith(TOUCH_BUTTON);
}

export function checkControls(action: string, controls: readonly string[]): void {
  if (!Array.isArray(controls)) {
    throw new TypeError(`The action "${action}" is not bound to a list. Give one, such as ['KeyE'].`);
  }
  for (const control of controls) {
    if (isControl(control)) continue;
    throw new TypeError(
      `The action "${action}" is bound to "${control}", which is no control. Give a KeyboardEvent.code such as ` +
        `"KeyE" or "ShiftLeft", "Touch:Label", or one of: ${[...MOUSE_CONTROLS, ...GAMEPAD_CONTROLS].join(', ')}.`,
    );
  }
}
