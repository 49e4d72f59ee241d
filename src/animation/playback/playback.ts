import { checkNumber } from '../../common/checks.js';
import type { Clip } from '../clip/clip.js';
import { RootDelta } from '../motion/root-delta.js';
import type { SavedPlayback } from '../saving/saved-animator.js';
import { MarkerCursor } from './marker-cursor.js';
import { checkSpeed, type PlaybackOptions } from './playback-options.js';
import { TIME_TOLERANCE, type Tick } from './tick.js';

const delta = /* @__PURE__ */ new RootDelta();

/** Whether a clip moves the character, holds it still, or leaves that to input. */
export type Role = 'drives' | 'stands' | 'follows';

/** One character's clock on one clip. */
export class Playback {
  /** A paused clip keeps its pose and emits no motion. Fades go on. */
  paused = false;
  /** Its share of the pose at the last tick, after blends, fades and whatever lies over it. Read only. */
  influence = 0;
  /** Seconds for which it has played, whatever its speed. Read only. */
  elapsed = 0;
  /** How many passes it has completed. Read only. */
  completions = 0;
  /** Whether its last pass ended in the last tick. Read only. */
  justFinished = false;
  /** @internal Its weight at the root, and so in root motion. */
  rootShare = 0;
  /** @internal Whether its events are raised. */
  audible = false;
  /** @internal Turns its travel, in radians. */
  heading = 0;
  /** @internal */
  role: Role;
  /** @internal */
  readonly steering: number;
  /** @internal */
  readonly passes: number;
  /** @internal The seconds of clip that the last tick covered, signed as it was last going. */
  stride = 0;
  /** @internal */
  readonly cursor: MarkerCursor | undefined;
  protected readonly pingPong: boolean;
  private readonly from: number | undefined;
  private clipTime = 0;
  private ownSpeed: number;
  private ownWeight = 1;
  /** -1 on the way back of a ping-pong. */
  private direction = 1;
  /** It stands at the start of a pass, whose first markers it has not crossed. */
  private isFresh = true;
  private hasJumped = false;

  /** @internal */
  constructor(
    readonly clip: Clip,
    { loop, repeat, speed = 1, from, rootMotion = true, steer }: PlaybackOptions,
  ) {
    this.passes = repeat ?? (loop ? Infinity : 1);
    this.pingPong = loop === 'pingPong';
    this.ownSpeed = speed;
    this.from = from;
    this.role = rootMotion ? 'drives' : 'follows';
    this.steering = Number(steer ?? 0);
    this.cursor = clip.markers.length > 0 ? new MarkerCursor(this) : undefined;
    this.rewind();
  }

  /** Where it is in the clip, in seconds. */
  get time(): number {
    return this.clipTime;
  }

  /** Whether it has made all its passes. */
  get done(): boolean {
    return this.completions >= this.passes;
  }

  /** A multiple of the clip's own pace; below 0 it plays backward. Reversing a held clip plays it back. */
  get speed(): number {
    return this.ownSpeed;
  }

  set speed(speed: number) {
    if (speed === this.ownSpeed) return;
    this.ownSpeed = checkSpeed(`The speed of "${this.clip.name}"`, speed);
    // A door that is held open shuts again.
    if (this.done && speed !== 0 && this.leftInPass > 0) this.completions--;
    if (this.isFresh && this.elapsed === 0) this.rewind();
  }

  /** Scales its say, from 0 to 1. */
  get weight(): number {
    return this.ownWeight;
  }

  set weight(weight: number) {
    this.ownWeight = checkNumber(`The weight of "${this.clip.name}"`, weight, 0, 1);
  }

  pause(): this {
    this.paused = true;
    return this;
  }

  resume(): this {
    this.paused = false;
    return this;
  }

  /** Jumps to a time, which is clamped to the clip. The jump emits no motion and no events. */
  seek(time: number): this {
    checkNumber(`The time to seek in "${this.clip.name}"`, time);
    this.clipTime = Math.max(0, Math.min(time, this.clip.duration));
    this.completions = Math.min(this.completions, this.passes - 1);
    this.stride = 0;
    this.isFresh = false;
    this.hasJumped = true;
    return this;
  }

  /** Goes back to where it started, and keeps its counts. */
  rewind(): this {
    this.seek(this.from ?? (this.ownSpeed < 0 ? this.clip.duration : 0));
    this.direction = 1;
    this.isFresh = true;
    return this;
  }

