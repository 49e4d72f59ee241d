import { setStick, type Actions } from './actions.js';
import { isFloating, placeOver } from './overlay.js';

export const TOUCH_STICK = ['TouchStickUp', 'TouchStickDown', 'TouchStickLeft', 'TouchStickRight'];
export const TOUCH_BUTTON = 'Touch:';

/** In pixels: how far the knob goes at full tilt. */
const STICK_REACH = 48;
const STICK_DEAD_ZONE = 0.1;

// `:where` has no specificity, so any rule of the page's overrides these.
const STYLE = `
:where(.surefoot-touch) { position: fixed; pointer-events: none; user-select: none; -webkit-user-select: none;
  -webkit-touch-callout: none; -webkit-tap-highlight-color: transparent; color: white; font: 600 13px system-ui;
  margin: 0; border: 0; padding: 0; background: none; overflow: visible; }
:where(.surefoot-stick, .surefoot-button) { display: grid; place-items: center; box-sizing: border-box;
  pointer-events: auto; touch-action: none; border: 2px solid #fff8; border-radius: 50%; background: #1a223366; }
:where(.surefoot-stick) { position: absolute; width: 128px; height: 128px;
  left: max(20px, env(safe-area-inset-left)); bottom: max(28px, env(safe-area-inset-bottom)); }
:where(.surefoot-knob) { width: 56px; height: 56px; border-radius: 50%; background: #fffb; pointer-events: none; }
:where(.surefoot-buttons) { position: absolute; display: flex; flex-flow: row-reverse wrap-reverse; gap: 10px;
  width: min(206px, 100% - 180px);
  right: max(16px, env(safe-area-inset-right)); bottom: max(28px, env(safe-area-inset-bottom)); }
:where(.surefoot-button) { width: 62px; height: 62px; }
:where(.surefoot-button[data-held]) { background: #fff8; }`;

/** An on-screen stick, and a button for each `Touch:` control that is bound, laid over an element. */
export class TouchControls {
  private readonly root: HTMLElement;
  private readonly stick: HTMLElement;
  private readonly buttons: HTMLElement;
  /** What each control does with a finger that lands on it. */
  private readonly landings = new WeakMap<Element, (event: PointerEvent, captor: HTMLElement) => void>();

  constructor(
    private readonly element: HTMLElement,
    private readonly actions: Actions,
    private readonly signal: AbortSignal,
  ) {
    const document = element.ownerDocument;
    this.root = this.create('touch');
    this.root.appendChild(document.createElement('style')).textContent = STYLE;
    this.stick = this.root.appendChild(this.createStick());
    this.buttons = this.root.appendChild(this.create('buttons'));
    this.refresh();

    const place = (): void => placeOver(this.root, element);
    const observer = new ResizeObserver(place);
    observer.observe(element);
    document.defaultView?.addEventListener('resize', place, { signal });
    document.addEventListener('scroll', place, { signal, capture: true });
    document.addEventListener('fullscreenchange', () => placeOver(this.root, element, true), { signal });
    element.addEventListener('pointerdown', (event) => this.forward(event), { signal, capture: true });
    this.root.addEventListener('contextmenu', (event) => event.preventDefault(), { signal });
    signal.addEventListener('abort', () => {
      observer.disconnect();
      this.root.remove();
    });
    place();
  }

  /** Shows what is bound now. */
  refresh(): void {
    const { actions, buttons } = this;
    const bound = [...actions.byName.values()].flatMap(({ controls }) => controls);
    const wanted = new Set(bound.filter((control) => control.startsWith(TOUCH_BUTTON)));
    for (const button of [...buttons.children]) {
      // A button that stays is kept, since a finger may be on it.
      const control = TOUCH_BUTTON + button.textContent;
      if (wanted.delete(control)) continue;
      actions.set(control, 0);
      button.remove();
    }
    for (const control of wanted) buttons.append(this.createButton(control));
    this.stick.style.display = TOUCH_STICK.some((control) => bound.includes(control)) ? '' : 'none';
    this.root.style.display = actions.enabled ? '' : 'none';
  }

  /** All but a full-screen element is inert, so a finger on a control that floats over it lands on the element. */
  private forward(event: PointerEvent): void {
    if (!isFloating(this.root)) return;
    const { clientX: x, clientY: y } = event;
    const control = [this.stick, ...this.buttons.children].find((candidate) => {
      const { left, right, top, bottom } = candidate.getBoundingClientRect();
      return x > left && x < right && y > top && y < bottom;
    });
    if (!control) return;
    event.stopImmediatePropagation();
    this.landings.get(control)?.(event, this.element);
  }

  private create(name: string): HTMLElement {
    return Object.assign(this.element.ownerDocument.createElement('div'), { className: `surefoot-${name}` });
  }

  private createStick(): HTMLElement {
    const stick = this.create('stick');
    const knob = stick.appendChild(this.create('knob'));
    this.track(stick, (finger) => {
      const { left, top, width, height } = stick.getBoundingClientRect();
      const x = finger ? (finger.clientX - left - width / 2) / STICK_REACH : 0;
      const y = finger ? (finger.clientY - top - height / 2) / STICK_REACH : 0;
      const pixels = STICK_REACH / Math.max(1, Math.hypot(x, y));
      knob.style.translate = `${x * pixels}px ${y * pixels}px`;
      setStick(this.actions, TOUCH_STICK, x, -y, STICK_DEAD_ZONE);
    });
    return stick;
  }

  private createButton(control: string): HTMLElement {
    const button = this.create('button');
    button.role = 'button';
    button.textContent = control.slice(TOUCH_BUTTON.length);
    this.track(button, (finger) => {
      button.toggleAttribute('data-held', !!finger);
      this.actions.set(control, finger ? 1 : 0);
    });
    return button;
  }

  /** Follows the first finger that lands on `target`, wherever it goes, and reports null when it lifts. */
  private track(target: HTMLElement, report: (finger: PointerEvent | null) => void): void {
    const { signal } = this;
    let owner: number | undefined;
    const lift = (): void => {
      owner = undefined;
      report(null);
    };
    const land = (event: PointerEvent, captor: HTMLElement): void => {
      if (owner !== undefined) return;
      owner = event.pointerId;
      if (event.isTrusted) captor.setPointerCapture(owner);
      report(event);
    };
    this.landings.set(target, land);
    target.addEventListener('pointerdown', (event) => land(event, target), { signal });
    for (const captor of [target, this.element]) {
      captor.addEventListener('pointermove', (event) => event.pointerId === owner && report(event), {
        signal,
      });
      for (const type of ['pointerup', 'pointercancel', 'lostpointercapture'] as const) {
        captor.addEventListener(type, (event) => event.pointerId === owner && lift(), { signal });
      }
    }
    target.ownerDocument.defaultView?.addEventListener('blur', lift, { signal });
  }
}
