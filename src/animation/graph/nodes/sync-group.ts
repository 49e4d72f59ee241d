import type { Tick } from '../../playback/tick.js';
import type { ClipNode } from './clip-node.js';

/** A clip that plays backward goes through its steps in reverse. */
const senseOf = ({ pace }: ClipNode): number => (pace < 0 ? -1 : 1);

/**
 * Keeps clips on the same foot. They share one phase, counted in steps, and each step takes the weighted
 * mean of the time that it takes in each of them, so a clip that plays alone keeps its own timing.
 */
export class SyncGroup {
  /** NaN until a clip with some weight says where it starts. */
  phase = NaN;
  /** Those that play in this tick. The lists only grow, so that a tick allocates nothing. */
  private readonly members: ClipNode[] = [];
  private readonly waking: boolean[] = [];
  private count = 0;

  /** Takes over the loops among `clips`, from any group further down. Beside gaits, an idle keeps its own time. */
  constructor(clips: readonly ClipNode[]) {
    const loops = clips.filter(({ playback }) => playback.passes === Infinity && playback.clip.duration > 0);
    const moving = loops.filter(({ playback }) => playback.role !== 'stands');
    const gaits = moving.filter(
      ({ playback: { clip } }) => clip.footfalls.length > 0 || clip.motion.speed > 0,
    );
    for (const node of gaits.length > 0 ? gaits : moving) node.group = this;
  }

  restart(): void {
    this.phase = NaN;
  }

  enlist(node: ClipNode, isWaking: boolean): void {
    this.members[this.count] = node;
    this.waking[this.count++] = isWaking;
  }

  advance(tick: Tick): void {
    const isStarting = Number.isNaN(this.phase);
    if (isStarting) this.phase = this.startPhase();
    const from = this.phase || 0;
    const to = this.phaseAfter(from, tick.dt);
    if (!Number.isNaN(this.phase)) this.phase = to;

    for (let index = 0; index < this.count; index++) {
      const node = this.members[index];
      const { playback } = node;
      const { steps, duration } = playback.clip;
      const start = steps.timeAt(from * senseOf(node));
      if (isStarting || this.waking[index]) {
        const time = start - Math.floor(start / duration + 1e-9) * duration;
        // A seek would skip the markers at the very start of a clip that is already there.
        if (Math.abs(time - playback.time) > 1e-6) playback.seek(time);
      }
      playback.advance(tick, steps.timeAt(to * senseOf(node)) - start);
    }
    this.count = 0;
  }

  private startPhase(): number {
    let heaviest: ClipNode | undefined;
    for (let index = 0; index < this.count; index++) {
      if (this.members[index].influence > (heaviest?.influence ?? 0)) heaviest = this.members[index];
    }
    return heaviest ? heaviest.playback.clip.steps.startPhase * senseOf(heaviest) : NaN;
  }

  private phaseAfter(phase: number, dt: number): number {
    const forward = dt > 0;
    for (let left = Math.abs(dt); left > 0;) {
      const step = forward ? Math.floor(phase) : Math.ceil(phase) - 1;
      const length = this.lengthOf(step);
      if (!Number.isFinite(length)) break;
      const room = (forward ? step + 1 - phase : phase - step) * length;
      if (left < room) return phase + (forward ? left : -left) / length;
      phase = forward ? step + 1 : step;
      left -= room;
    }
    return phase;
  }

  /** In seconds. Not finite when nothing has weight, or something with weight stands still. */
  private lengthOf(step: number): number {
    let weightedLength = 0;
    let weight = 0;
    for (let index = 0; index < this.count; index++) {
      const { influence, pace, playback } = this.members[index];
      if (influence === 0) continue;
      const length = playback.clip.steps.lengthOf(pace < 0 ? -step - 1 : step);
      weightedLength += playback.paused ? Infinity : (influence * length) / Math.abs(pace);
      weight += influence;
    }
    return weightedLength / weight;
  }
}
