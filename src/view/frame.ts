/** The frame that a simulation last presented. */
export class Frame {
  count = 0;
  /** The sum of all frames' `seconds`. */
  time = 0;
  /** Whether level of detail is on, so that a character may have been left unposed. */
  skipsPoses = false;
  // These start as undefined, so that V8 keeps them boxed, and does not box them anew for each call.
  /** From the tick before last (0) to the last (1). */
  alpha: number;
  /** The simulated time since the frame before. */
  seconds: number;
  /** The frame's own length, paused or not. */
  realSeconds: number;

  constructor() {
    this.alpha = 1;
    this.seconds = this.realSeconds = 0;
  }

  begin(alpha: number, seconds: number, realSeconds: number, skipsPoses: boolean): void {
    this.count++;
    this.time += seconds;
    this.alpha = alpha;
    this.seconds = seconds;
    this.realSeconds = realSeconds;
    this.skipsPoses = skipsPoses;
  }
}
