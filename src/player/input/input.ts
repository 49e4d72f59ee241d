import { Vector2 } from 'three';
import { check, oneOf } from '../settings.js';
import { Actions, type ActionState } from './actions.js';
import { checkControls, DEFAULT_BINDINGS, type Bindings, type BuiltInAction } from './bindings.js';
import { readGamepads } from './gamepad.js';
import { listenToKeyboard } from './keyboard.js';
import { hasPointerLock, listenToFingers, listenToMouse } from './pointer.js';
import { createInputSettings, type InputSettings } from './settings.js';
import { TouchControls } from './touch-controls.js';

/** What an input listens to, and the settings to change from their defaults. */
export interface InputOptions<Action extends string = never> extends Partial<InputSettings> {
  /** What the mouse and fingers work on, usually `renderer.domElement`. Keys are read from its whole window. */
  element: HTMLElement;
  /** Your own actions, and other controls for the built-in ones. */
  bindings?: Bindings<Action>;
  /** Default true. */
  keyboard?: boolean;
  /** Default true. */
  mouse?: boolean;
  /** The on-screen controls: always, never, or on a touch device. Default 'auto'. */
  touch?: boolean | 'auto';
}

/** Holding a zoom action changes the distance by a factor of e to this power in a second. */
const ZOOM_SPEED = 1.2;

/** Named actions from a keyboard, a mouse, a gamepad and a touch screen. They change only in `tick()`. */
export class Input<Action extends string = BuiltInAction> {
  /** Assign to these at any time. */
  readonly settings: InputSettings;
  /** The four move actions as one vector of length 0 to 1: +x is right and +y is forward. */
  readonly move = new Vector2();
  private readonly actions = new Actions();
  private readonly listeners = new AbortController();
  private readonly look = { x: 0, y: 0, zoom: 1 };
  private readonly view: Window;
  private readonly element: HTMLElement;
  private touchControls: TouchControls | undefined;
  private cancelCapture: (() => void) | undefined;
  private hasFocus = true;

  /** @internal */
  constructor(options: InputOptions<string>) {
    const { element, bindings, keyboard = true, mouse = true, touch = 'auto', ...settings } = options;
    const view = element?.ownerDocument?.defaultView;
    if (!view) throw new TypeError('The option "element" is no element of a page. Give renderer.domElement.');
    this.view = view;
    this.element = element;
    this.settings = createInputSettings(settings);
    check('The option "touch"', touch, oneOf(true, false, 'auto'));
    for (const [action, controls] of Object.entries({ ...DEFAULT_BINDINGS, ...bindings })) {
      checkControls(action, controls);
      this.actions.bind(action, controls);
    }

    const { signal } = this.listeners;
    const document = element.ownerDocument;
    view.addEventListener('blur', () => this.setFocus(false), { signal });
    view.addEventListener('focus', () => this.setFocus(true), { signal });
    document.addEventListener('visibilitychange', () => document.hidden && this.actions.releaseAll(), {
      signal,
    });
    if (keyboard) listenToKeyboard(view, this.actions, signal);
    if (mouse) listenToMouse(element, this.actions, this.settings, signal);
    if (!touch) return;
    listenToFingers(element, this.actions, signal);
    const show = (): unknown => (this.touchControls ??= new TouchControls(element, this.actions, signal));
    if (touch === true || view.matchMedia('(pointer: coarse)').matches) show();
    else
      element.addEventListener('pointerdown', (event) => event.pointerType === 'touch' && show(), { signal });
  }

  /** While false, as in a menu, every action reads as let go and the page gets its keys back. */
  get enabled(): boolean {
    return this.actions.enabled;
  }

  set enabled(enabled: boolean) {
    if (enabled === this.actions.enabled) return;
    this.actions.enabled = enabled;
    this.actions.restart();
    this.touchControls?.refresh();
  }

  /** A copy of every action's controls, which can be saved as JSON and given back as the `bindings` option. */
  get bindings(): Bindings<Action> {
    const entries = [...this.actions.byName].map(([name, { controls }]) => [name, controls]);
    return Object.fromEntries(entries) as Bindings<Action>;
  }

  /** Replaces an action's controls. */
  bind(action: Action, controls: readonly string[]): void {
    this.state(action);
    checkControls(action, controls);
    this.actions.bind(action, controls);
    this.touchControls?.refresh();
  }

  /**
   * Waits for the player to press something, which then works no action. It gives null if it is called
   * again, or the input is disposed, first.
   *
   * @example
   * const { input } = thirdPerson(sim, hero, { camera, element });
   * const control = await input.nextControl();
   * if (control) input.bind('jump', [control]);
   */
  nextControl(): Promise<string | null> {
    this.cancelCapture?.();
    if (this.listeners.signal.aborted) return Promise.resolve(null);
    return new Promise((resolve) => {
      const settle = (control: string | null): void => {
        this.actions.capture = this.cancelCapture = undefined;
        resolve(control);
      };
      this.actions.capture = settle;
      this.cancelCapture = () => settle(null);
    });
  }

