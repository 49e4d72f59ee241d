/** The frame that a simulation last presented. */
export class Frame {
  count = 0;
  /** The sum of all frames' lengths, in seconds. */
  time = 0;
  /** Whether level of detail is on, so that a character may have been left unposed. */
  skipsPoses = false;
  // These two start as undefined, so that V8 keeps them boxed, and does not box them anew for each call.
  /** From the tick before last (0) to the last (1). */
  alpha: number;
  seconds: number;

  constructor() {
    this.alpha = 1;
    this.seconds = 0;
  }

  begin(alpha: number, seconds: number, skipsPoses: boolean): void {
    this.count++;
    this.time += seconds;
    this.alpha = alpha;
    this.seconds = seconds;
    this.skipsPoses = skipsPoses;
  }
}
