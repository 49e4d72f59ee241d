/** What a blend space asks of its points, with one entry for each. */
export class Mix {
  /** They need not sum to 1. */
  readonly weights: Float64Array;
  /** Turns a point's travel, in radians. */
  readonly headings: Float64Array;
  rate = 1;
  /** What it was last placed for, so that a space can skip a request that has not changed. */
  readonly placedFor: Float64Array = Float64Array.of(NaN, NaN);

  constructor(points: number) {
    this.weights = new Float64Array(points).fill(1);
    this.headings = new Float64Array(points);
  }
}

/** Turns parameters into weights. It keeps no state, so characters share it. */
export interface BlendSpace {
  /** How many points, from the first, play at the mix's `rate`. */
  readonly pacedPoints: number;
  place(parameters: Float64Array, mix: Mix): void;
}
