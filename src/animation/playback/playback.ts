import { checkNumber } from '../../common/checks.js';
import type { Clip } from '../clip/clip.js';
import { RootDelta, type Span } from '../motion/root-delta.js';
import type { SavedPlayback } from '../saving/saved-animator.js';
import { MarkerCursor, Stretch } from './marker-cursor.js';
import { checkFlag, checkSpeed, FASTEST_PLAYBACK, type PlaybackOptions } from './playback-options.js';
import { TIME_TOLERANCE, type Tick } from './tick.js';

const delta = /* @__PURE__ */ new RootDelta();
const stretch = /* @__PURE__ */ new Stretch();

/** Whether a clip moves the character, holds it still, or leaves that to input. */
export type MotionRole = 'drives' | 'stands' | 'follows';

/** One character's clock on one clip. */
export class Playback {
  // A frame reads only these two, so they stand first, on one cache line.
  private clipTime = 0;
  /** The seconds of clip that the last tick covered, negative if it was going backward. Read only. */
  stride = 0;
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
  /** Its share of the root joint at the last tick, and so of root motion. Read only. */
  rootShare = 0;
  /** Whether it lies in a `locomotion` node that the animator's `gaitPlayer` has, and so moves nothing. Read only. */
  hasGaitPlayer = false;
  /** @internal Whether its events are raised. */
  audible = false;
  /** @internal Turns its travel, in radians. */
  heading = 0;
  /** @internal Seconds of clip for each second of the tick, in a graph. */
  pace = 1;
  /** @internal It was not playing in the tick before. */
  isWaking = false;
  /** @internal The tick of the graph that it plays in, which a change to its speed or weight marks dirty. */
  graphTick: Tick | undefined;
  /** @internal */
  role: MotionRole;
  /** @internal It holds the character still instead of moving it, as an idle among gaits does. */
  stands = false;
  /** @internal */
  readonly steering: number;
  /** @internal */
  readonly passes: number;
  /** @internal */
  readonly cursor: MarkerCursor | undefined;
  /** @internal */
  protected readonly pingPong: boolean;
  private readonly from: number | undefined;
  private ownSpeed = 1;
  private ownWeight = 1;
  /** -1 on the way back of a ping-pong. */
  private direction = 1;
  /** It stands at the start of a pass, whose first markers it has not crossed. */
  private isFresh = true;
  private hasJumped = false;

  /** @internal */
  constructor(
    /** What it plays. */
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
    this.graphTick?.markDirty();
    this.followSpeed();
  }

  /** Scales its share of the pose, from 0 to 1. */
  get weight(): number {
    return this.ownWeight;
  }

  set weight(weight: number) {
    this.ownWeight = checkNumber(`The weight of "${this.clip.name}"`, weight, 0, 1);
    this.graphTick?.markDirty();
  }

  /** Whether the clip moves the character. Set it to false, and input does, also while the clip fades out. */
  get rootMotion(): boolean {
    return this.role !== 'follows';
  }

  set rootMotion(moves: boolean) {
    checkFlag('rootMotion', moves ?? null);
    if (!moves) this.role = 'follows';
    else if (this.role === 'follows') this.role = this.stands ? 'stands' : 'drives';
  }

  /** Sets `paused`. */
  pause(): this {
    this.paused = true;
    return this;
  }

  /** Clears `paused`. */
  resume(): this {
    this.paused = false;
    return this;
  }

  /** Jumps to a time, which is clamped to the clip. The jump emits no motion and no events. */
  seek(time: number): this {
    if (!Number.isFinite(time)) checkNumber(`The time to seek in "${this.clip.name}"`, time);
    this.clipTime = time;
    this.land();
    return this;
  }

