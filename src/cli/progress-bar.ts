const WIDTH = 30;
/** In a log, which cannot be written over, a line is added at each of this many steps. */
const LOGGED_STEPS = 10;

/** What `process.stderr` has. */
export interface Terminal {
  readonly isTTY?: boolean;
  write(text: string): unknown;
}

/** Returns what draws a share from 0 to 1, and what ends the bar's line. */
export function progressBar(
  label: string,
  terminal: Terminal | undefined,
): { show: (share: number) => void; end: () => void } {
  const steps = terminal?.isTTY ? 100 : LOGGED_STEPS;
  let shown = -1;
  return {
    show(share) {
      if (Math.floor(share * steps) <= shown) return;
      shown = Math.floor(share * steps);
      const bar = '#'.repeat(Math.floor(share * WIDTH)).padEnd(WIDTH, '.');
      const line = `${label} [${bar}] ${String(Math.floor(100 * share)).padStart(3)}%`;
      terminal?.write(terminal.isTTY ? `\r${line}` : `${line}\n`);
    },
    end() {
      if (terminal?.isTTY && shown >= 0) terminal.write('\n');
    },
  };
}
