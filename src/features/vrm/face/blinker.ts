import { MathUtils } from 'three';

/** In seconds. Lids close faster than they open. */
const [CLOSING, SHUT, OPENING] = [0.06, 0.04, 0.12];
const PAUSE = { least: 1.5, most: 6 };
/** Its multiples never bunch or repeat, so pauses look random, and neighbours do not blink together. */
const GOLDEN_RATIO = 0.6180339887;

let blinkers = 0;

/** Blinks every few seconds. */
export class Blinker {
  private count = 7 * blinkers++;
  /** Seconds into a blink, or if negative, until the next. */
  private time = -this.nextPause();

  /** How far the lids are closed, from 0 to 1. */
  get closure(): number {
    const { time } = this;
    const opening = CLOSING + SHUT;
    return MathUtils.smoothstep(time, 0, CLOSING) - MathUtils.smoothstep(time, opening, opening + OPENING);
  }

  advance(seconds: number): void {
    this.time += seconds;
    if (this.time >= CLOSING + SHUT + OPENING) this.time = -this.nextPause();
  }

  private nextPause(): number {
    return MathUtils.lerp(PAUSE.least, PAUSE.most, (++this.count * GOLDEN_RATIO) % 1);
  }
}
