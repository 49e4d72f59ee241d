const form = document.querySelector('form')!;
const field = (name: string): HTMLInputElement => form.elements.namedItem(name) as HTMLInputElement;

/** A time in milliseconds, smoothed over about ten samples. */
export class Meter {
  milliseconds = 0;

  add(milliseconds: number): void {
    this.milliseconds += 0.1 * (milliseconds - this.milliseconds);
  }

  time(work: () => void): void {
    const start = performance.now();
    work();
    this.add(performance.now() - start);
  }

  toString(): string {
    return `${this.milliseconds.toFixed(this.milliseconds < 100 ? 1 : 0)} ms`;
  }
}

export interface Choices {
  count: number;
  mode: 'instanced' | 'plain' | 'glue';
  detail: boolean;
}

/** Calls `apply` now, and on each change. `?count=` and `?mode=` in the address set how the page starts. */
export function watchChoices(apply: (choices: Choices) => void): void {
  const address = new URLSearchParams(location.search);
  field('count').value = address.get('count') ?? (innerWidth < 700 ? '300' : '1000');
  field('mode').value = address.get('mode') ?? 'instanced';
  const read = (): void => {
    const mode = field('mode').value as Choices['mode'];
    field('detail').disabled = mode === 'glue';
    apply({ count: field('count').valueAsNumber, mode, detail: field('detail').checked });
  };
  form.addEventListener('input', read);
  read();
}

export function show(readings: Record<string, string | number | Meter>): void {
  for (const [name, reading] of Object.entries(readings)) field(name).value = String(reading);
}
