import type { BlendSpace, Mix } from './blend-space.js';

/** Points on a line, at distinct positions. Past either end, the last point plays alone. */
export class LineSpace implements BlendSpace {
  readonly pacedPoints = 0;
  private readonly order: number[];

  constructor(
    private readonly slot: number,
    private readonly positions: readonly number[],
  ) {
    this.order = positions.map((_, point) => point).sort((a, b) => positions[a] - positions[b]);
  }

  place(parameters: readonly number[], { weights }: Mix): void {
    const { order, positions } = this;
    const value = parameters[this.slot];
    let rank = 0;
    while (rank < order.length - 1 && positions[order[rank]] < value) rank++;
    const upper = order[rank];
    const lower = order[Math.max(0, rank - 1)];
    const share =
      rank === 0 ? 1 : Math.min(1, (value - positions[lower]) / (positions[upper] - positions[lower]));
    for (let point = 0; point < weights.length; point++) weights[point] = 0;
    weights[lower] = 1 - share;
    weights[upper] = share;
  }
}
