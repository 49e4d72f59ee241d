import { RootDelta, TurnedMove } from '../motion/root-delta.js';
import type { SavedTick } from '../saving/saved-animator.js';
import type { AnimatorEvent } from './events.js';
import type { Playback } from './playback.js';

/** Sums of tick lengths miss round times by about this much, in seconds. */
export const TIME_TOLERANCE = 1e-7;

/** After a change, one weighing finds the new weights, and one more forgets the old. */
const WEIGHINGS_TO_SETTLE = 2;

/** Something of a graph that moves with time. */
export interface Clock {
  run(tick: Tick): void;
}

/** Which of the events that clips raise again and again have a listener. The others are never made. */
export type Audience = Record<'footstep' | 'clipEvent' | 'windowStart' | 'windowEnd', boolean>;

export const EVERYONE: Readonly<Audience> = {
  footstep: true,
  clipEvent: true,
  windowStart: true,
  windowEnd: true,
};

// No tick runs within another, so all share this scratch.
const move = /* @__PURE__ */ new TurnedMove();
const footsteps: { playback: Playback; event: AnimatorEvent }[] = [];
const usedTriggers: number[] = [];

/**
 * What one tick of an animator hands down to its nodes and actions, and what they hand back. Fractions go
 * through its members and not as arguments, for which engines would allocate.
 */
export class Tick {
  /** In seconds, after the animator's time scale, so it may be zero or negative. */
  dt = 0;
  readonly motion: RootDelta = new RootDelta();
  /** The share of the root held by clips that drive the character. */
  drive = 0;
  heightWeight = 0;
  steering = 1;
  /** How much the action layers so far let through: everywhere, and at the root. */
  showing = 1;
  showingAtRoot = 1;
  /** The seconds of clip that the next playback to advance is to cover. */
  step = 0;
  audience = EVERYONE;
  /** Kept until someone takes them, so that those raised between ticks go out with the next. */
  readonly events: AnimatorEvent[] = [];
  /** How many times the graph has been weighed, and how many more it needs. At 0 it is settled. */
  weighings = 0;
  weighingsDue = WEIGHINGS_TO_SETTLE;
  /** Whether a state machine might decide otherwise than when it was last asked. */
  mayDecide = true;
  /** What the last weighing left running, in order. The list only grows, so that a tick allocates nothing. */
  private readonly clocks: Clock[] = [];
  private clockCount = 0;
  private stepper: Playback | undefined;

  constructor(
    readonly parameters: number[],
    private readonly owner: { inertialize(duration: number): void },
  ) {}

  /** Something that the graph's weights follow from has changed. */
  stir(): void {
    this.weighingsDue = WEIGHINGS_TO_SETTLE;
    this.mayDecide = true;
  }

  /** Asks for the jump in the pose that is about to happen to be smoothed over this many seconds. */
  inertialize(duration: number): void {
    this.owner.inertialize(duration);
  }

  begin(): void {
    this.motion.clear();
    this.drive = this.heightWeight = 0;
    this.steering = this.showing = this.showingAtRoot = 1;
    this.stepper = undefined;
  }

  beginWeighing(): void {
    this.weighings++;
    this.weighingsDue--;
    this.clockCount = 0;
  }

  /** Has a clock run on every tick until the next weighing. */
  enlist(clock: Clock): void {
    this.clocks[this.clockCount++] = clock;
  }

  runClocks(): void {
    for (let index = 0; index < this.clockCount; index++) this.clocks[index].run(this);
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
    if (clip.motion.channels.height) this.heightWeight += rootShare;
    if (!clip.motion.moves) return;
    move.x = translation.x * rootShare;
    move.y = translation.y * rootShare;
    move.z = translation.z * rootShare;
    move.yaw = playback.heading;
    move.addTo(this.motion.translation);
    this.motion.yaw += yaw * rootShare;
  }

  offerFootstep(playback: Playback, event: AnimatorEvent): void {
    footsteps.push({ playback, event });
  }

  /** The trigger is reset when the tick ends, so that every state machine sees it. */
  useTrigger(slot: number): void {
    usedTriggers.push(slot);
  }

  end(): void {
    this.audience = EVERYONE;
    while (usedTriggers.length > 0) this.parameters[usedTriggers.pop()!] = 0;
    if (footsteps.length === 0) return;
    // Blended clips all step, but there is only one pair of feet.
    for (const { playback, event } of footsteps) if (playback === this.stepper) this.events.push(event);
    footsteps.length = 0;
  }

  save(): SavedTick {
    const { motion, drive, heightWeight, steering } = this;
    return { translation: motion.translation.toArray(), yaw: motion.yaw, drive, heightWeight, steering };
  }

  load(saved: SavedTick): void {
    this.motion.translation.fromArray(saved.translation);
    this.motion.yaw = saved.yaw;
    this.drive = saved.drive;
    this.heightWeight = saved.heightWeight;
    this.steering = saved.steering;
    this.stir();
  }
}
