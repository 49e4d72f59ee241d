import { getEventListeners, setMaxListeners } from 'node:events';

// Node warns of more than ten listeners on one signal. Browsers do not.
setMaxListeners(0);

/** A gamepad with the standard mapping, at rest. */
export function fakeGamepad(index: number) {
  const buttons = Array.from({ length: 17 }, () => ({ pressed: false, value: 0 }));
  const set = (button: number, value: number) =>
    Object.assign(buttons[button], { value, pressed: value > 0.1 });
  return { index, connected: true, mapping: 'standard', axes: [0, 0, 0, 0], buttons, set };
}

/** Just enough of a page for keys, the mouse and gamepads. The browser tests cover the real thing. */
export function fakePage() {
  const pads: (ReturnType<typeof fakeGamepad> | null)[] = [];
  const view = Object.assign(new EventTarget(), {
    navigator: { getGamepads: () => pads },
    matchMedia: () => ({ matches: false }),
  });
  const document = Object.assign(new EventTarget(), { defaultView: view, hidden: false });
  const canvas = Object.assign(new EventTarget(), {
    ownerDocument: document,
    style: {},
    clientWidth: 800,
    clientHeight: 400,
    getBoundingClientRect: () => ({ left: 0, top: 0, width: 800, height: 400 }),
  });
  const send = (target: EventTarget, type: string, fields = {}) => {
    const event = Object.assign(new Event(type, { cancelable: true }), fields);
    target.dispatchEvent(event);
    return event;
  };
  const down = (code: string, fields = {}) => send(view, 'keydown', { code, ...fields });
  const up = (code: string, fields = {}) => send(view, 'keyup', { code, ...fields });
  return {
    element: canvas as unknown as HTMLElement,
    canvas,
    view,
    document,
    pads,
    send,
    down,
    up,
    tap: (code: string) => void [down(code), up(code)],
    mouse: (type: string, buttons: number, clientX = 0, clientY = 0) =>
      send(canvas, `pointer${type}`, { pointerType: 'mouse', buttons, clientX, clientY }),
    keyListeners: () => getEventListeners(view, 'keydown').length,
  };
}
