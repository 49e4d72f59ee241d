import { doubles } from '../../../common/doubles.js';

/** The weights and headings that a blend space gives its points. */
export class Mix {
  /** They need not sum to 1. */
  readonly weights: number[];
  /** Turns a point's travel, in radians. */
  readonly headings: number[];
  rate = 1;
  /** The last request, so that a space can skip a request that has not changed. */
  speed = NaN;
  direction = NaN;

  constructor(points: number) {
    this.weights = doubles(points, 1);
    this.headings = doubles(points);
  }
}

/** Turns parameters into weights. It keeps no state, so characters share it. */
export interface BlendSpace {
  /** How many points, from the first, play at the mix's `rate`. */
  readonly pacedPoints: number;
  place(parameters: readonly number[], mix: Mix): void;
}
