import { forEachRun } from '../data/kinds.js';
import { DOWN, PELVIS, RATE, SIGNALS, VELOCITY_X, VELOCITY_Z, type Motion } from '../data/take.js';
import { normalise } from './blend-cycles.js';
import { alignRotations } from './quantise.js';

/** A stand is slower than this, in m/s, and lasts this many frames. The second is cut from each of its ends. */
const [STILL, SETTLING, SHORTEST] = [0.08, 15, RATE];

const INFO = { name: 'Stand', start: 0, tags: [], loops: true, isFiller: true };

const speedOf = (signals: Float32Array): number => Math.hypot(signals[VELOCITY_X], signals[VELOCITY_Z]);
const stilled = (signals: Float32Array): Float32Array =>
  signals
    .slice()
    .fill(0, 0, PELVIS - 1)
    .fill(1, DOWN, SIGNALS);
const meanOf = (frames: Float32Array[]): Float32Array =>
  frames[0].map((_, at) => frames.reduce((sum, frame) => sum + frame[at], 0) / frames.length);

/** Makes an idle for a character that has none: its longest stand, to and fro, or else the mean pose of its slowest take. */
export class StandIn {
  motion: Motion | undefined;
  private longest = SHORTEST;
  private slowest = Infinity;

  /** Whether no take stood, so that it is one pose. */
  get isStiff(): boolean {
    return this.longest === SHORTEST;
  }

  consider({ poses, signals }: Motion): void {
    const stands = (frame: number): boolean =>
      speedOf(signals[frame]) < STILL && signals[frame][DOWN] + signals[frame][DOWN + 1] === 2;
    forEachRun(0, poses.length, stands, (start, end) => {
      if (end - start <= this.longest) return;
      this.longest = end - start;
      const toAndFro = (frames: Float32Array[]): Float32Array[] => {
        const part = frames.slice(start + SETTLING, end - SETTLING);
        return [...part, ...part.toReversed().slice(1)].map((frame) => frame.slice());
      };
      this.motion = { ...INFO, poses: toAndFro(poses), signals: toAndFro(signals).map(stilled) };
    });
    const pace = signals.reduce((sum, own) => sum + speedOf(own), 0) / signals.length;
    if (!this.isStiff || pace >= this.slowest) return;
    this.slowest = pace;
    for (const pose of poses) alignRotations(pose, poses[0]);
    const [pose, still] = [normalise(meanOf(poses)), stilled(meanOf(signals))];
    this.motion = { ...INFO, poses: [pose, pose.slice()], signals: [still, still] };
  }
}
