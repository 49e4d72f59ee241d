const mix = (state: number, word: number, factor: number): number => {
  const product = Math.imul(state ^ word, factor);
  return product ^ (product >>> 15);
};

/** 64 bits, as 16 hex digits. Each step can be undone, so a change within any one word always shows. */
export function checksumOf(bytes: Uint8Array): string {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  let [low, high, at] = [bytes.length, ~bytes.length, 0];
  for (; at < bytes.length; at += 4) {
    const word = at + 4 <= bytes.length ? view.getInt32(at, true) : lastWord(bytes, at);
    low = mix(low, word, 0x2c1b3c6d);
    high = mix(high + low, word, 0x297a2d39);
  }
  return [high, low].map((half) => (half >>> 0).toString(16).padStart(8, '0')).join('');
}

function lastWord(bytes: Uint8Array, at: number): number {
  return bytes.subarray(at).reduceRight((word, byte) => (word << 8) | byte, 0);
}