  /** Starts again as if it had never played. */
  replay(): this {
    this.elapsed = this.completions = 0;
    this.justFinished = this.paused = false;
    return this.rewind();
  }

  /** @internal Seconds of clip that are left of this pass. */
  get leftInPass(): number {
    return this.ownSpeed * this.direction < 0 ? this.clipTime : this.clip.duration - this.clipTime;
  }

  /** @internal Seconds of clip that are left in all. */
  get left(): number {
    if (this.done) return 0;
    return this.passes === Infinity
      ? Infinity
      : this.leftInPass + (this.passes - this.completions - 1) * this.clip.duration;
  }

  /** @internal The clip's time at a share of the way through the last tick. */
  timeAt(alpha: number): number {
    const { duration } = this.clip;
    const time = this.clipTime - (1 - alpha) * this.stride;
    if ((time >= 0 && time <= duration) || this.completions === 0) return time;
    const laps = Math.floor(time / duration);
    const inLap = time - laps * duration;
    return this.pingPong && laps % 2 !== 0 ? duration - inLap : inLap;
  }

  /** @internal Moves on by `step` seconds of clip, and hands its motion and events to the tick. */
  advance(tick: Tick, step: number): void {
    if (!this.audible) this.cursor?.close(tick, true);
    else if (this.hasJumped) this.cursor?.close(tick, true, this.isFresh ? undefined : this.clipTime);
    this.hasJumped = this.justFinished = false;
    this.stride = 0;
    delta.clear();
    if (!this.paused && !this.done) {
      this.elapsed += Math.abs(tick.dt);
      if (step !== 0) this.travel(tick, step);
    }
    tick.addMotion(this, delta);
  }

  /** @internal */
  save(): SavedPlayback {
    return {
      time: this.clipTime,
      speed: this.ownSpeed,
      weight: this.ownWeight,
      paused: this.paused,
      elapsed: this.elapsed,
      completions: this.completions,
      justFinished: this.justFinished,
      direction: this.direction,
      isFresh: this.isFresh,
      hasJumped: this.hasJumped,
      stride: this.stride,
      influence: this.influence,
      rootShare: this.rootShare,
      role: this.role,
      openWindows: this.cursor?.save() ?? [],
    };
  }

  /** @internal */
  load(saved: SavedPlayback): void {
    this.clipTime = saved.time;
    this.ownSpeed = saved.speed;
    this.ownWeight = saved.weight;
    this.paused = saved.paused;
    this.elapsed = saved.elapsed;
    this.completions = saved.completions;
    this.justFinished = saved.justFinished;
    this.direction = saved.direction;
    this.isFresh = saved.isFresh;
    this.hasJumped = saved.hasJumped;
    this.stride = saved.stride;
    this.influence = saved.influence;
    this.rootShare = saved.rootShare;
    this.role = saved.role;
    this.cursor?.load(saved.openWindows);
  }

  private travel(tick: Tick, step: number): void {
    const { duration } = this.clip;
    let forward = step * this.direction > 0;
    let left = Math.abs(step);
    let covered = 0;
    while (left > 0) {
      const room = forward ? duration - this.clipTime : this.clipTime;
      if (left < room - TIME_TOLERANCE) {
        this.moveTo(tick, this.clipTime + (forward ? left : -left), forward);
        covered += left;
        break;
      }
      // A single pose has no laps to count: it is over at once, or it lasts.
      if (duration === 0 && this.passes === Infinity) return this.moveTo(tick, 0, forward);
      this.moveTo(tick, forward ? duration : 0, forward);
      covered += room;
      left = left - room > TIME_TOLERANCE ? left - room : 0;
      this.completions = duration === 0 ? this.passes : this.completions + 1;
      if (this.done) {
        this.justFinished = true;
        this.cursor?.close(tick, false);
        break;
      }
      if (this.pingPong) {
        this.direction = -this.direction;
        forward = !forward;
      } else {
        this.clipTime = forward ? 0 : duration;
      }
      this.isFresh = !this.pingPong;
    }
    this.stride = forward ? covered : -covered;
  }

  private moveTo(tick: Tick, time: number, forward: boolean): void {
    if (this.rootShare > 0) this.clip.motion.append(this.clipTime, time, delta);
    if (this.audible) this.cursor?.cross(tick, this.clipTime, time, forward, this.isFresh);
    this.clipTime = time;
    this.isFresh = false;
  }
}
