import { MathUtils } from 'three';
import type { Saved } from '../../../core/index.js';
import type { Frames } from '../data/frames.js';
import { ANKLES, DOWN, HIP_YAW, PELVIS, RATE, SPIN, VELOCITY_X, VELOCITY_Z } from '../data/take.js';

/** Of two feet that a blend has only partly down, the one that is more so bears the body, if together they come to this. */
const BORNE = 0.6;
const MOST_LAYERS = 6;
/** A layer's age is counted up to this many seconds. */
export const PATIENCE = 1.2;

/** One take that is playing. */
export class Layer {
  /** Among all the database's frames. */
  frame = 0;
  isMirrored = false;
  /** A multiple of the take's own pace. */
  rate = 1;
  /** Seconds since it was cut to, and those that it takes to cover what is beneath. */
  age = 0;
  fade = 0;
}

/**
 * The takes that are playing, each fading in over those before it. A few numbers say it all, so it is cheap to save and
 * to send. Times are in seconds from the last tick, and may be ahead of it.
 */
export class BlendStack {
  /** Oldest first. */
  readonly layers: Layer[] = [];

  constructor(readonly frames: Frames) {}

  get top(): Layer {
    return this.layers[this.layers.length - 1];
  }

  /** With no fade, it is all that plays. */
  cut(frame: number, isMirrored: boolean, rate: number, fade: number): void {
    if (fade === 0) this.layers.length = 0;
    // Only a follower whose node is not running gets so many.
    if (this.layers.length === MOST_LAYERS) this.layers.splice(1, 1);
    this.layers.push(
      Object.assign(new Layer(), { frame, isMirrored, rate, fade: this.layers.length > 0 ? fade : 0 }),
    );
  }

  advance(dt: number): void {
    const { layers } = this;
    // A frame between ticks still shows what was covered only within the last.
    for (let index = layers.length - 1; index > 0; index--) {
      if (layers[index].age < layers[index].fade) continue;
      layers.splice(0, index);
      layers[0].fade = 0;
      break;
    }
    for (let index = 0; index < layers.length; index++) {
      const layer = layers[index];
      layer.frame = this.frameAt(layer, dt);
      layer.age = Math.min(layer.age + dt, PATIENCE);
    }
  }

  frameAt({ frame, rate }: Layer, time: number): number {
    return this.frames.after(frame, time * RATE * rate);
  }

  /** How far a layer covers those beneath it. */
  coverAt({ age, fade }: Layer, time: number): number {
    return fade === 0 ? 1 : MathUtils.smoothstep(age + time, 0, fade);
  }

  /** A signal of the blend. Those that are speeds are scaled by the rate. */
  signalAt(signal: number, time: number): number {
    const { layers } = this;
    const isSideways =
      signal === VELOCITY_X ||
      signal === SPIN ||
      signal === HIP_YAW ||
      signal === PELVIS ||
      signal === ANKLES ||
      signal === ANKLES + 3;
    const isSpeed = signal === VELOCITY_X || signal === VELOCITY_Z || signal === SPIN;
    let twin = signal;
    if (signal >= DOWN) twin = 2 * DOWN + 1 - signal;
    else if (signal >= ANKLES) twin += signal < ANKLES + 3 ? 3 : -3;
    let value = 0;
    for (let index = layers.length - 1, left = 1; index >= 0 && left > 0; index--) {
      const layer = layers[index];
      const weight = left * this.coverAt(layer, time);
      const own = this.frames.signal(this.frameAt(layer, time), layer.isMirrored ? twin : signal);
      value += weight * (layer.isMirrored && isSideways ? -own : own) * (isSpeed ? layer.rate : 1);
      left -= weight;
    }
    return value;
  }

  /** Above 0 while a foot is planted. It passes through 0 as the foot lands and lifts. */
  bearingAt(side: number, time: number): number {
    const own = this.signalAt(DOWN + side, time);
    if (own === 0 || own === 1) return own - 0.5;
    const other = this.signalAt(DOWN + 1 - side, time);
    return Math.max(own - 0.5, Math.min(own - other, own + other - BORNE));
  }

  save(): Saved {
    return this.layers.map(({ frame, isMirrored, rate, age, fade }) => [
      frame,
      Number(isMirrored),
      rate,
      age,
      fade,
    ]);
  }

  load(saved: Saved): void {
    const layers = (saved as number[][]).map(([frame, mirrored, rate, age, fade]) => {
      if (!(frame >= 0 && frame <= this.frames.count - 1))
        throw new RangeError(`the database has no frame ${frame}.`);
      return Object.assign(new Layer(), { frame, isMirrored: mirrored === 1, rate, age, fade });
    });
    this.layers.splice(0, Infinity, ...layers);
  }
}
