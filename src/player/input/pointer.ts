import type { Actions } from './actions.js';

/** In the order of the bits of `PointerEvent.buttons`. */
export const MOUSE_CONTROLS = ['MouseLeft', 'MouseRight', 'MouseMiddle', 'MouseBack', 'MouseForward'];

/** In pixels. A press that moves less is a click. */
const CLICK_SLOP = 5;
/** The same for a finger, which is less steady. */
const TAP_SLOP = 12;
/** A notch of 100 pixels changes the distance by about a tenth. */
const ZOOM_PER_PIXEL = 0.001;
/** By `WheelEvent.deltaMode`: pixels, lines and pages. */
const PIXELS_PER_WHEEL_UNIT = [1, 33, 800];

/** The document names only the host of a shadow root, so the element's own root is asked. */
export function hasPointerLock(element: HTMLElement): boolean {
  const root = (element.getRootNode?.() ?? element.ownerDocument) as Partial<DocumentOrShadowRoot>;
  return root.pointerLockElement === element;
}

/** The browser refuses for a moment after Escape. Dragging still works, and the next click asks again. */
async function askForPointerLock(element: HTMLElement): Promise<void> {
  try {
    await element.requestPointerLock();
  } catch {
    // Some browsers throw, and others reject.
  }
}

/** Dragging looks and the wheel zooms. With `settings.pointerLock`, a click captures the mouse instead. */
export function listenToMouse(
  element: HTMLElement,
  actions: Actions,
  settings: { pointerLock: boolean },
  signal: AbortSignal,
): void {
  const document = element.ownerDocument;
  const isLocked = (): boolean => hasPointerLock(element);
  const last = { x: 0, y: 0 };
  let buttons = 0;
  let travel = 0;

  const setButtons = (now: number): void => {
    const wasClick = buttons & ~now & 1 && travel < CLICK_SLOP && !isLocked();
    if (now & ~buttons & 1) travel = 0;
    buttons = now;
    if (wasClick && !actions.isPointing) {
      if (settings.pointerLock && actions.enabled && 'requestPointerLock' in element)
        void askForPointerLock(element);
      else actions.set('MouseLeft', 1);
    }
    // A free left button also drags the view, so only on its release is it known to be a click.
    MOUSE_CONTROLS.forEach((control, bit) =>
      actions.set(control, bit > 0 || isLocked() ? (now >> bit) & 1 : 0),
    );
  };
  const cancel = (): void => {
    travel = Infinity;
    setButtons(0);
  };
  const onPointer = (event: PointerEvent): void => {
    if (event.pointerType === 'touch') return;
    const isPress = event.type === 'pointerdown';
    if (isPress && event.isTrusted && !isLocked()) element.setPointerCapture(event.pointerId);
    if (isPress && event.buttons & 1) actions.point(event.clientX, event.clientY);
    if (!isPress && (isLocked() || buttons !== 0)) {
      const x = isLocked() ? event.movementX : event.clientX - last.x;
      const y = isLocked() ? event.movementY : event.clientY - last.y;
      actions.drag.x += x;
      actions.drag.y += y;
      travel += Math.hypot(x, y);
    }
    last.x = event.clientX;
    last.y = event.clientY;
    // A second button raises only `pointermove`. So does a drag that began elsewhere, which is not ours.
    if (event.buttons !== buttons && (isPress || buttons !== 0)) setButtons(event.buttons);
  };
  const onWheel = (event: WheelEvent): void => {
    if (!actions.enabled) return;
    event.preventDefault();
    actions.drag.zoom += event.deltaY * PIXELS_PER_WHEEL_UNIT[event.deltaMode] * ZOOM_PER_PIXEL;
  };

  for (const type of ['pointerdown', 'pointermove', 'pointerup'] as const) {
    element.addEventListener(type, onPointer, { signal });
  }
  element.addEventListener('pointercancel', cancel, { signal });
  element.addEventListener('wheel', onWheel, { signal, passive: false });
  element.addEventListener('contextmenu', (event) => actions.enabled && event.preventDefault(), { signal });
  document.addEventListener('pointerlockchange', cancel, { signal });
  document.defaultView?.addEventListener('blur', cancel, { signal });
  signal.addEventListener('abort', () => isLocked() && document.exitPointerLock());
}

/** One finger on the element looks, and two pinch to zoom. */
export function listenToFingers(element: HTMLElement, actions: Actions, signal: AbortSignal): void {
  const fingers = new Map<number, { x: number; y: number }>();
  /** Where a lone finger landed, until it strays. */
  let tap: { x: number; y: number } | undefined;
  const onDown = ({ pointerType, pointerId, clientX, clientY }: PointerEvent): void => {
    if (pointerType !== 'touch') return;
    tap = fingers.size === 0 ? { x: clientX, y: clientY } : undefined;
    fingers.set(pointerId, { x: clientX, y: clientY });
  };
  const onMove = ({ pointerId, clientX: x, clientY: y }: PointerEvent): void => {
    const finger = fingers.get(pointerId);
    if (!finger) return;
    if (tap && Math.hypot(x - tap.x, y - tap.y) > TAP_SLOP) tap = undefined;
    const other = [...fingers.values()].find((candidate) => candidate !== finger);
    if (other) {
      const before = Math.hypot(finger.x - other.x, finger.y - other.y);
      const after = Math.hypot(x - other.x, y - other.y);
      if (before > 0 && after > 0) actions.drag.zoom += Math.log(before / after);
    } else {
      actions.drag.x += x - finger.x;
      actions.drag.y += y - finger.y;
    }
    fingers.set(pointerId, { x, y });
  };
  const onUp = ({ type, pointerId }: PointerEvent): void => {
    if (fingers.delete(pointerId) && tap && type === 'pointerup') actions.point(tap.x, tap.y);
  };

  element.addEventListener('pointerdown', onDown, { signal });
  element.addEventListener('pointermove', onMove, { signal });
  element.addEventListener('pointerup', onUp, { signal });
  element.addEventListener('pointercancel', onUp, { signal });
  // Otherwise the browser takes the gesture for a scroll, and cancels it.
  const { touchAction } = element.style;
  element.style.touchAction = 'none';
  signal.addEventListener('abort', () => (element.style.touchAction = touchAction));
}
