import { doubles } from '../../common/doubles.js';
import type { Playback } from '../playback/playback.js';
import type { Mask } from '../rig/mask.js';

// The kinds of step, which kernel/assembly/recipe.ts carries out.
export const PUSH_CLIP = 0;
const PUSH_EMPTY = 1;
const BEGIN_BLEND = 2;
const BLEND = 3;
const COVER_BY_TOTAL = 4;
const THIN = 5;
const OVERLAY = 6;
const ADD = 7;
const FILL_WITH_REST = 8;
/** Addresses are multiples of 64, which leaves these bits for the kind. */
const KIND_BITS = 63;

/**
 * How to make one character's pose, as steps on a stack: clips push poses, and blends pop them. The kernel takes
 * them all in one call. While the weights stay as they are, a recipe serves again with the clips' new times.
 *
 * Beside its values a pose has a cover, from 0 to 1 for each channel, which works as an image's alpha
 * does: masks thin it, and what is beneath shows through.
 */
export class PoseRecipe {
  /** How far through the last tick the pose is. */
  alpha = 1;
  /** The weight of the next step. It is not an argument, because engines allocate to pass a fraction. */
  weight = 1;
  /** The numbers in use, of `steps`, and the most poses that are on the stack at once. */
  length = 0;
  deepest = 0;
  /** False if it has a clip of one pose, which may be scratch that the next character overwrites. */
  canWait = true;
  /** For each step, its kind plus its address, and then its weight. The lists only grow. */
  private readonly steps = doubles(0);
  private readonly playbacks: Playback[] = [];
  private clipCount = 0;
  private depth = 0;

  clear(): void {
    this.length = this.clipCount = this.depth = this.deepest = 0;
    this.canWait = true;
  }

  pushClip(playback: Playback): void {
    this.playbacks[this.clipCount++] = playback;
    this.canWait &&= playback.clip.duration > 0;
    this.append(PUSH_CLIP + playback.clip.frames.address, 1);
  }

  pushEmpty(): void {
    this.append(PUSH_EMPTY, 1);
  }

  /** Joins the top pose, by `weight`, to a normalised blend, of which `members` have been joined before. */
  blend(members: number): void {
    if (members === 0) this.append(BEGIN_BLEND, 0);
    else this.append(BLEND, -1);
  }

  /** Makes the blend on top a cross-fade, which covers only as far as its weights add up. */
  coverByTotal(): void {
    this.append(COVER_BY_TOTAL, 0);
  }

  /** Scales the top pose's cover by `weight`. */
  thin(): void {
    if (this.weight < 1) this.append(THIN, 0);
  }

  mask(mask: Mask | undefined): void {
    if (!mask) return;
    this.weight = 1;
    this.append(THIN + mask.address, 0);
  }

  /** Lays the top pose, by `weight`, over the one beneath. */
  overlay(): void {
    this.append(OVERLAY, -1);
  }

  /** Adds the top pose, by `weight`, to the one beneath. */
  add(): void {
    this.append(ADD, -1);
  }

  fillWithRest(): void {
    this.append(FILL_WITH_REST, 0);
  }

  /** Puts each clip's time in the place of its weight. */
  readTimes(): void {
    const { steps, playbacks, length, alpha } = this;
    for (let at = 0, clip = 0; at < length; at += 2)
      if ((steps[at] & KIND_BITS) === PUSH_CLIP) steps[at + 1] = playbacks[clip++].timeAt(alpha);
  }

  /** Writes the steps as the kernel reads them, after `readTimes`. */
  writeTo(out: Float64Array, start: number): void {
    const { steps, length } = this;
    for (let at = 0; at < length; at++) out[start + at] = steps[at];
  }

  private append(code: number, pushed: number): void {
    this.steps[this.length++] = code;
    this.steps[this.length++] = this.weight;
    this.depth += pushed;
    if (this.depth > this.deepest) this.deepest = this.depth;
  }
}
