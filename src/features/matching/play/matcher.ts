import { MathUtils } from 'three';
import type { Character, PoseNodeUpdate, SavedFields } from '../../../core/index.js';
import type { Mover } from '../../natural-motion/index.js';
import { IDLE, RUN, WALK } from '../data/kinds.js';
import { END_MARGIN, UNTAGGED, type Library } from '../data/library.js';
import { RATE } from '../data/take.js';
import { BlendStack } from './blend-stack.js';
import { Chooser, RATE_STEP } from './chooser.js';
import { Steering } from './steering.js';
import { Trajectory } from './trajectory.js';

// In seconds.
/** Between searches. */
export const INTERVAL = 0.1;
/** A cut fades in over this long, or over what is left of the take before it, but never under the second. */
const [FADE, SHORTEST_FADE] = [0.28, 0.1];
/** A take plays for this long before a better one may take its place, and for the second while the same path is asked for. */
const [SHORTEST_PLAY, STEADY_PLAY] = [0.15, 0.55];
/** A path is the same while its end is within this many metres, for a body of the usual size, and this many radians. */
const [SAME_PLACE, SAME_FACING] = [0.2, 0.25];

/** Cuts are counted round this number, which tells two to the same frame apart. */
const CUTS = 16;
/** A follower that is within this many frames of its leader only changes its pace. */
const IN_STEP = 4;

/** The tick's part of motion matching, for one character. All that it remembers is in `save`. */
export class Matcher {
  readonly stack: BlendStack;
  readonly trajectory = new Trajectory();
  /** The flags of the styles that are asked for. */
  styles = UNTAGGED;
  /** The last tick's length, in seconds. */
  lastStep = 0;
  /** Counts each change of take or of pace. */
  private cuts = 0;
  /** The frame that the last was to. */
  private cutFrame: number;
  /** The end of the path that the take playing was chosen for: x, z and yaw. */
  private readonly chosenFor = [0, 0, 0];
  /** Set while another simulation chooses the frames. */
  private isLed = false;
  private readonly steering = new Steering();
  private readonly chooser: Chooser;

  constructor(
    readonly library: Library,
    /** Ticks until its next search. Characters start at different counts, which spreads a crowd's searches. */
    private wait: number,
  ) {
    this.stack = new BlendStack(library.frames);
    this.chooser = new Chooser(library);
    this.cutFrame = library.idleFrame;
    this.stack.cut(library.idleFrame, false, 1, 0);
  }

  get isTravelling(): boolean {
    return this.playsAny(WALK | RUN, this.stack.layers.length - 1);
  }

  /** Seconds until the idle has faded in, or 0 if that is not what it is doing. */
  get settling(): number {
    const { top, layers } = this.stack;
    return this.playsAny(IDLE, layers.length - 1) ? Math.max(top.fade - top.age, 0) : 0;
  }

  get isRunning(): boolean {
    return this.playsAny(RUN, 0);
  }

  /** `period` is the ticks between searches. */
  update(
    node: PoseNodeUpdate<unknown>,
    entity: Character,
    mover: Mover,
    period: number,
    ignoresFace: boolean,
  ): void {
    const { stack, steering, trajectory } = this;
    const dt = (this.lastStep = Math.abs(node.dt));
    if (dt === 0) return;
    trajectory.read(entity, mover, steering.spin, ignoresFace);
    this.wait = (this.wait + period - 1) % period;
    if (node.isWaking) steering.spin = 0;
    this.decide(mover, node.isWaking, dt);
    stack.advance(dt);
    const { controller } = entity;
    steering.move(
      stack,
      trajectory,
      controller.contacts.length > 0 && controller.requestedSpeed > 0,
      dt,
      node.motion,
    );
    steering.turn(stack, trajectory, mover.settings.turnSpeed, dt, node.motion);
    for (let side = 0; side < 2; side++)
      if (stack.bearingAt(side, 0) > 0 && stack.bearingAt(side, -dt) <= 0)
        node.step(side === 0 ? 'left' : 'right');
  }

  /** The last cut, in small whole numbers. */
  share(): number[] {
    const { isMirrored, rate } = this.stack.top;
    return [this.cuts, this.cutFrame, Number(isMirrored), Math.round(rate / RATE_STEP)];
  }

