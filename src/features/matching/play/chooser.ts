import { MathUtils } from 'three';
import { ANY_KIND, IDLE, RUN, TURN, WALK } from '../data/kinds.js';
import { BRIEF, MIRRORED_SHIFT, UNTAGGED, type Library } from '../data/library.js';
import { AHEAD, costBetween, dropBias, mirrorFeatures, writePath } from '../search/features.js';
import { FEATURES } from '../search/search-index.js';
import { PATIENCE, type Layer } from './blend-stack.js';
import type { Trajectory } from './trajectory.js';

// In m/s, for a body of the usual size.
/** Slower than this is standing, and people break into a run between the other two. */
const [STANDING, BRISK, JOG] = [0.02, 1.7, 2.4];
/** A stop settles into the idle from this speed, so that the last steps end in the idle's stance. */
const SETTLING = 0.3;
/** It turns on the spot with this many radians to go, until the second. */
const [TURN_START, TURN_END] = [0.6, 0.15];
/** A cut must bring the cost under this share of that of playing on, less a gain. */
const KEEP = 0.7;
/** That gain is high after a cut, against flicker, and low after `PATIENCE` seconds, so that no poor take plays for ever. */
const [FIRST_GAIN, LAST_GAIN] = [4.5, 0.5];
/** While a style is asked for, a frame of none costs this much more. */
const OTHER_STYLE = 60;
/** A frame that is this near the one playing, in the same take, is no better. */
const NEAR = 12;
/** The limits of the pace at which a take is played, which changes in steps. */
const [SLOWEST, FASTEST] = [0.8, 1.3];
export const RATE_STEP = 1 / 20;
/** A person makes this share of a change of speed by cadence, and the rest by stride. */
const BY_CADENCE = 0.6;

const playing = /* @__PURE__ */ new Float32Array(FEATURES);
const query = /* @__PURE__ */ new Float32Array(FEATURES);
const ahead = /* @__PURE__ */ new Float64Array(3);

/** Finds the frame that best goes on from the one playing along a trajectory. */
export class Chooser {
  /** What `choose` last found. */
  frame = 0;
  isMirrored = false;
  private limit = 0;

  constructor(private readonly library: Library) {}

  /** The kinds of frame that suit a trajectory. */
  kindsFor({ goal, velocity, turn }: Trajectory, top: Layer): number {
    const { allKinds, contents, kinds } = this.library;
    const { size } = contents.skeleton;
    const [asked, speed] = [goal.length() / size, velocity.length() / size];
    const kind = kinds[Math.round(top.frame)];
    const turns = Math.abs(turn) > (kind === TURN ? TURN_END : TURN_START) ? TURN : 0;
    if (asked < STANDING && speed < SETTLING) return turns & allKinds || IDLE;
    if (asked < STANDING) return ANY_KIND & ~IDLE & ~(speed < BRISK && kind !== RUN ? RUN : 0);
    const fastest = Math.max(asked, speed) * Math.sqrt(size);
    const walks = Math.min(asked, speed) * Math.sqrt(size) < JOG ? WALK : 0;
    const gaits = walks | (fastest > BRISK ? RUN : 0);
    return (gaits & allKinds ? gaits : WALK | RUN) | turns;
  }

  private suits(top: Layer, kinds: number): boolean {
    return (this.library.kinds[Math.round(top.frame)] & kinds) !== 0;
  }

  /**
   * Returns whether there is a frame that is worth a cut. With `mustCut`, there always is. With `mustLast`, it is not
   * near the end of its take, where a character would otherwise cut back to the same few frames for ever.
   */
  choose(
    top: Layer,
    trajectory: Trajectory,
    styles: number,
    kinds: number,
    mustCut: boolean,
    mustLast: boolean,
  ): boolean {
    const { index, contents, frames } = this.library;
    const current = Math.round(top.frame);
    index.read(current, playing);
    dropBias(playing);
    if (top.isMirrored) mirrorFeatures(playing);
    query.set(playing);
    for (let point = 0; point < AHEAD.length; point++)
      writePath(query, point, trajectory.path[point], contents.skeleton.size);

    const own = this.library.stylesOf(contents.takes[frames.takeOf[current]].tags);
    const isFree = mustCut || !this.suits(top, kinds) || !(own & (styles | UNTAGGED));
    const gain = MathUtils.lerp(FIRST_GAIN, LAST_GAIN, top.age / PATIENCE);
    this.limit = isFree
      ? Infinity
      : KEEP * costBetween(query, playing) - gain + (own & styles ? 0 : OTHER_STYLE);
    this.frame = -1;
    const shunned = mustLast ? BRIEF : 0;
    this.search(styles, kinds, shunned, 0);
    if (styles !== UNTAGGED) this.search(UNTAGGED, kinds, shunned, OTHER_STYLE);
    if (this.frame < 0 && isFree && mustLast) this.search(styles | UNTAGGED, kinds, 0, 0);
    if (this.frame < 0 && mustCut) this.search(-UNTAGGED, ANY_KIND, 0, 0);
    const isSame = frames.takeOf[this.frame] === frames.takeOf[current] && this.isMirrored === top.isMirrored;
    return this.frame >= 0 && (mustCut || !isSame || Math.abs(this.frame - current) > NEAR);
  }

  /** The pace at which to play on from a frame. It keeps `last` if that is nearly right. */
  rateFor(frame: number, { path }: Trajectory, last: number): number {
    const { frames, kinds } = this.library;
    if (!(kinds[frame] & (WALK | RUN))) return 1;
    let [own, wanted] = [0, 0];
    for (let point = 0, [x, z, wantedX, wantedZ] = [0, 0, 0, 0]; point < AHEAD.length; point++) {
      frames.lookAhead(frame, AHEAD[point], ahead);
      own += Math.hypot(ahead[0] - x, ahead[1] - z);
      wanted += Math.hypot(path[point][0] - wantedX, path[point][1] - wantedZ);
      [x, z, wantedX, wantedZ] = [ahead[0], ahead[1], path[point][0], path[point][1]];
    }
    const rate = MathUtils.clamp((wanted / (own || 1)) ** BY_CADENCE, SLOWEST, FASTEST);
    return Math.abs(rate - last) < 1.5 * RATE_STEP ? last : Math.round(rate / RATE_STEP) * RATE_STEP;
  }

  private search(styles: number, kinds: number, shunned: number, surcharge: number): void {
    const { index } = this.library;
    for (let side = 0; side < 2; side++) {
      const row = index.search(
        query,
        styles,
        kinds << (side * MIRRORED_SHIFT),
        shunned,
        this.limit - surcharge,
      );
      mirrorFeatures(query);
      if (row < 0) continue;
      this.frame = row;
      this.isMirrored = side === 1;
      this.limit = index.cost + surcharge;
    }
  }
}
