import type { Vector3Like } from 'three';

const doubles = new Float64Array(3);
const words = new Int32Array(doubles.buffer);

/** Boils numbers down to one of 53 bits, so that a change in any of them can be told later, or in another process. */
export class Fingerprint {
  /** Two independent hashes. As fields, the engine might box them on every write. */
  private readonly lanes = new Int32Array(2);

  get value(): number {
    return (this.lanes[0] >>> 0) * 2 ** 21 + (this.lanes[1] >>> 11);
  }

  clear(): this {
    this.lanes[0] = 1;
    this.lanes[1] = 2;
    return this;
  }

  add(value: number): this {
    doubles[0] = value;
    return this.addWords(words, 2);
  }

  addVector({ x, y, z }: Vector3Like): this {
    doubles[0] = x;
    doubles[1] = y;
    doubles[2] = z;
    return this.addWords(words, 6);
  }

  /** Adds every number in a tree of objects and arrays. Its typed arrays must have 32-bit elements. */
  addAll(data: unknown): this {
    if (typeof data === 'number') this.add(data);
    else if (ArrayBuffer.isView(data)) {
      const count = data.byteLength >> 2;
      this.add(count).addWords(new Int32Array(data.buffer, data.byteOffset, count), count);
    } else if (typeof data === 'object' && data) for (const part of Object.values(data)) this.addAll(part);
    return this;
  }

  private addWords(source: Int32Array, count: number): this {
    const { lanes } = this;
    let first = lanes[0];
    let second = lanes[1];
    for (let at = 0; at < count; at++) {
      first = Math.imul(first ^ source[at], 0x9e3779b1);
      first ^= first >>> 15;
      second = Math.imul((second + source[at]) | 0, 0x85ebca6b);
      second ^= second >>> 13;
    }
    lanes[0] = first;
    lanes[1] = second;
    return this;
  }
}
