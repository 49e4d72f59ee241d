import { Vector3 } from 'three';
import type { GaitPlayer } from '../graph/gait-player.js';
import { RootDelta, TurnedMove } from '../motion/root-delta.js';
import type { SavedTick } from '../saving/saved-animator.js';
import type { Animator } from './animator.js';
import type { AnimatorEvent } from './events.js';
import type { Playback } from './playback.js';
import type { RootMotionOutput } from './root-motion-output.js';

/** Times closer than this, in seconds, count as equal: sums of tick lengths miss round times by about as much. */
export const TIME_TOLERANCE = 1e-7;

/** After a change, one weighing finds the new weights, and one more forgets the old. */
const WEIGHINGS_TO_SETTLE = 2;

/** A part of a graph that moves on with each tick: a clip, a sync group or a machine's timers. */
export interface GraphClock {
  run(tick: Tick): void;
}

/** Which of the frequent clip events have a listener. The others are not created. */
export type Audience = Record<'footstep' | 'clipEvent' | 'windowStart' | 'windowEnd', boolean>;

export const EVERYONE: Readonly<Audience> = {
  footstep: true,
  clipEvent: true,
  windowStart: true,
  windowEnd: true,
};

type Output = { -readonly [Name in keyof RootMotionOutput]: RootMotionOutput[Name] };

// No tick runs within another, so all share this scratch.
const move = /* @__PURE__ */ new TurnedMove();
const footsteps: { playback: Playback; event: AnimatorEvent }[] = [];
const usedTriggers: number[] = [];

/**
 * The inputs that one tick of an animator gives its nodes and actions, and the motion and events that they return.
 * Fractional numbers are passed in its members, because engines allocate to pass them as arguments.
 */
export class Tick {
  /** In seconds, after the animator's time scale, so it may be zero or negative. */
  dt = 0;
  readonly motion: RootDelta = new RootDelta();
  /** The share of the root held by clips that drive the character. */
  drive = 0;
  heightWeight = 0;
  steering = 1;
  /** The weight that the action layers so far leave for what is below: everywhere, and at the root. */
  showing = 1;
  showingAtRoot = 1;
  /** The seconds of clip that the next playback to advance is to cover. */
  step = 0;
  audience = EVERYONE;
  gaitPlayer: GaitPlayer | undefined;
  /** Undefined while the first pose is made. */
  animator: Animator | undefined;
  /** Kept until someone takes them, so that those raised between ticks go out with the next. */
  readonly events: AnimatorEvent[] = [];
  /** What custom nodes threw, until the animator reports it. */
  errors: Error[] | undefined;
  /** How many times the graph has been weighed, and how many more it needs. At 0 it is settled. */
  weighings = 0;
  weighingsDue = WEIGHINGS_TO_SETTLE;
  /** Whether a state machine might decide otherwise than when it was last asked. */
  mayDecide = true;
  /** What the last weighing left running, in order. The list only grows, so that a tick allocates nothing. */
  readonly clocks: GraphClock[] = [];
  clockCount = 0;
  private stepper: Playback | undefined;
  /** Made when first asked for, so that a crowd does not keep it up. */
  private ownOutput: Output | undefined;

  constructor(
    public parameters: number[],
    private readonly owner: { inertialize(duration: number): void },
  ) {}

  get output(): RootMotionOutput {
    if (!this.ownOutput) {
      this.ownOutput = { translation: new Vector3(), yaw: 0, weight: 0, heightWeight: 0, steering: 1 };
      this.updateOutput();
    }
    return this.ownOutput;
  }

  /** Copies the finished tick's motion to `output`. */
  updateOutput(): void {
    if (this.ownOutput) this.writeOutput(this.ownOutput);
  }

  writeOutput(output: Output): void {
    const { motion, drive } = this;
    // The delta is already weighted, and a controller weighs the travel over the ground again.
    const { x, y, z } = motion.translation;
    if (drive > 0) output.translation.set(x / drive, y, z / drive);
    else output.translation.set(0, 0, 0);
    output.yaw = motion.yaw;
    output.weight = drive;
    output.heightWeight = this.heightWeight;
    output.steering = this.steering;
  }

  /** Has the graph weighed again, because something that its weights depend on has changed. */
  markDirty(): void {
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
  enlist(clock: GraphClock): void {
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
    if (playback.role === 'follows' || playback.hasGaitPlayer) return;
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
    return {
      translation: this.motion.translation.toArray(),
      yaw: this.motion.yaw,
      weight: this.drive,
      heightWeight: this.heightWeight,
      steering: this.steering,
      graphWeight: this.showing,
      graphRootWeight: this.showingAtRoot,
    };
  }

  load(saved: SavedTick): void {
    this.motion.translation.fromArray(saved.translation);
    this.motion.yaw = saved.yaw;
    this.drive = saved.weight;
    this.showing = saved.graphWeight;
    this.showingAtRoot = saved.graphRootWeight;
    this.heightWeight = saved.heightWeight;
    this.steering = saved.steering;
    this.updateOutput();
    this.markDirty();
  }
}
