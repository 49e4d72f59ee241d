import { printable } from '../../common/printable.js';
import { unknownName } from '../../common/unknown-name.js';
import type { Rig } from '../rig/rig.js';
import { isKeyed, type ClipSource } from './clip-source.js';
import { Clip, type ClipOptions } from './clip.js';

/** A clip's name, its index in its set, or the clip itself. */
export type ClipLike = string | number | Clip;

/** The clips of one rig, by name and by index. */
export class ClipSet implements Iterable<Clip> {
  /** @internal Counts changes, so that what was built from the set can tell that it is stale. */
  version = 0;
  private readonly clips: Clip[] = [];

  constructor(
    /** The rig that its clips are prepared for. */
    readonly rig: Rig,
  ) {}

  /** How many clips it has. */
  get size(): number {
    return this.clips.length;
  }

  /** The names of its clips, by index. */
  get names(): string[] {
    return this.clips.map(({ name }) => name);
  }

  /** Its clips, by index. */
  [Symbol.iterator](): Iterator<Clip> {
    return this.clips[Symbol.iterator]();
  }

  /** Whether it has a clip of exactly this name. */
  has(name: string): boolean {
    return this.clips.some((clip) => clip.name === name);
  }

  /** An unknown name or index is an error that lists what there is. */
  get(wanted: ClipLike): Clip {
    if (wanted instanceof Clip) {
      if (wanted.rig === this.rig) return wanted;
      throw new Error(`Clip "${wanted.name}" was prepared for another rig. Load it with ${this.rig.name}.`);
    }
    const clip =
      typeof wanted === 'number' ? this.clips[wanted] : this.clips.find(({ name }) => name === wanted);
    if (clip) return clip;
    if (typeof wanted !== 'number') throw new Error(unknownName(this.rig.name, 'clip', wanted, this.names));
    throw new RangeError(
      `${this.rig.name} has no clip at index ${wanted}. It has ${this.size}, counted from 0.`,
    );
  }

  /**
   * Prepares a clip and adds it, in the place of any of the same name. Graphs that are already built, and
   * characters that are already playing the old one, keep that. A clip of which no track fits the rig is refused.
   */
  add(source: ClipSource | Clip, options: ClipOptions = {}): Clip {
    if (source instanceof Clip) return this.put(this.get(source).with(options));
    const clip = new Clip(this.rig, source, options);
    const { unboundTracks } = clip;
    const tracks = source.tracks.filter((track) => !isKeyed(track) || track.times.length > 0);
    if (unboundTracks.length === 0 || unboundTracks.length < tracks.length) return this.put(clip);
    const listed = unboundTracks.slice(0, 4).join(', ') + (unboundTracks.length > 4 ? ' and more' : '');
    const remedy = this.rig.isCharacter
      ? 'It is for another skeleton. To retarget it, give its file to `await character.addClips([file])`.'
      : 'Check the names of its nodes.';
    throw new Error(
      printable(`${this.rig.name} has nothing for these tracks of clip "${clip.name}": ${listed}. ${remedy}`),
    );
  }

  /** @internal Adds a clip that is already prepared for this rig. */
  put(clip: Clip): Clip {
    const index = this.clips.findIndex(({ name }) => name === clip.name);
    this.clips[index < 0 ? this.clips.length : index] = clip;
    this.version++;
    return clip;
  }

  /**
   * Replaces a clip with one that has these options or, given a new `name`, adds that beside it.
   *
   * @example
   * clips.edit('Attack', { windows: [{ name: 'hit', start: 0.2, end: 0.35 }] });
   * clips.edit('Attack', { name: 'WindUp', end: 0.2, windows: [] });
   */
  edit(clip: ClipLike, options: ClipOptions): Clip {
    return this.add(this.get(clip), options);
  }
}
