import type { Saved, SavedFields } from '../../common/saved.js';
import { COMMON_WORDS } from './common-words.js';

/** The byte before each value. One of `SMALL` or more is itself a whole number, counted from there. */
const [NULL, FALSE, TRUE, WHOLE, SINGLE, DOUBLE, NAN, WORD, LIST, FIELDS, SMALL] = [
  0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 16,
];

let commonIndices: Map<string, number> | undefined;

class Writer {
  bytes = new Uint8Array(1024);
  length = 0;
  private view = new DataView(this.bytes.buffer);
  private readonly common = (commonIndices ??= new Map(COMMON_WORDS.map((word, index) => [word, index])));
  private readonly words = new Map<string, number>();

  value(value: Saved): void {
    if (typeof value === 'number') this.number(value);
    else if (typeof value === 'boolean') this.byte(value ? TRUE : FALSE);
    else if (value === null) this.byte(NULL);
    else if (typeof value === 'string') this.byte(WORD).word(value);
    else if (Array.isArray(value)) {
      this.byte(LIST).count(value.length);
      for (const item of value as Saved[]) this.value(item);
    } else {
      const names = Object.keys(value);
      this.byte(FIELDS).count(names.length);
      for (const name of names) this.word(name).value((value as SavedFields)[name]);
    }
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

class Reader {
  private at = 0;
  private readonly words: string[] = [];

  constructor(private readonly view: DataView) {}

  value(): Saved {
    const tag = this.view.getUint8(this.at++);
    if (tag >= SMALL) return tag - SMALL;
    switch (tag) {
      case NULL:
        return null;
      case FALSE:
      case TRUE:
        return tag === TRUE;
      case WHOLE:
        return this.count();
      case SINGLE:
        return this.view.getFloat32((this.at += 4) - 4, true);
      case DOUBLE:
        return this.view.getFloat64((this.at += 8) - 8, true);
      case NAN:
        return NaN;
      case WORD:
        return this.word();
      case LIST:
        return this.list(() => this.value());
      case FIELDS:
        return Object.fromEntries(this.list(() => [this.word(), this.value()] as const));
    }
    throw new RangeError(`No value starts with ${tag}.`);
  }

  private word(): string {
    const code = this.count();
    if (code === 0) {
      this.words.push(this.list(() => String.fromCharCode(this.count())).join(''));
      return this.words.at(-1)!;
    }
    const word = code % 2 === 1 ? COMMON_WORDS.at((code - 1) / 2) : this.words.at(code / 2 - 1);
    if (word === undefined) throw new RangeError(`There is no word ${code}.`);
    return word;
  }

  private list<Item>(read: () => Item): Item[] {
    const items: Item[] = [];
    for (let left = this.count(); left > 0; left--) items.push(read());
    return items;
  }

  private count(): number {
    for (let count = 0, scale = 1; ; scale *= 128) {
      const byte = this.view.getUint8(this.at++);
      count += (byte & 127) * scale;
      if (byte < 128) return count;
    }
  }
}

/** Each number takes the shortest form that holds it exactly, so equal data gives equal bytes. */
export function encode(value: Saved): Uint8Array {
  const writer = new Writer();
  writer.value(value);
  return writer.bytes.subarray(0, writer.length);
}

export function decode({ buffer, byteOffset, byteLength }: Uint8Array): Saved {
  return new Reader(new DataView(buffer, byteOffset, byteLength)).value();
}
