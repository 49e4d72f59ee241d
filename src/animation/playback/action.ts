import { checkNumber, describe } from '../../common/checks.js';
import { checkOptionNames, unknownName } from '../../common/unknown-name.js';
import type { Clip } from '../clip/clip.js';
import type { Mask, MaskDefinition, MaskLike } from '../rig/mask.js';
import type { ActionLayer } from './action-layer.js';
import {
  checkFlag,
  checkPlaybackOptions,
  PLAYBACK_OPTION_NAMES,
  type PlaybackOptions,
} from './playback-options.js';
import { Playback } from './playback.js';
import type { Tick } from './tick.js';

export const DEFAULT_FADE = 0.15;

/** Whether an action played to its end, or was stopped or replaced first. */
export type ActionOutcome = 'finished' | 'interrupted';

/** What an action can keep its character from doing. */
export type Blockable = 'jump' | 'crouch' | 'turn';

const BLOCKABLE: readonly Blockable[] = ['jump', 'crouch', 'turn'];

/** The options of `animator.play`. */
export interface PlayOptions extends PlaybackOptions {
  /** Seconds that it takes to fade in, and to fade out before its end. Default 0.15. */
  fade?: number;
  /** Cuts to the clip and smooths the jump away over `fade`, instead of cross-fading. Default false. */
  inertialize?: boolean;
  /** From 0 to 1. Default 1. */
  weight?: number;
  /** The joints that it takes over. Default: all that the clip animates. */
  mask?: MaskLike;
  /** It replaces what plays in its layer, and lies over lower ones. Default: 0, 1 with a mask, 2 if additive. */
  layer?: number;
  /** Keeps its last pose until it is stopped or replaced. Default: true for a single pose or with no graph. */
  hold?: boolean;
  /**
   * Waits until what plays in its layer ends, or has its window named `cancel` open.
   * A string names another window. Default false.
   */
  queue?: boolean | string;
  /** What `control` cannot make the character begin until the action ends. Default: nothing. */
  blocks?: readonly Blockable[];
  /** Called once, on the tick, when the action has finished or been interrupted. */
  onEnd?: (outcome: ActionOutcome, action: Action) => void;
}

const OPTION_NAMES = ['fade', 'inertialize', 'weight', 'mask', 'layer', 'hold', 'queue', 'blocks', 'onEnd'];

export function checkPlayOptions(options: PlayOptions, clip: Clip): void {
  checkOptionNames('play', options, [...OPTION_NAMES, ...PLAYBACK_OPTION_NAMES]);
  checkPlaybackOptions(options, clip.duration);
  checkNumber('fade', options.fade ?? 0, 0);
  checkNumber('weight', options.weight ?? 1, 0, 1);
  checkNumber('layer', options.layer ?? 0);
  checkFlag('hold', options.hold);
  checkFlag('inertialize', options.inertialize);
  if (typeof options.queue !== 'string') checkFlag('queue', options.queue);
  const { blocks = [] } = options;
  if (!Array.isArray(blocks))
    throw new TypeError(`blocks is ${describe(blocks)}. Give a list, such as ['jump'].`);
  for (const name of blocks as Blockable[])
    if (!BLOCKABLE.includes(name)) throw new TypeError(unknownName('An action', 'block', name, BLOCKABLE));
  if (options.onEnd !== undefined && typeof options.onEnd !== 'function') {
    throw new TypeError(`onEnd is ${describe(options.onEnd)}. Give a function.`);
  }
}

/** A clip started by `animator.play`, and the handle to it. */
export class Action extends Playback {
  /** How it ended, once it has. Read only. */
  outcome: ActionOutcome | undefined;
  /** Seconds that it takes to fade in and out: its `fade` option, or less if the clip is too short for that. */
  readonly fade: number;
  /** @internal Its weight, with the fade before its end: at the last tick's end, and at its start. */
  opacity = 1;
  /** @internal */
  lastOpacity = 1;
  /** @internal The graph's mask that its `mask` option names. It is saved, since the action may outlast the graph. */
  maskDefinition: MaskDefinition | undefined;
  /** Seconds of clip over which it fades out. */
  private readonly tail: number;
  /** @internal */
  envelope = 1;
  private settle: ((outcome: ActionOutcome) => void) | undefined;
  private promise: Promise<ActionOutcome> | undefined;

  /** @internal */
  constructor(
    clip: Clip,
    /** @internal */
    readonly options: Readonly<PlayOptions>,
    /** @internal */
    readonly mask: Mask | undefined,
    private readonly owner: ActionLayer,
    /** @internal Tells it from the other actions of its animator, in saved state. */
    readonly serial: number,
  ) {
    super(clip, options);
    this.opacity = this.lastOpacity = this.weight = options.weight ?? 1;
    const fade = options.fade ?? DEFAULT_FADE;
    // A short clip's two fades would otherwise meet before it was ever seen in full.
    this.tail = options.hold ? 0 : Math.min(fade * Math.abs(this.speed), this.left / 2);
    this.fade = options.hold || this.speed === 0 ? fade : this.tail / Math.abs(this.speed);
  }

  /** The layer that it plays in. */
  get layer(): number {
    return this.owner.index;
  }

  /** Settles with the outcome, and never rejects. It runs outside the tick: for exact replay, use `onEnd`. */
  get finished(): Promise<ActionOutcome> {
    if (this.outcome) return Promise.resolve(this.outcome);
    return (this.promise ??= new Promise((resolve) => (this.settle = resolve)));
  }

  /** Fades it out, or takes it off the queue. Unless it had finished, it ends as interrupted. */
  stop(fade: number = this.fade): void {
    this.owner.stop(this, checkNumber('fade', fade, 0));
  }

  /** Starts it again, even if it is over. */
  override replay(): this {
    super.replay();
    this.outcome = undefined;
    if (!this.owner.actions.includes(this)) {
      this.envelope = 1;
      this.opacity = this.lastOpacity = this.weight;
    }
    this.owner.play(this);
    return this;
  }

  /** @internal Works out its opacity for the end of this tick. One that is being replaced keeps its envelope. */
  updateOpacity({ dt }: Tick, isCurrent: boolean): void {
    if (isCurrent && this.tail > 0) {
      const left = this.left - (this.paused ? 0 : dt * Math.abs(this.speed));
      this.envelope = Math.max(0, Math.min(1, left / this.tail, this.envelope + Math.abs(dt) / this.fade));
    }
    this.lastOpacity = this.opacity;
    this.opacity = this.weight * this.envelope;
  }

  /** @internal */
  end(tick: Tick, outcome: ActionOutcome): void {
    if (this.outcome) return;
    this.outcome = outcome;
    this.cursor?.close(tick, outcome === 'interrupted');
    tick.events.push({ type: 'actionEnd', action: this, outcome });
    this.settleAs(outcome);
  }

  /** @internal */
  settleAs(outcome: ActionOutcome): void {
    this.outcome = outcome;
    this.settle?.(outcome);
    this.settle = this.promise = undefined;
  }
}
