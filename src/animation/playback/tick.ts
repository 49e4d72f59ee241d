import { addTurned, RootDelta } from '../motion/root-delta.js';
import type { SavedTick } from '../saving/saved-animator.js';
import type { AnimatorEvent } from './events.js';
import type { Playback } from './playback.js';

/** Sums of tick lengths miss round times by about this much, in seconds. */
export const TIME_TOLERANCE = 1e-7;

/** What one tick of an animator hands down to its nodes and actions, and what they hand back. */
export class Tick {
  count = 0;
  /** In seconds, after the animator's time scale, so it may be zero or negative. */
  dt = 0;
  readonly motion: RootDelta = new RootDelta();
  /** The share of the root held by clips that drive the character. */
  drive = 0;
  heightWeight = 0;
  steering = 1;
  /** Kept until someone takes them, so that those raised between ticks go out with the next. */
  readonly events: AnimatorEvent[] = [];
  private readonly footsteps: { playback: Playback; event: AnimatorEvent }[] = [];
  private readonly usedTriggers: number[] = [];
  private stepper: Playback | undefined;

  constructor(
    readonly parameters: Float64Array,
    /** Asks for the jump in the pose that is about to happen to be smoothed over this many seconds. */
    readonly inertialize: (duration: number) => void,
  ) {}

  save(): SavedTick {
    const { dt, motion, drive, heightWeight, steering } = this;
    return { dt, translation: motion.translation.toArray(), yaw: motion.yaw, drive, heightWeight, steering };
  }

  load(saved: SavedTick): void {
    this.dt = saved.dt;
    this.motion.translation.fromArray(saved.translation);
    this.motion.yaw = saved.yaw;
    this.drive = saved.drive;
    this.heightWeight = saved.heightWeight;
    this.steering = saved.steering;
  }

  begin(dt: number): void {
    this.count++;
    this.dt = dt;
    this.motion.clear();
    this.drive = this.heightWeight = 0;
    this.steering = 1;
    this.stepper = undefined;
  }

  /** Blends in a clip's own delta, by the same weight as its pose has at the root. */
  addMotion(playback: Playback, { translation, yaw }: RootDelta): void {
    const { clip, rootShare } = playback;
    if (rootShare === 0) return;
    if (clip.footfalls.length > 0 && (!this.stepper || rootShare > this.stepper.rootShare))
      this.stepper = playback;
    if (!clip.additive) this.steering -= rootShare * (1 - playback.steering);
    if (playback.role === 'follows') return;
    if (!clip.additive) this.drive += rootShare;
    if (playback.role === 'stands') return;
    const { x, y, z } = translation;
    addTurned(this.motion.translation, x * rootShare, y * rootShare, z * rootShare, playback.heading);
    this.motion.yaw += yaw * rootShare;
    if (clip.motion.channels.height) this.heightWeight += rootShare;
  }

  offerFootstep(playback: Playback, event: AnimatorEvent): void {
    this.footsteps.push({ playback, event });
  }

  /** The trigger is reset when the tick ends, so that every state machine sees it. */
  useTrigger(slot: number): void {
    this.usedTriggers.push(slot);
  }

  end(): void {
    while (this.usedTriggers.length > 0) this.parameters[this.usedTriggers.pop()!] = 0;
    if (this.footsteps.length === 0) return;
    // Blended clips all step, but there is only one pair of feet.
    for (const { playback, event } of this.footsteps) if (playback === this.stepper) this.events.push(event);
    this.footsteps.length = 0;
  }
}
