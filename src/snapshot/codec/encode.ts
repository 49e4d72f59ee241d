import type { Saved, SavedFields } from '../../common/saved.js';
import { COMMON_WORDS } from './common-words.js';
import {
  CHANGES,
  DOUBLE,
  FALSE,
  FIELDS,
  LIST,
  NAN,
  NULL,
  SINGLE,
  SMALL,
  TRUE,
  WHOLE,
  WORD,
  type Shape,
} from './tags.js';

let commonIndices: Map<string, number> | undefined;

/** Named fields never count as the same, so that equal data gives equal bytes whichever objects it shares. */
function isSame(a: Saved, b: Saved): boolean {
  if (typeof a !== 'object' || a === null) return Object.is(a, b);
  if (!Array.isArray(a) || !Array.isArray(b) || a.length !== b.length) return false;
  for (let at = 0; at < a.length; at++) if (!isSame(a[at] as Saved, b[at] as Saved)) return false;
  return true;
}

class Writer {
  bytes = new Uint8Array(1024);
  length = 0;
  private view = new DataView(this.bytes.buffer);
  /** Common words from this index on are spelled out. */
  wordCount = Infinity;
  private readonly common = (commonIndices ??= new Map(COMMON_WORDS.map((word, index) => [word, index])));
  private readonly shapes: Shape[] = [];
  private readonly words = new Map<string, number>();

  value(value: Saved): void {
    if (typeof value === 'number') this.number(value);
    else if (typeof value === 'boolean') this.byte(value ? TRUE : FALSE);
    else if (value === null) this.byte(NULL);
    else if (typeof value === 'string') this.byte(WORD).word(value);
    else if (Array.isArray(value)) {
      this.byte(LIST).count(value.length);
      for (const item of value as Saved[]) this.value(item);
    } else this.fields(value as SavedFields);
  }

  private fields(fields: SavedFields): void {
    const names = Object.keys(fields);
    const { shapes } = this;
    let index = 0;
    while (index < shapes.length && !isSame(shapes[index].names, names)) index++;
    if (index < shapes.length) return this.changes(fields, index);
    this.byte(FIELDS).count(names.length);
    for (const name of names) this.word(name).value(fields[name]);
    shapes.push({ names, last: fields });
  }

  private changes(fields: SavedFields, shapeIndex: number): void {
    const shape = this.shapes[shapeIndex];
    const { names, last } = shape;
    const bitsAt = this.byte(CHANGES).count(shapeIndex).length;
    for (let first = 0; first < names.length; first += 8) this.byte(0);
    for (let index = 0; index < names.length; index++) {
      const value = fields[names[index]];
      if (isSame(value, last[names[index]])) continue;
      this.bytes[bitsAt + (index >> 3)] |= 1 << (index & 7);
      this.value(value);
    }
    shape.last = fields;
  }

  private number(value: number): void {
    this.reserve(9);
    if (Object.is(value, value >>> 0)) {
      if (value < 256 - SMALL) this.byte(SMALL + value);
      else this.byte(WHOLE).count(value);
    } else if (Number.isNaN(value)) {
      // An engine may give a NaN any of many bit patterns.
      this.byte(NAN);
    } else if (Math.fround(value) === value) {
      this.byte(SINGLE).view.setFloat32(this.length, value, true);
      this.length += 4;
    } else {
      this.byte(DOUBLE).view.setFloat64(this.length, value, true);
      this.length += 8;
    }
  }

  /** A word is spelled out once, after a 0. From then on, its place in the list of words stands for it. */
  private word(word: string): this {
    const index = this.common.get(word);
    if (index !== undefined && index < this.wordCount) return this.count(2 * index + 1);
    const own = this.words.get(word);
    if (own !== undefined) return this.count(2 * own + 2);
    this.words.set(word, this.words.size);
    this.count(0).count(word.length);
    for (let at = 0; at < word.length; at++) this.count(word.charCodeAt(at));
    return this;
  }

  /** Seven bits to a byte, lowest first. */
  private count(count: number): this {
    for (; count > 127; count >>>= 7) this.byte((count & 127) | 128);
    return this.byte(count);
  }

  private byte(byte: number): this {
    this.reserve(1);
    this.bytes[this.length++] = byte;
    return this;
  }

  private reserve(room: number): void {
    if (this.length + room <= this.bytes.length) return;
    const grown = new Uint8Array(2 * this.bytes.length);
    grown.set(this.bytes);
    this.bytes = grown;
    this.view = new DataView(grown.buffer);
  }
}

/** Each number takes the shortest form that holds it exactly, so equal data gives equal bytes. */
export function encode(value: Saved, wordCount = Infinity): Uint8Array {
  const writer = new Writer();
  writer.wordCount = wordCount;
  writer.value(value);
  return writer.bytes.subarray(0, writer.length);
}
