import { byId } from './dom.js';

/** What must keep the focus after a click: a field that is typed in, and a list that has just opened. */
const STAYS_FOCUSED = 'select, input[type=text], input[type=search], input[type=number]';

/** A control that was clicked hands the keys back to the game. One that was reached with Tab keeps them. */
function returnKeysAfterClicks(): void {
  let usesPointer = false;
  const release = (except?: string): void => {
    const focused = document.activeElement as HTMLElement | null;
    if (!except || !focused?.matches(except)) focused?.blur();
  };
  const early = { capture: true };
  const onKey = (event: KeyboardEvent): void => {
    if (event.code === 'Tab') usesPointer = false;
    if (!usesPointer || !(event.target instanceof HTMLSelectElement)) return;
    // An open list sends the page no keys, so this one was closed with no change, and still has the focus.
    event.preventDefault();
    release();
    document.body.dispatchEvent(new KeyboardEvent('keydown', event));
  };
  addEventListener('keydown', onKey, early);
  addEventListener(
    'pointerdown',
    ({ target }) => {
      usesPointer = true;
      if (target instanceof HTMLCanvasElement) release();
    },
    early,
  );
  addEventListener('click', ({ detail }) => detail > 0 && release(STAYS_FOCUSED));
  // A click on a label focuses its box only afterwards, and a list is done with once it changes.
  addEventListener('change', () => usesPointer && release('input[type=text], input[type=search]'));
}

/** Takes the loading screen away, and puts some of the page's things on `window` for the console. */
export function openPage(globals: object): void {
  returnKeysAfterClicks();
  byId('status').hidden = true;
  Object.assign(window, globals);
}
