import type { Simulation } from '../index.js';

/** Browsers round their clock to 0.1 ms or worse, so only a mean over many runs says anything. */
const RUNS_AVERAGED = 120;

/** The mean time that each system takes, over its latest runs. */
export class Costs {
  private readonly means = new Map<string, { milliseconds: number; runs: number }>();
  private readonly previous: Simulation['profiler'];

  constructor(private readonly sim: Simulation) {
    this.previous = sim.profiler;
    sim.profiler = this.record;
  }

  /** In the order in which they run, each with its share of the dearest. */
  rows(): [string, string, number][] {
    const dearest = Math.max(...[...this.means.values()].map(({ milliseconds }) => milliseconds)) || 1;
    return [...this.means].map(([name, { milliseconds }]) => [
      name,
      `${(milliseconds * 1000).toFixed(0)} µs`,
      milliseconds / dearest,
    ]);
  }

  dispose(): void {
    if (this.sim.profiler === this.record) this.sim.profiler = this.previous;
  }

  private readonly record = (system: string, milliseconds: number): void => {
    this.previous?.(system, milliseconds);
    let mean = this.means.get(system);
    if (!mean) this.means.set(system, (mean = { milliseconds: 0, runs: 0 }));
    mean.runs = Math.min(mean.runs + 1, RUNS_AVERAGED);
    mean.milliseconds += (milliseconds - mean.milliseconds) / mean.runs;
  };
}
