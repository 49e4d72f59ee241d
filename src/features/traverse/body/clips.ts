import { findClip, type CharacterAsset, type Clip } from '../../../core/index.js';

/** The name of the clip for each part of a move. */
export interface TraversalClips {
  /** A stroke ahead. */
  swim?: string;
  /** Treading water. */
  swimIdle?: string;
  /** A cycle up a ladder. It plays backward on the way down. */
  ladder?: string;
  /** From the last rungs to standing beyond them. */
  ladderTop?: string;
  /** Hanging still. */
  hang?: string;
  /** A cycle along a ledge, to the character's left. */
  shimmyLeft?: string;
  /** The same to its right. */
  shimmyRight?: string;
  /** From a hang to standing on the ledge. Its root motion must rise. */
  pullUp?: string;
  /** From standing to standing on a ledge. Its root motion must rise. */
  mantle?: string;
  /** Over a thin wall. Its root motion must rise. */
  vault?: string;
  /** A cycle along a wall that is on the character's left. Default: its own run, tilted. */
  wallRunLeft?: string;
  /** The same with the wall on its right. */
  wallRunRight?: string;
  /** A jump in mid-air. */
  airJump?: string;
  /** It is stretched to the length of the dash. */
  dash?: string;
  /** A cycle down a slope. */
  slide?: string;
}

export type ClipRole = keyof TraversalClips;

/** Words that make a clip something else than the plain cycle or pose. */
const VARIANT = 'back\\w*|bwd|left|right|down|start|end|enter|exit|to|attack|hit|death|die';
const not = (words: string): string => `^(?!.*\\b(${words})\\b)`;

/** Each is tried on a name's words, in lower case with spaces between them. */
const NAMES: Record<ClipRole, string> = {
  swim: `${not(`${VARIANT}|idle|up`)}.*\\b(swim\\w*|breaststroke)`,
  swimIdle: `${not(VARIANT)}.*\\b(tread\\w*|swim\\w*.* idle|idle.* swim\\w*)`,
  ladder: `${not(`${VARIANT}|idle|top|slide`)}.*\\bladder`,
  ladderTop: `${not('down|enter')}(?=.*\\bladder).*\\b(top|exit)\\b`,
  hang: `${not(`${VARIANT}|up|drop|climb|hop|jump|shimmy`)}.*\\b(hang|hanging|ledge idle)\\b`,
  shimmyLeft: `(?=.*\\b(shimmy|hang|ledge)).*\\bleft\\b`,
  shimmyRight: `(?=.*\\b(shimmy|hang|ledge)).*\\bright\\b`,
  pullUp: `\\bpull ?up\\b|\\b(hang|ledge)\\w* (to|climb|up)\\b`,
  mantle: `${not('ladder')}.*\\b(mantle|climb up)\\b`,
  vault: '\\bvault',
  wallRunLeft: '\\bwall ?run.* (left|l)\\b',
  wallRunRight: '\\bwall ?run.* (right|r)\\b',
  airJump: `${not(`${VARIANT}|idle|loop`)}.*\\b((air|double) jump|jump flip|front ?flip)`,
  dash: `${not(VARIANT)}.*\\bdash\\b`,
  slide: `${not(`${VARIANT}|wall|ladder|run\\w*`)}.*\\b(slide|sliding)\\b`,
};

export const CLIP_ROLES = /* @__PURE__ */ Object.keys(NAMES) as ClipRole[];

const RISING: readonly ClipRole[] = ['pullUp', 'mantle', 'vault'];
const rises = ({ motion }: Clip): boolean => motion.channels.height;

export type FoundClips = Partial<Record<ClipRole, Clip>>;

/** It throws if the character lacks a clip that is `given`, unless `isLenient`. */
export function findClips(
  character: CharacterAsset,
  given: TraversalClips = {},
  isLenient = true,
): FoundClips {
  const found: FoundClips = {};
  for (const role of CLIP_ROLES) {
    const name = given[role];
    const fits = RISING.includes(role) ? rises : undefined;
    const isNamed = name !== undefined && (!isLenient || character.clips.has(name));
    found[role] = isNamed ? character.clips.get(name) : findClip(character, new RegExp(NAMES[role]), fits);
    if (!isNamed || !fits || fits(found[role]!)) continue;
    if (isLenient) found[role] = undefined;
    else
      throw new Error(
        `${character.name}'s clip "${name}" does not rise, so it cannot be clips.${role}. Load it with { rootMotion: { height: true } }.`,
      );
  }
  return found;
}
