import { DOWN, RATE, SIGNALS, SPIN, VELOCITY_X, VELOCITY_Z, type Take } from './take.js';

/** Past the end of a take, its path goes on at its velocity over this many last frames, and its turn dies away by this a frame. */
const [LAST_FRAMES, TURN_DECAY] = [6, 0.9];
/** How many frames of that there are. No one looks farther ahead. */
export const HORIZON = 48;

/** All takes' frames, numbered in one row, with their signals and their root's path. */
export class Frames {
  readonly count: number;
  /** Each take's first frame. */
  readonly starts: number[] = [];
  readonly takeOf: Uint16Array;
  readonly signals: Float32Array;
  /** For each take, at each frame and for `HORIZON` more: x, z, the yaw, and its sine and cosine. */
  private readonly paths: Float64Array[];

  constructor(readonly takes: readonly Take[]) {
    this.count = takes.reduce((count, { frames }) => (this.starts.push(count), count + frames), 0);
    this.takeOf = new Uint16Array(this.count);
    this.signals = new Float32Array(this.count * SIGNALS);
    this.paths = takes.map((take, index) => {
      this.takeOf.fill(index, this.starts[index], this.starts[index] + take.frames);
      this.unpackSignals(take, this.starts[index]);
      return this.tracePath(take, this.starts[index]);
    });
  }

  /** Frames until its take ends. A cycle never does. */
  left(frame: number): number {
    const index = this.takeOf[Math.floor(frame)];
    const { loops, frames } = this.takes[index];
    return loops ? Infinity : this.starts[index] + frames - 1 - frame;
  }

  /** The frame that is `by` on from another: round a cycle, or as far as the end of any other take. */
  after(frame: number, by: number): number {
    const index = this.takeOf[Math.floor(frame)];
    const start = this.starts[index];
    const { loops, frames } = this.takes[index];
    const within = frame - start + by;
    if (within >= 0 && within < frames - 1) return frame + by;
    if (loops) return start + within - Math.floor(within / (frames - 1)) * (frames - 1);
    return within < 0 ? start : start + frames - 1;
  }

  /** A signal at a frame, or between two. */
  signal(frame: number, signal: number): number {
    const whole = Math.floor(frame);
    const value = this.signals[whole * SIGNALS + signal];
    if (whole === frame) return value;
    return value + (this.signals[(whole + 1) * SIGNALS + signal] - value) * (frame - whole);
  }

  isDown(frame: number, side: number): boolean {
    return this.signals[frame * SIGNALS + DOWN + side] > 0.5;
  }

  /** Writes where the root is `ahead` frames after a whole frame, as seen from there: x, z and yaw. */
  lookAhead(frame: number, ahead: number, out: Float64Array): Float64Array {
    const index = this.takeOf[frame];
    const path = this.paths[index];
    const from = 5 * (frame - this.starts[index]);
    const to = from + 5 * ahead;
    const [x, z] = [path[to] - path[from], path[to + 1] - path[from + 1]];
    out[0] = x * path[from + 4] - z * path[from + 3];
    out[1] = z * path[from + 4] + x * path[from + 3];
    out[2] = path[to + 2] - path[from + 2];
    return out;
  }

  private unpackSignals({ frames, slots, exponents, values }: Take, start: number): void {
    const { signals } = this;
    for (let signal = 0; signal < SIGNALS; signal++) {
      const step = 2 ** exponents[slots.length + signal];
      let from = slots.length + signal;
      for (let at = start * SIGNALS + signal; at < (start + frames) * SIGNALS; at += SIGNALS) {
        signals[at] = values[from] * step;
        from += exponents.length;
      }
    }
  }

  private tracePath({ frames, loops }: Take, start: number): Float64Array {
    const { signals } = this;
    const path = new Float64Array(5 * (frames + HORIZON));
    const last = [VELOCITY_X, VELOCITY_Z, SPIN].map((signal) => {
      const count = Math.min(LAST_FRAMES, frames);
      let sum = 0;
      for (let back = 1; back <= count; back++) sum += signals[(start + frames - back) * SIGNALS + signal];
      return sum / count;
    });
    path[4] = 1;
    for (let frame = 0, at = 0; at + 5 < path.length; frame++, at += 5) {
      const isPast = !loops && frame >= frames;
      const from = (start + (loops ? frame % (frames - 1) : frame)) * SIGNALS;
      const x = (isPast ? last[0] : signals[from + VELOCITY_X]) / RATE;
      const z = (isPast ? last[1] : signals[from + VELOCITY_Z]) / RATE;
      path[at + 5] = path[at] + x * path[at + 4] + z * path[at + 3];
      path[at + 6] = path[at + 1] + z * path[at + 4] - x * path[at + 3];
      path[at + 7] = path[at + 2] + (isPast ? (last[2] *= TURN_DECAY) : signals[from + SPIN]) / RATE;
      path[at + 8] = Math.sin(path[at + 7]);
      path[at + 9] = Math.cos(path[at + 7]);
    }
    return path;
  }
}
