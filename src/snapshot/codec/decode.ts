import type { Saved } from '../../common/saved.js';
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

const copy = (value: Saved): Saved => (Array.isArray(value) ? value.map(copy) : value);

class Reader {
  private at = 0;
  private readonly shapes: Shape[] = [];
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
        return this.fields();
      case CHANGES:
        return this.changes(this.shapes[this.count()]);
    }
    throw new RangeError(`No value starts with ${tag}.`);
  }

  private fields(): Saved {
    const last = Object.fromEntries(this.list(() => [this.word(), this.value()] as const));
    this.shapes.push({ names: Object.keys(last), last });
    return last;
  }

  private changes(shape: Shape): Saved {
    const { names } = shape;
    const fields = { ...shape.last };
    const bitsAt = this.at;
    this.at += Math.ceil(names.length / 8);
    for (let index = 0; index < names.length; index++) {
      const name = names[index];
      if ((this.view.getUint8(bitsAt + (index >> 3)) >> (index & 7)) & 1) fields[name] = this.value();
      else if (typeof fields[name] === 'object') fields[name] = copy(fields[name]);
    }
    return (shape.last = fields);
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

export function decode({ buffer, byteOffset, byteLength }: Uint8Array): Saved {
  return new Reader(new DataView(buffer, byteOffset, byteLength)).value();
}
