import { MathUtils } from 'three';

/** A key of a Unity curve has a time, a value, and the slopes before and after it. */
const KEY = 4;

/** From the angle of a gaze to that of an eye, or to the weight of an expression. */
export class RangeMap {
  /** `input` is the angle in radians that gives all of `output`. `curve` is that of VRM 0.x, and if empty, a line. */
  constructor(
    private readonly input: number,
    private readonly output: number,
    private readonly curve: readonly number[],
  ) {}

  /** An angle of 0 or less gives 0. */
  map(angle: number): number {
    if (angle <= 0) return 0;
    const share = angle < this.input ? angle / this.input : 1;
    return this.output * (this.curve.length < 2 * KEY ? share : this.along(share));
  }

  /** A cubic Hermite spline. */
  private along(time: number): number {
    const { curve } = this;
    let at = 0;
    while (at + 3 * KEY <= curve.length && time > curve[at + KEY]) at += KEY;
    const span = curve[at + KEY] - curve[at];
    const t = span > 0 ? MathUtils.clamp((time - curve[at]) / span, 0, 1) : 1;
    const slopes = (1 - t) * curve[at + 3] - t * curve[at + KEY + 2];
    return (
      MathUtils.lerp(curve[at + 1], curve[at + KEY + 1], t * t * (3 - 2 * t)) + t * (1 - t) * span * slopes
    );
  }
}
