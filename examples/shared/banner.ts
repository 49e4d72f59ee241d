import { byId } from './dom.js';
import type { Messages } from './picker/picker.js';

let hiding: number | undefined;

/** Shows a line over the picture. */
export function announce(text: string, seconds = 2.5, isError = false): void {
  const banner = Object.assign(byId('banner'), { textContent: text, hidden: false });
  banner.classList.toggle('error', isError);
  clearTimeout(hiding);
  if (seconds < Infinity) hiding = window.setTimeout(() => (banner.hidden = true), seconds * 1000);
}

/** The picker's messages, on the banner. */
export const onBanner = (describe: (name: string) => string): Messages => ({
  progress: (share) => announce(`Loading… ${Math.round(100 * share)}%`, Infinity),
  done: (name, error) => (error ? announce(error, 15, true) : announce(describe(name))),
});