  /** Plays on from a cut that another simulation made `age` seconds ago. */
  follow([, frame, mirrored, steps]: readonly number[], age: number): void {
    const { stack } = this;
    const { frames } = stack;
    const [isMirrored, rate] = [mirrored === 1, steps * RATE_STEP];
    if (!(Number.isInteger(frame) && frame >= 0 && frame < frames.count && rate > 0 && rate < 2))
      throw new RangeError(`the database cannot play frame ${frame} at a rate of ${rate}.`);
    const now = frames.after(frame, age * RATE * rate);
    const { top } = stack;
    const isSameTake =
      frames.takeOf[frame] === frames.takeOf[Math.floor(top.frame)] && isMirrored === top.isMirrored;
    this.isLed = true;
    if (isSameTake && Math.abs(now - top.frame) < IN_STEP) top.rate = rate;
    else this.cut(now, isMirrored, rate, false);
  }

  save(): SavedFields {
    const { stack, steering, wait, lastStep, cuts, cutFrame } = this;
    return {
      layers: stack.save(),
      chosenFor: [...this.chosenFor],
      wait,
      lastStep,
      cuts,
      cutFrame,
      slack: steering.slack,
      spin: steering.spin,
    };
  }

  load(saved: SavedFields): void {
    const { wait, lastStep, cuts, cutFrame, slack, spin } = saved as Record<string, number>;
    this.stack.load(saved.layers);
    Object.assign(this.chosenFor, saved.chosenFor);
    Object.assign(this, { wait, lastStep, cuts, cutFrame, isLed: false });
    Object.assign(this.steering, { slack, spin });
  }

  private playsAny(kinds: number, fromLayer: number): boolean {
    const { layers } = this.stack;
    for (let index = fromLayer; index < layers.length; index++)
      if (this.library.kinds[Math.round(layers[index].frame)] & kinds) return true;
    return false;
  }

  private decide(mover: Mover, isWaking: boolean, dt: number): void {
    const { chooser, trajectory, stack, library } = this;
    const { top } = stack;
    const kinds = chooser.kindsFor(trajectory, top);
    const mustCut = stack.frames.left(top.frame) <= (dt * RATE + (this.isLed ? 0 : END_MARGIN)) * top.rate;
    const isIdling = library.kinds[Math.round(top.frame)] === IDLE;
    const isSettled = top.age >= SHORTEST_PLAY;
    // A start or a stop does not wait for its turn to search, but a crowd's still share two ticks.
    const isDue = (this.wait === 0 && isSettled) || (isIdling !== (kinds === IDLE) && this.wait % 2 === 0);
    if (!mustCut && (this.isLed || !(isWaking || isDue))) return;

    trajectory.forecast(mover);
    const end = trajectory.path[trajectory.path.length - 1];
    // Where no take fits a steady path, such as a tight circle, each would be left for another after a moment.
    const isSteady = !isWaking && !isIdling && trajectory.goal.lengthSq() > 0 && this.isSamePath(end);
    if (isSteady && !mustCut && top.age < STEADY_PLAY) return;
    const mustLast = isSteady || (mustCut && trajectory.goal.lengthSq() > 0);
    if (chooser.choose(top, trajectory, this.styles, kinds, mustCut, mustLast)) {
      for (let at = 0; at < end.length; at++) this.chosenFor[at] = end[at];
      this.cut(chooser.frame, chooser.isMirrored, chooser.rateFor(chooser.frame, trajectory, NaN), isWaking);
    } else {
      const rate = chooser.rateFor(Math.round(top.frame), trajectory, top.rate);
      if (rate === top.rate) return;
      top.rate = rate;
    }
    this.cuts = (this.cuts + 1) % CUTS;
    this.cutFrame = Math.round(stack.top.frame);
  }

  private isSamePath(end: Float64Array): boolean {
    const { chosenFor, library } = this;
    const apart = Math.hypot(end[0] - chosenFor[0], end[1] - chosenFor[1]) / library.contents.skeleton.size;
    return apart < SAME_PLACE && Math.abs(end[2] - chosenFor[2]) < SAME_FACING;
  }

  private cut(frame: number, isMirrored: boolean, rate: number, isAtOnce: boolean): void {
    const { stack } = this;
    const left = stack.frames.left(stack.top.frame) / (RATE * stack.top.rate);
    stack.cut(frame, isMirrored, rate, isAtOnce ? 0 : MathUtils.clamp(left, SHORTEST_FADE, FADE));
  }
}
