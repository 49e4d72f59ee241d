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
  return (a as Saved[]).every((item, at) => isSame(item, (b as Saved[])[at]));
}

class Writer {
  bytes = new Uint8Array(1024);
  length = 0;
  private view = new DataView(this.bytes.buffer);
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
    const [names, values] = [Object.keys(fields), Object.values(fields)];
    const index = this.shapes.findIndex((shape) => isSame(shape.names, names));
    if (index < 0) {
      this.byte(FIELDS).count(names.length);
      names.forEach((name, at) => this.word(name).value(values[at]));
      this.shapes.push({ names, last: values });
      return;
    }
    const shape = this.shapes[index];
    const changed = values.map((value, at) => !isSame(value, shape.last[at]));
    this.byte(CHANGES).count(index);
    for (let first = 0; first < changed.length; first += 8) {
      let bits = 0;
      for (let bit = 0; bit < 8; bit++) if (changed[first + bit]) bits |= 1 << bit;
      this.byte(bits);
    }
    values.forEach((value, at) => changed[at] && this.value(value));
    shape.last = values;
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
    if (index !== undefined) return this.count(2 * index + 1);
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
export function encode(value: Saved): Uint8Array {
  const writer = new Writer();
  writer.value(value);
  return writer.bytes.subarray(0, writer.length);
}
