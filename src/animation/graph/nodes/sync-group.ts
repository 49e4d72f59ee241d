import { Span } from '../../motion/root-delta.js';
import type { Playback } from '../../playback/playback.js';
import type { GraphClock, Tick } from '../../playback/tick.js';
import type { ClipNode } from './clip-node.js';

const phases = /* @__PURE__ */ new Span();
const times = /* @__PURE__ */ new Span();

const isMovingLoop = ({ playback: { passes, clip, role } }: ClipNode): boolean =>
  passes === Infinity && clip.duration > 0 && role !== 'stands';

const isGait = ({ playback: { clip } }: ClipNode): boolean =>
  clip.footfalls.length > 0 || clip.motion.speed > 0;

/**
 * Keeps clips on the same foot. They share one phase, counted in steps, and each step takes the weighted
 * mean of the time that it takes in each of them, so a clip that plays alone keeps its own timing.
 */
export class SyncGroup implements GraphClock {
  /** NaN until a clip with some weight gives it a starting phase. */
  phase = NaN;
  /** The phases to go between on this tick, if a gait player has chosen them. */
  given: Span | undefined;
  /** The first `count` are those that play. */
  readonly members: Playback[];
  count = 0;

  /** Drives the loops among `clips`, in place of any group further down. Beside gaits, an idle keeps its own time. */
  constructor(clips: readonly ClipNode[]) {
    const moving = clips.filter(isMovingLoop);
    const taken = moving.some(isGait) ? moving.filter(isGait) : moving;
    for (const node of taken) node.group = this;
    this.members = taken.map(({ playback }) => playback);
  }

  restart(): void {
    this.phase = NaN;
  }

  clear(): void {
    this.count = 0;
  }

  enlist(playback: Playback): void {
    this.members[this.count++] = playback;
  }

  run(tick: Tick): void {
    if (this.count === 0) return;
    const { given } = this;
    const isStarting = given !== undefined || Number.isNaN(this.phase);
    if (given) {
      phases.from = given.from;
      phases.to = this.phase = given.to;
    } else {
      if (isStarting) this.start();
      phases.from = phases.to = this.phase || 0;
      this.extendPhases(tick);
      if (!Number.isNaN(this.phase)) this.phase = phases.to;
    }

    for (let index = 0; index < this.count; index++) {
      const playback = this.members[index];
      // A clip that plays backward goes through its steps in reverse.
      const sense = playback.pace < 0 ? -1 : 1;
      times.from = phases.from * sense;
      times.to = phases.to * sense;
      playback.clip.steps.toTimes(times);
      if (isStarting || playback.isWaking) playback.alignWith(times);
      tick.step = times.to - times.from;
      playback.advance(tick);
    }
  }

  private start(): void {
    let heaviest = 0;
    for (let index = 0; index < this.count; index++) {
      const { influence, clip, pace } = this.members[index];
      if (influence <= heaviest) continue;
      heaviest = influence;
      this.phase = clip.steps.startPhase * (pace < 0 ? -1 : 1);
    }
  }

  /** Moves the end of `phases` on by the tick's time. */
  private extendPhases({ dt }: Tick): void {
    const forward = dt > 0;
    for (let left = Math.abs(dt); left > 0;) {
      const phase = phases.to;
      const step = forward ? Math.floor(phase) : Math.ceil(phase) - 1;
      let weightedLength = 0;
      let weight = 0;
      for (let index = 0; index < this.count; index++) {
        const { influence, pace, paused, clip } = this.members[index];
        if (influence === 0) continue;
        if (paused) return;
        const own = clip.steps.lengths[clip.steps.indexOf(pace < 0 ? -step - 1 : step)];
        weightedLength += (influence * own) / Math.abs(pace);
        weight += influence;
      }
      const length = weightedLength / weight;
      // Nothing has weight, or something with weight stands still.
      if (!Number.isFinite(length)) return;
      const room = (forward ? step + 1 - phase : phase - step) * length;
      if (left < room) phases.to = phase + (forward ? left : -left) / length;
      else phases.to = forward ? step + 1 : step;
      left -= room;
    }
  }
}
