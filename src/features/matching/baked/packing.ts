// Motion is smooth, so each number is stored as its miss from the line through the two before it. Misses come in blocks,
// each with the width in bits of its largest.

/** Frames in a block, and the bits that hold its width. */
const [BLOCK, WIDTH_BITS] = [16, 5];
/** No miss between 16-bit numbers is wider. */
const WIDEST = 18;
/** A read takes in a whole word. */
const SLACK = 4;

/** `values` are frame after frame of `channels` numbers. */
export function pack(values: Int16Array, channels: number): Uint8Array {
  const bytes = new Uint8Array(Math.ceil((values.length * (WIDEST + WIDTH_BITS)) / 8) + SLACK);
  const view = new DataView(bytes.buffer);
  let bit = 0;
  const write = (value: number, width: number): void => {
    view.setUint32(bit >> 3, view.getUint32(bit >> 3, true) | (value << (bit & 7)), true);
    bit += width;
  };
  for (let channel = 0; channel < channels; channel++) write(values[channel] & 0xffff, 16);
  const misses = new Uint32Array(BLOCK);
  for (let start = channels; start < values.length; start += BLOCK * channels) {
    const count = Math.min(BLOCK, (values.length - start) / channels);
    for (let channel = 0; channel < channels; channel++) {
      let bits = 0;
      for (let frame = 0, at = start + channel; frame < count; frame++, at += channels) {
        const last = values[at - channels];
        const miss = values[at] - 2 * last + (at < 2 * channels ? last : values[at - 2 * channels]);
        bits |= misses[frame] = (miss << 1) ^ (miss >> 31);
      }
      const width = 32 - Math.clz32(bits);
      write(width, WIDTH_BITS);
      for (let frame = 0; frame < count; frame++) write(misses[frame], width);
    }
  }
  return bytes.slice(0, (bit >> 3) + SLACK);
}

/** Undoes `pack`. It throws a RangeError if the bytes run out. */
export function unpack(bytes: Uint8Array, frames: number, channels: number): Int16Array {
  if (((frames - 1) / BLOCK) * channels * WIDTH_BITS > 8 * bytes.length)
    throw new RangeError('it has too few bytes');
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const values = new Int16Array(frames * channels);
  for (let channel = 0; channel < channels; channel++) values[channel] = view.getInt16(2 * channel, true);
  let bit = 16 * channels;
  for (let start = channels; start < values.length; start += BLOCK * channels) {
    const end = Math.min(start + BLOCK * channels, values.length);
    for (let first = start; first < start + channels; first++) {
      const width = (view.getInt32(bit >> 3, true) >> (bit & 7)) & ((1 << WIDTH_BITS) - 1);
      const mask = (1 << width) - 1;
      let value = values[first - channels];
      let slope = start === channels ? 0 : value - values[first - 2 * channels];
      bit += WIDTH_BITS;
      for (let at = first; at < end; at += channels, bit += width) {
        const miss = (view.getInt32(bit >> 3, true) >> (bit & 7)) & mask;
        slope += (miss >> 1) ^ -(miss & 1);
        values[at] = value += slope;
      }
    }
  }
  return values;
}