  /** Whether the action is down. A tap between two ticks is down for one. */
  held(action: Action): boolean {
    return this.state(action).held;
  }

  /** True on exactly one tick for each press. */
  pressed(action: Action): boolean {
    return this.state(action).pressed;
  }

  /** True on exactly one tick for each release. */
  released(action: Action): boolean {
    return this.state(action).released;
  }

  /** How far the action is down, from 0 to 1. */
  value(action: Action): number {
    return this.state(action).value;
  }

  /** Whether `move` comes from a stick, and not from keys. */
  get moveIsAnalog(): boolean {
    const isAnalog = this.state('forward').analog || this.state('back').analog;
    return isAnalog || this.state('left').analog || this.state('right').analog;
  }

  /** Takes in what has happened since the last call. Call it once a tick, unless `thirdPerson` does. */
  tick(): void {
    this.poll();
    for (const action of this.actions.byName.values()) action.tick();
    const x = this.state('right').value - this.state('left').value;
    this.move.set(x, this.state('forward').value - this.state('back').value).clampLength(0, 1);
  }

  /**
   * How far to turn since the last call, in radians to the right (x) and up (y), and the factor by which to
   * change the camera's distance. Call it once a frame, unless `thirdPerson` does. The object is reused.
   */
  takeLook(seconds: number): Readonly<{ x: number; y: number; zoom: number }> {
    this.poll();
    const { drag, enabled } = this.actions;
    const { dragSensitivity, lookSpeed, invertY } = this.settings;
    if (!enabled) drag.x = drag.y = drag.zoom = 0;
    const up = this.axis('lookUp', 'lookDown') * lookSpeed * seconds - drag.y * dragSensitivity;
    this.look.x = this.axis('lookRight', 'lookLeft') * lookSpeed * seconds + drag.x * dragSensitivity;
    this.look.y = invertY ? -up : up;
    this.look.zoom = Math.exp(this.axis('zoomOut', 'zoomIn') * ZOOM_SPEED * seconds + drag.zoom);
    drag.x = drag.y = drag.zoom = 0;
    return this.look;
  }

  /** @internal Has the left button and taps point at things, for which the mouse must be free. */
  setPointing(isPointing: boolean): void {
    this.actions.isPointing = isPointing;
    if (!isPointing) this.actions.pointedAt = undefined;
    else if (hasPointerLock(this.element)) this.element.ownerDocument.exitPointerLock();
  }

  /** @internal Whether there was a click or a tap since the last call. `out` gets its place, from −1 to 1 with +y up. */
  takePoint(out: Vector2): boolean {
    const { pointedAt } = this.actions;
    if (!pointedAt) return false;
    this.actions.pointedAt = undefined;
    const { left, top, width, height } = this.element.getBoundingClientRect();
    out.set((2 * (pointedAt.x - left)) / width - 1, 1 - (2 * (pointedAt.y - top)) / height);
    return Number.isFinite(out.x + out.y);
  }

  /** Removes every listener and the on-screen controls. */
  dispose(): void {
    this.cancelCapture?.();
    this.listeners.abort();
    this.setFocus(false);
    this.tick();
  }

  private setFocus(hasFocus: boolean): void {
    this.hasFocus = hasFocus;
    if (!hasFocus) this.actions.releaseAll();
  }

  private poll(): void {
    if (this.hasFocus) readGamepads(this.view, this.actions, this.settings.gamepad, this.settings.deadZone);
  }

  private axis(positive: BuiltInAction, negative: BuiltInAction): number {
    return this.state(positive).liveValue - this.state(negative).liveValue;
  }

  private state(action: string): ActionState {
    const state = this.actions.byName.get(action);
    if (state) return state;
    const known = [...this.actions.byName.keys()].join(', ');
    throw new Error(
      `The input has no action "${action}". Add it to the option "bindings". It has: ${known}.`,
    );
  }
}

/**
 * Starts listening for input. It needs no simulation.
 *
 * @example
 * const input = createInput({ element, bindings: { fire: ['KeyF', 'GamepadRT', 'Touch:Fire'] } });
 * sim.addSystem('control', () => {
 *   input.tick();
 *   if (input.pressed('fire')) hero.animator.play('Attack1');
 * });
 */
export function createInput<Action extends string = never>(
  options: InputOptions<Action>,
): Input<Action | BuiltInAction> {
  return new Input(options ?? {});
}
