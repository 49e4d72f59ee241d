import { checksumOf, unknownName, type CharacterAsset } from '../../../core/index.js';
import { writeFeatures } from '../search/features.js';
import { SearchIndex } from '../search/search-index.js';
import { findPaces, lasts, type Pace } from './coverage.js';
import { Frames } from './frames.js';
import { classify, IDLE } from './kinds.js';
import { Poser } from './poser.js';
import { bindSkeleton, type Skeleton } from './skeleton.js';
import type { Take } from './take.js';

// A row's flags are its kind, that again if it may be played mirrored, one for having no tag, one for each tag, and `BRIEF`.
export const MIRRORED_SHIFT = 5;
export const UNTAGGED = 1 << 10;
const FIRST_TAG = 11;
export const MOST_TAGS = 20;
/** Its take would have to be left again within a step. */
export const BRIEF = 1 << 31;

/** In frames. A take is left with this many to go, which the fade out of it plays. */
export const END_MARGIN = 9;
/** A cut goes to a frame with this many to go, and is the dearer the fewer it has under the second. */
const [LEAST_LEFT, AMPLE_LEFT] = [END_MARGIN + 9, 50];
/** One with fewer than this to go is brief. */
const LASTING = END_MARGIN + 30;
/** The cost of the last frame that can be cut to, and of one of the character's own clips beside captures. */
const [END_BIAS, FILLER_BIAS] = [1.5, 0.5];
/** Directions of travel are told apart in this many sectors from ahead to behind. */
const SECTORS = 8;

/** What a file holds. */
export interface Contents {
  readonly skeleton: Skeleton;
  readonly takes: readonly Take[];
  readonly mirrors: boolean;
}

/** A database's takes, ready to be searched and played. */
export class Library {
  /** A digest of its takes' names and lengths, by which saved state knows it. */
  readonly id: string;
  readonly frames: Frames;
  readonly kinds: Uint8Array;
  /** Those that it has at all. */
  readonly allKinds: number;
  /** Where a character starts. */
  readonly idleFrame: number;
  readonly tags: readonly string[];
  readonly index: SearchIndex;
  /** The fastest that it keeps up in each sector, in m/s, or 0. */
  private readonly topSpeeds: number[];
  private readonly posers = new WeakMap<CharacterAsset, Poser>();

  constructor(readonly contents: Contents) {
    const { takes, skeleton, mirrors } = contents;
    const outline = takes.map(({ name, frames, tags }) => [name, frames, tags]);
    this.id = checksumOf(new TextEncoder().encode(JSON.stringify([skeleton.names, mirrors, outline]))).slice(
      0,
      8,
    );
    const frames = (this.frames = new Frames(takes));
    const kinds = (this.kinds = classify(frames, skeleton.size));
    this.idleFrame = Math.max(
      kinds.findIndex((kind, frame) => kind === IDLE && takes[frames.takeOf[frame]].tags.length === 0),
      0,
    );
    this.tags = [...new Set(takes.flatMap(({ tags }) => tags))].sort();
    const styles = takes.map(({ tags }) => this.stylesOf(tags));
    const hasCaptures = takes.some(({ isFiller }) => !isFiller);
    let allKinds = 0;
    this.index = new SearchIndex(frames.count, (frame, features) => {
      const take = frames.takeOf[frame];
      const { isFiller } = takes[take];
      const left = frames.left(frame);
      const nearEnd = Math.max((AMPLE_LEFT - left) / (AMPLE_LEFT - LEAST_LEFT), 0);
      const bias = END_BIAS * nearEnd ** 2 + (isFiller && hasCaptures ? FILLER_BIAS : 0);
      writeFeatures(features, frames, frame, skeleton.size, bias);
      if (left < LEAST_LEFT) return 0;
      allKinds |= kinds[frame];
      const mirrored = mirrors && !isFiller ? kinds[frame] << MIRRORED_SHIFT : 0;
      return kinds[frame] | mirrored | styles[take] | (left < LASTING ? BRIEF : 0);
    });
    this.allKinds = allKinds;
    this.topSpeeds = findTopSpeeds(findPaces(frames, kinds, () => true));
  }

  /** The flags of the takes that have any of these tags, or with none, of those that have none. */
  stylesOf(tags: readonly string[]): number {
    let styles = tags.length === 0 ? UNTAGGED : 0;
    for (const tag of tags) {
      if (!this.tags.includes(tag))
        throw new Error(unknownName('The motion database', 'tag', tag, this.tags));
      styles |= 1 << (FIRST_TAG + this.tags.indexOf(tag));
    }
    return styles;
  }

  /** The fastest that it keeps up at this many radians from straight ahead, in m/s, or 0 if it never goes that way. */
  topSpeed(direction: number): number {
    return this.topSpeeds[Math.round((Math.abs(direction) / Math.PI) * SECTORS)];
  }

  /** It throws if the character has another skeleton. `what` names the database. */
  poserFor(character: CharacterAsset, what = 'The motion database'): Poser {
    let poser = this.posers.get(character);
    if (poser) return poser;
    poser = new Poser(
      this.frames,
      character,
      bindSkeleton(what, this.contents.skeleton, character),
      this.contents.mirrors,
    );
    this.posers.set(character, poser);
    return poser;
  }
}

function findTopSpeeds(paces: readonly Pace[]): number[] {
  return Array.from({ length: SECTORS + 1 }, (_, sector) => {
    const near = paces.filter(
      ({ direction }) => Math.abs((Math.abs(direction) / Math.PI) * SECTORS - sector) < 1.2,
    );
    const speeds = Float64Array.from(near, ({ speed }) => speed).sort();
    return lasts(near) ? speeds[speeds.length - 1 - Math.min(speeds.length >> 3, 4)] : 0;
  });
}
