import type { GUI } from 'lil-gui';

/** A name, a value, and optionally the length of a bar behind them, from 0 to 1. */
export type Row = readonly [name: string, value: string, share?: number];

const ROW_STYLE =
  'display: flex; justify-content: space-between; gap: 8px; margin: 1px var(--padding); padding: 2px 4px;' +
  'white-space: nowrap; overflow: hidden; font-variant-numeric: tabular-nums';

/** Adds a folder of read-only rows. Returns what refreshes them. */
export function addReadout(gui: GUI, title: string, read: () => readonly Row[], isOpen = true): () => void {
  const folder = gui.addFolder(title).open(isOpen);
  const list = folder.$children.appendChild(document.createElement('div'));
  list.dataset.readout = title;
  return () => {
    if (folder._closed || gui._closed) return;
    const lines = read().map(([name, value, share = 0]) => {
      const line = document.createElement('div');
      line.style.cssText = ROW_STYLE;
      line.style.background = `linear-gradient(90deg, #2cc9ff55 ${share * 100}%, transparent 0)`;
      line.appendChild(document.createElement('span')).textContent = name;
      line.appendChild(document.createElement('span')).textContent = value;
      return line;
    });
    list.replaceChildren(...lines);
    // It never shrinks, or the folders below would jump about as clips come and go.
    list.style.minHeight = `${list.offsetHeight}px`;
  };
}
