// A baked database. Numbers are little-endian.
//
//   | "SFMOTION" | version: u32 | the file's length: u32 | checksum of the rest: 16 hex digits | the header's length: u32 |
//   | header: JSON | for each take: its constants' slots (u16) and values (f32), slots (u16), exponents (i8), packed values |
//
// The first take's constants are its whole first pose, and any other's are where that differs from the take before.
import { checksumOf, printable } from '../../../core/index.js';
import type { LeftOut } from '../build/prepare.js';
import { MOST_TAGS, type Contents } from '../data/library.js';
import type { Skeleton } from '../data/skeleton.js';
import { JOINT, SIGNALS, type Take, type TakeInfo } from '../data/take.js';
import { pack, unpack } from './packing.js';

const MAGIC = 'SFMOTION';
/** Raise it for any change, and go on reading the old ones. */
const VERSION = 1;
const [VERSION_AT, LENGTH_AT, CHECKSUM_AT, BODY_AT] = [8, 12, 16, 32];
/** Far above the largest database that can be built, and checked before the memory is taken. */
const [MOST_FRAMES, MOST_VALUES] = [2 ** 20, 2 ** 29];

/** What was said of a database when it was built. */
export interface Notes {
  readonly leftOut: readonly LeftOut[];
  readonly warnings: readonly string[];
}

interface Header extends Notes {
  skeleton: Skeleton;
  mirrors: boolean;
  takes: (TakeInfo & { frames: number; constants: number; slots: number; bytes: number })[];
}

const encode = (text: string): Uint8Array => new TextEncoder().encode(text);
const decode = (bytes: Uint8Array): string => new TextDecoder().decode(bytes);
const bytesOf = ({ buffer, byteOffset, byteLength }: ArrayBufferView): Uint8Array =>
  new Uint8Array(buffer, byteOffset, byteLength);

export function writeDatabase(
  { skeleton, mirrors, takes }: Contents,
  { leftOut, warnings }: Notes,
): Uint8Array {
  const parts: Uint8Array[] = [];
  const listed = takes.map(({ base, slots, exponents, values, ...info }, index) => {
    const changed = Uint16Array.from(base.keys()).filter(
      (slot) => base[slot] !== takes[index - 1]?.base[slot],
    );
    const packed = pack(values, exponents.length);
    parts.push(
      ...[changed, Float32Array.from(changed, (slot) => base[slot]), slots, exponents, packed].map(bytesOf),
    );
    return { ...info, constants: changed.length, slots: slots.length, bytes: packed.length };
  });
  const header = encode(
    JSON.stringify({ skeleton, mirrors, leftOut, warnings, takes: listed } satisfies Header),
  );
  parts.unshift(bytesOf(Uint32Array.of(header.length)), header);
  const bytes = new Uint8Array(parts.reduce((length, part) => length + part.length, BODY_AT));
  parts.reduce((at, part) => (bytes.set(part, at), at + part.length), BODY_AT);
  bytes.set(encode(MAGIC));
  bytes.set(bytesOf(Uint32Array.of(VERSION, bytes.length)), VERSION_AT);
  bytes.set(encode(checksumOf(bytes.subarray(BODY_AT))), CHECKSUM_AT);
  return bytes;
}

function readBody(bytes: Uint8Array): Contents & Notes {
  let at = BODY_AT;
  const next = (length: number): Uint8Array<ArrayBuffer> => {
    if (!(length >= 0 && at + length <= bytes.length)) throw new RangeError('its parts do not add up');
    return new Uint8Array(bytes.subarray(at, (at += length)));
  };
  const {
    skeleton,
    mirrors,
    leftOut,
    warnings,
    takes: listed,
  } = JSON.parse(decode(next(new Uint32Array(next(4).buffer)[0]))) as Header;
  const sum = (of: (take: Header['takes'][0]) => number): number =>
    listed.reduce((total, take) => total + of(take), 0);
  const isSound =
    listed.length > 0 &&
    listed.every(({ frames }) => Number.isInteger(frames) && frames > 1) &&
    sum(({ frames }) => frames) <= MOST_FRAMES &&
    sum(({ frames, slots }) => frames * (slots + SIGNALS)) <= MOST_VALUES &&
    new Set(listed.flatMap(({ tags }) => tags)).size <= MOST_TAGS &&
    skeleton.size > 0;
  if (!isSound) throw new RangeError('its sizes are out of range');
  let base = new Float32Array(JOINT * skeleton.names.length);
  const takes = listed.map(({ name, start, tags, loops, isFiller, frames, ...counts }): Take => {
    const changed = new Uint16Array(next(2 * counts.constants).buffer);
    base = base.slice();
    new Float32Array(next(4 * counts.constants).buffer).forEach(
      (value, index) => (base[changed[index]] = value),
    );
    const slots = new Uint16Array(next(2 * counts.slots).buffer);
    const exponents = new Int8Array(next(counts.slots + SIGNALS).buffer);
    const values = unpack(next(counts.bytes), frames, exponents.length);
    return { name, start, tags, loops, isFiller, frames, base, slots, exponents, values };
  });
  return { skeleton, mirrors, takes, leftOut, warnings: warnings.map(printable) };
}

/** `name` is what errors call the file. */
export function readDatabase(name: string, bytes: Uint8Array): Contents & Notes {
  const refuse = (fault: string, cause?: unknown): never => {
    throw new Error(`${name} could not be loaded: ${fault}`, { cause });
  };
  const again = 'Download or bake it again.';
  if (!MAGIC.startsWith(decode(bytes.subarray(0, MAGIC.length))))
    refuse(
      'it is no motion database. Make one with `npx surefoot bake`, or give takes to buildMotionDatabase().',
    );
  if (bytes.length < BODY_AT) refuse(`it is cut off: it has only ${bytes.length} bytes. ${again}`);
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const [version, length] = [VERSION_AT, LENGTH_AT].map((at) => view.getUint32(at, true));
  if (version > VERSION)
    refuse(
      `it has format version ${version}, and this surefoot reads up to ${VERSION}. Upgrade surefoot, or bake it again.`,
    );
  if (bytes.length < length) refuse(`it is cut off: it has ${bytes.length} of its ${length} bytes. ${again}`);
  const isIntact =
    version > 0 &&
    bytes.length === length &&
    checksumOf(bytes.subarray(BODY_AT)) === decode(bytes.subarray(CHECKSUM_AT, BODY_AT));
  if (!isIntact) refuse(`it is damaged: its checksum does not match. ${again}`);
  try {
    return readBody(bytes);
  } catch (error) {
    return refuse(`it is damaged (${printable((error as Error).message)}). ${again}`, error);
  }
}
