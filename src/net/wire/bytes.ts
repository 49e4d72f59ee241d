const encoder = /* @__PURE__ */ new TextEncoder();
const decoder = /* @__PURE__ */ new TextDecoder();

/** Eight groups of seven bits hold any whole number that a double does. */
const LONGEST_COUNT = 8;

export class Writer {
  length = 0;
  private bytes = new Uint8Array(64);
  private view = new DataView(this.bytes.buffer);

  byte(byte: number): this {
    this.reserve(1);
    this.bytes[this.length++] = byte;
    return this;
  }

  /** A whole number of 0 or more, seven bits to a byte. */
  count(count: number): this {
    for (; count > 127; count = Math.floor(count / 128)) this.byte((count % 128) | 128);
    return this.byte(count);
  }

  /** A whole number, in which small ones of either sign are short. */
  whole(value: number): this {
    return this.count(value < 0 ? -2 * value - 1 : 2 * value);
  }

  /** 32 bits. */
  word(value: number): this {
    this.reserve(4);
    this.view.setUint32((this.length += 4) - 4, value, true);
    return this;
  }

  single(value: number): this {
    this.reserve(4);
    this.view.setFloat32((this.length += 4) - 4, value, true);
    return this;
  }

  double(value: number): this {
    this.reserve(8);
    this.view.setFloat64((this.length += 8) - 8, value, true);
    return this;
  }

  text(text: string): this {
    const bytes = encoder.encode(text);
    return this.count(bytes.length).append(bytes);
  }

  append(bytes: Uint8Array): this {
    this.reserve(bytes.length);
    this.bytes.set(bytes, this.length);
    this.length += bytes.length;
    return this;
  }

  toBytes(): Uint8Array<ArrayBuffer> {
    return this.bytes.slice(0, this.length);
  }

  private reserve(room: number): void {
    if (this.length + room <= this.bytes.length) return;
    const grown = new Uint8Array(2 * (this.length + room));
    grown.set(this.bytes);
    this.bytes = grown;
    this.view = new DataView(grown.buffer);
  }
}

/** Undoes `Writer`. It throws a RangeError where the bytes run out, or make no sense. */
export class Reader {
  private at = 0;
  private readonly view: DataView;

  constructor(private readonly bytes: Uint8Array) {
    this.view = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  }

  get isAtEnd(): boolean {
    return this.at === this.bytes.length;
  }

  byte(): number {
    return this.view.getUint8(this.at++);
  }

  count(most = Number.MAX_SAFE_INTEGER): number {
    for (let index = 0, count = 0; index < LONGEST_COUNT; index++) {
      const byte = this.byte();
      count += (byte & 127) * 128 ** index;
      if (byte < 128 && count <= most) return count;
      if (byte < 128) break;
    }
    throw new RangeError('A number is too large.');
  }

  /** How many items follow. Each takes a byte at least, so no list can be longer than its message. */
  length(): number {
    return this.count(this.bytes.length - this.at);
  }

  whole(): number {
    const count = this.count();
    return count % 2 === 1 ? -(count + 1) / 2 : count / 2;
  }

  word(): number {
    return this.view.getUint32((this.at += 4) - 4, true);
  }

  single(): number {
    return this.view.getFloat32((this.at += 4) - 4, true);
  }

  double(): number {
    return this.view.getFloat64((this.at += 8) - 8, true);
  }

  text(most = Infinity): string {
    const length = this.count();
    if (length > Math.min(most, this.bytes.length - this.at)) throw new RangeError('A text is too long.');
    return decoder.decode(this.bytes.subarray(this.at, (this.at += length)));
  }

  list<Item>(read: () => Item): Item[] {
    return Array.from({ length: this.length() }, read);
  }
}
