import type { ActionLayer } from '../../animation/playback/action-layer.js';
import type { Action } from '../../animation/playback/action.js';
import type { Animator } from '../../animation/playback/animator.js';
import { saveOptions } from '../../animation/saving/actions.js';
import { toSaved, type SavedFields } from '../../common/saved.js';
import { MODE_LAYER } from '../../core/modes.js';
import { rounded } from '../plain.js';
import { REMEMBERED, type SharedAction } from '../sample.js';

/** How far from its clip's time a client may drift before it is told again, and what counts as a seek. In seconds. */
const [DRIFT, MODE_DRIFT, SEEK] = [0.03, 0.08, 1e-4];
const WEIGHT_STEPS = 16;
const [CLOCK, WEIGHT, SOUGHT, STOP] = [3, 4, 5, 6] as const;

/** One action, from its start until a while after it has faded. */
class Entry {
  shared: SharedAction;
  /** The last tick on which it was in its layer. */
  seenAt: number;
  private travel = 0;
  private elapsed = 0;
  private time: number;
  private isOver = false;

  constructor(
    readonly action: Action,
    tick: number,
    private readonly dt: number,
  ) {
    const { clip, options, maskDefinition, elapsed } = action;
    const savedOptions = saveOptions(action);
    const shared = { ...savedOptions, queue: undefined, mask: maskDefinition ?? savedOptions.mask };
    const startedAt = elapsed > 0 ? tick - 1 : tick;
    this.shared = [clip.name, toSaved(shared) as SavedFields, startedAt, [startedAt, 0, NaN], 1, null, null];
    this.time = options.from ?? ((options.speed ?? 1) < 0 ? clip.duration : 0);
    this.seenAt = tick;
  }

  /** `replay` starts the same object again. */
  get hasRestarted(): boolean {
    return this.action.elapsed < this.elapsed || (this.isOver && !this.action.outcome);
  }

  update(layer: ActionLayer, tick: number, timeScale: number): void {
    const { action } = this;
    const hasAdvanced = action.elapsed > this.elapsed;
    const stride = hasAdvanced ? Math.abs(action.stride) * Math.sign(action.speed * timeScale) : 0;
    this.noteSeek(hasAdvanced ? action.timeAt(0) : action.time, hasAdvanced ? tick - 1 : tick);
    this.travel += stride;
    this.noteClock(tick, action.paused ? 0 : action.speed * timeScale);
    // A trace of weight keeps an action's events coming.
    const weight = Math.max(
      Math.round(action.weight * WEIGHT_STEPS) / WEIGHT_STEPS,
      action.weight && 2 ** -12,
    );
    if (weight !== this.shared[WEIGHT]) this.set(WEIGHT, weight);
    const isStopped = action.outcome === 'interrupted' || (action.done && layer.current !== action);
    if (isStopped && !this.shared[STOP] && (action.outcome === 'interrupted' || action.options.hold)) {
      // One that was stopped before the animator ran has made this tick's stride in silence.
      const isLate = hasAdvanced && !action.audible;
      const fade = rounded(layer.fades.remaining + (isLate ? Math.abs(timeScale) * this.dt : 0));
      this.set(STOP, isLate ? [tick - 1, this.travel - stride, fade] : [tick, this.travel, fade]);
    }
    ({ elapsed: this.elapsed, time: this.time } = action);
    this.isOver = action.outcome !== undefined;
    this.seenAt = tick;
  }

  /** It has left its layer with no fade. */
  drop(tick: number): void {
    const wasCut = this.action.outcome !== 'finished' || this.action.options.hold;
    if (wasCut && !this.shared[STOP]) this.set(STOP, [tick, this.travel, 0]);
  }

  private noteSeek(time: number, tick: number): void {
    const { clip, passes } = this.action;
    const gap = Math.abs(time - this.time);
    const hasLooped = passes > 1 && Math.abs(gap - clip.duration) < SEEK;
    if (gap > SEEK && !hasLooped) this.set(SOUGHT, [tick, this.travel, time]);
  }

  private noteClock(tick: number, speed: number): void {
    const [since, travel, told] = this.shared[CLOCK];
    if (Number.isNaN(told)) return this.set(CLOCK, [since, 0, speed]);
    // One that is done stands at its end on every side.
    if (this.action.done) return;
    const drift = Math.abs(travel + told * (tick - since) * this.dt - this.travel);
    // A mode's clip changes pace all the time, and is drawn under IK.
    const allowed = this.action.layer === MODE_LAYER ? MODE_DRIFT : DRIFT;
    if (drift > allowed || (speed === 0 && told !== 0) || speed * told < 0)
      this.set(CLOCK, [tick, rounded(this.travel), rounded(speed)]);
  }

  /** Samples that have been sent hold the old list. */
  private set(place: number, value: SharedAction[number]): void {
    this.shared = this.shared.with(place, value) as SharedAction;
  }
}

/** Notes when an animator's actions start, stop and change pace, for clients to do the same. */
export class ActionLog {
  private readonly entries = new Map<number, Entry>();
  private readonly playing = new Map<Action, Entry>();
  private started = 0;

  constructor(private readonly dt: number) {}

  /** Call at the end of every tick. */
  update({ mixer, paused, timeScale }: Animator, tick: number): void {
    for (const layer of mixer.layers) {
      // What lies beneath the modes' clips is natural motion's own, which each side works out for itself.
      if (layer.isIdle || layer.index < MODE_LAYER) continue;
      for (const action of layer.actions)
        this.entryOf(action, tick).update(layer, tick, paused ? 0 : timeScale);
    }
    for (const [number, entry] of this.entries) {
      if (entry.seenAt === tick - 1) {
        entry.drop(tick - 1);
        if (this.playing.get(entry.action) === entry) this.playing.delete(entry.action);
      }
      if ((tick - entry.seenAt) * this.dt > REMEMBERED) this.entries.delete(number);
    }
  }

  clear(): void {
    this.entries.clear();
    this.playing.clear();
  }

  read(): Record<number, SharedAction> {
    return Object.fromEntries([...this.entries].map(([number, { shared }]) => [number, shared]));
  }

  private entryOf(action: Action, tick: number): Entry {
    const known = this.playing.get(action);
    if (known && !known.hasRestarted) return known;
    const entry = new Entry(action, tick, this.dt);
    this.playing.set(action, entry);
    this.entries.set(this.started++, entry);
    return entry;
  }
}