  /** Goes back to where it started, and keeps its counts. */
  rewind(): this {
    this.clipTime = this.from ?? (this.ownSpeed < 0 ? this.clip.duration : 0);
    this.land();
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

  /** Seconds of clip that are left of all its passes. `Infinity` for a loop with no end. */
  get left(): number {
    if (this.done) return 0;
    return this.passes === Infinity
      ? Infinity
      : this.leftInPass + (this.passes - this.completions - 1) * this.clip.duration;
  }

  /** The clip's time at a share of the way through the last tick, from 0 to 1, such as `pose.alpha`. */
  timeAt(alpha: number): number {
    const { duration } = this.clip;
    const time = this.clipTime - (1 - alpha) * this.stride;
    if ((time >= 0 && time <= duration) || this.completions === 0) return time;
    const laps = Math.floor(time / duration);
    const inLap = time - laps * duration;
    return this.pingPong && laps % 2 !== 0 ? duration - inLap : inLap;
  }

  /** @internal Takes its speed from a graph's parameter. */
  readSpeed(parameters: readonly number[], slot: number): void {
    const speed = Math.max(-FASTEST_PLAYBACK, Math.min(parameters[slot], FASTEST_PLAYBACK));
    if (speed === this.ownSpeed) return;
    this.ownSpeed = speed;
    this.followSpeed();
  }

  /** @internal Goes to where a span starts, unless it is there: a jump would skip the markers at the very start. */
  alignWith(span: Span): void {
    const { duration } = this.clip;
    const time = span.from - Math.floor(span.from / duration + 1e-9) * duration;
    if (!(Math.abs(time - this.clipTime) > 1e-6)) return;
    this.clipTime = time;
    this.land();
  }

  /** @internal Moves on at its `pace`. */
  run(tick: Tick): void {
    tick.step = tick.dt * this.pace;
    this.advance(tick);
  }

  /** @internal Moves on by the tick's `step`, and hands it the motion and events. */
  advance(tick: Tick): void {
    if (!this.audible || (this.hasJumped && this.isFresh)) this.cursor?.close(tick, true);
    else if (this.hasJumped) this.cursor?.closeLeft(tick);
    this.hasJumped = this.justFinished = false;
    this.stride = 0;
    delta.clear();
    if (!this.paused && !this.done) {
      this.elapsed += Math.abs(tick.dt);
      if (tick.step !== 0) this.travel(tick);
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
      pingPongSign: this.direction,
      atPassStart: this.isFresh,
      seeked: this.hasJumped,
      stride: this.stride,
      influence: this.influence,
      rootShare: this.rootShare,
      motion: this.role,
      ...(this.hasGaitPlayer && { hasGaitPlayer: true }),
      openWindows: this.cursor?.save() ?? [],
    };
  }

  /** @internal */
  load(saved: SavedPlayback): void {
    // The clip may have been cut shorter since.
    this.clipTime = Math.min(saved.time, this.clip.duration);
    this.ownSpeed = saved.speed;
    this.ownWeight = saved.weight;
    this.paused = saved.paused;
    this.elapsed = saved.elapsed;
    this.completions = saved.completions;
    this.justFinished = saved.justFinished;
    this.direction = saved.pingPongSign;
    this.isFresh = saved.atPassStart;
    this.hasJumped = saved.seeked;
    this.stride = saved.stride;
    this.influence = saved.influence;
    this.rootShare = saved.rootShare;
    this.role = saved.motion;
    this.hasGaitPlayer = saved.hasGaitPlayer ?? false;
    this.cursor?.load(saved.openWindows);
  }

  private followSpeed(): void {
    // Reversing a finished clip plays it back, as when a door that is held open shuts again.
    if (this.done && this.ownSpeed !== 0 && this.leftInPass > 0) this.completions--;
    if (this.isFresh && this.elapsed === 0) this.rewind();
  }

  /** Ends a jump to `clipTime`. */
  private land(): void {
    this.clipTime = Math.max(0, Math.min(this.clipTime, this.clip.duration));
    if (this.done) this.completions--;
    this.stride = 0;
    this.isFresh = false;
    this.hasJumped = true;
  }

  private travel(tick: Tick): void {
    const { duration } = this.clip;
    let forward = tick.step * this.direction > 0;
    let left = Math.abs(tick.step);
    let covered = 0;
    while (left > 0) {
      const room = forward ? duration - this.clipTime : this.clipTime;
      const staysInLap = left < room - TIME_TOLERANCE;
      if (staysInLap) stretch.to = this.clipTime + (forward ? left : -left);
      else stretch.to = forward ? duration : 0;
      this.cover(tick, forward);
      if (staysInLap) {
        covered += left;
        break;
      }
      // A single pose has no laps to count: it is over at once, or it lasts.
      if (duration === 0 && this.passes === Infinity) return;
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

  /** Moves to the end of `stretch`. */
  private cover(tick: Tick, forward: boolean): void {
    stretch.from = this.clipTime;
    stretch.forward = forward;
    stretch.includesFrom = this.isFresh;
    if (this.rootShare > 0 && this.clip.motion.moves) this.clip.motion.appendSpan(stretch, delta);
    if (this.audible) this.cursor?.cross(tick, stretch);
    this.clipTime = stretch.to;
    this.isFresh = false;
  }
}
