import type { Actions } from './actions.js';

const TAKES_NO_TEXT = /^(button|checkbox|radio|range|color|file|image|reset|submit)$/;
/** What works a button, a box or a slider. */
const CONTROL_KEYS = /^(Space|(Numpad)?Enter|Arrow\w+|Home|End|Page(Up|Down))$/;
const CONTROL_TAGS = /^(A|BUTTON|INPUT|SUMMARY)$/;

function isTextField(event: Event): boolean {
  // The path sees into shadow roots, where `target` would name only the host.
  const target = event.composedPath()[0] as Partial<HTMLInputElement> | undefined;
  if (target?.tagName === 'INPUT') return !TAKES_NO_TEXT.test(target.type ?? '');
  return target?.tagName === 'TEXTAREA' || target?.tagName === 'SELECT' || !!target?.isContentEditable;
}

/** Reports keys by their place on the keyboard, so that WASD is the same four keys in every layout. */
export function listenToKeyboard(view: Window, actions: Actions, signal: AbortSignal): void {
  const down = new Set<string>();
  // A control that was reached with Tab keeps the keys that work it. One that was only clicked does not.
  let isTabbing = false;
  const isForControl = (event: KeyboardEvent): boolean =>
    isTabbing &&
    CONTROL_KEYS.test(event.code) &&
    CONTROL_TAGS.test((event.composedPath()[0] as Partial<Element> | undefined)?.tagName ?? '');
  const release = (code: string): void => {
    down.delete(code);
    actions.set(code, 0);
  };
  const isShortcut = ({ code, metaKey, ctrlKey, altKey }: KeyboardEvent): boolean =>
    (metaKey && !code.startsWith('Meta')) ||
    (ctrlKey && !actions.isBound('ControlLeft') && !actions.isBound('ControlRight') && !actions.capture) ||
    (altKey && !actions.isBound('AltLeft') && !actions.isBound('AltRight') && !actions.capture);
  // Otherwise Space scrolls the page, or works the button that was last clicked.
  const keepFromPage = (event: KeyboardEvent): void => {
    if (actions.capture || (actions.enabled && actions.isBound(event.code))) event.preventDefault();
  };

  const onKeyDown = (event: KeyboardEvent): void => {
    if (!event.code || isTextField(event) || isForControl(event) || isShortcut(event)) return;
    keepFromPage(event);
    down.add(event.code);
    actions.set(event.code, 1);
  };
  const onKeyUp = (event: KeyboardEvent): void => {
    if (event.code === 'Tab' && !actions.isBound('Tab')) isTabbing = true;
    if (down.has(event.code)) keepFromPage(event);
    // macOS sends no keyup for the keys that came up while Command was down.
    if (event.key === 'Meta') down.forEach(release);
    else release(event.code);
  };
  view.addEventListener('keydown', onKeyDown, { signal });
  // Captured, so that a widget which stops the event cannot leave a key stuck.
  view.addEventListener('keyup', onKeyUp, { signal, capture: true });
  view.addEventListener('pointerdown', () => (isTabbing = false), { signal, capture: true });
  view.addEventListener('focusin', (event) => isTextField(event) && down.forEach(release), { signal });
}
