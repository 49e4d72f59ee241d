import { describe } from '../../common/checks.js';
import type { SavedFields } from '../../common/saved.js';
import { checksumOf } from '../../common/hash.js';
import { decode } from './decode.js';
import { encode } from './encode.js';

// | magic 4 | version 2 | checksum 8 | kind 1 | state's length 4 | Rapier's length 4 | state | Rapier |
// Every later version must keep the first two. The checksum covers all that follows it.
const MAGIC = [0x89, 0x53, 0x46, 0x53];
const [VERSION_AT, CHECKSUM_AT, KIND_AT, STATE_LENGTH_AT, PHYSICS_LENGTH_AT, HEADER] = [4, 6, 14, 15, 19, 23];
const VERSION = 2;

const KINDS = ['simulation', 'character'] as const;
export type Kind = (typeof KINDS)[number];

export interface Contents {
  state: SavedFields;
  /** Rapier's own snapshot, which is empty for one character. */
  physics: Uint8Array;
}

export interface Sealed {
  bytes: Uint8Array;
  checksum: string;
}

export function seal(kind: Kind, { state, physics }: Contents): Sealed {
  const encoded = encode(state);
  const bytes = new Uint8Array(HEADER + encoded.length + physics.length);
  const view = new DataView(bytes.buffer);
  bytes.set(MAGIC);
  view.setUint16(VERSION_AT, VERSION, true);
  view.setUint8(KIND_AT, KINDS.indexOf(kind));
  view.setUint32(STATE_LENGTH_AT, encoded.length, true);
  view.setUint32(PHYSICS_LENGTH_AT, physics.length, true);
  bytes.set(encoded, HEADER);
  bytes.set(physics, HEADER + encoded.length);
  const checksum = checksumOf(bytes.subarray(KIND_AT));
  view.setBigUint64(CHECKSUM_AT, BigInt(`0x${checksum}`), true);
  return { bytes, checksum };
}

function viewOf(given: unknown): DataView {
  if (ArrayBuffer.isView(given)) return new DataView(given.buffer, given.byteOffset, given.byteLength);
  if (given instanceof ArrayBuffer) return new DataView(given);
  throw new TypeError(`The snapshot is ${describe(given)}. Give the Uint8Array that was saved.`);
}

function checkVersion(view: DataView): void {
  const version = view.getUint16(VERSION_AT, true);
  if (version >= 1 && version <= VERSION) return;
  throw new Error(
    version > VERSION
      ? `The snapshot is newer than this surefoot: its format is version ${version}, and this one reads up to ${VERSION}. Upgrade surefoot.`
      : `The snapshot is corrupt: there is no format version ${version}. Get another copy.`,
  );
}

/** Checks every byte before anything reads them. */
export function unseal(kind: Kind, given: unknown): Contents & { checksum: string; version: number } {
  const view = viewOf(given);
  const bytes = new Uint8Array(view.buffer, view.byteOffset, view.byteLength);
  if (bytes.subarray(0, MAGIC.length).some((byte, at) => byte !== MAGIC[at]))
    throw new Error('These bytes are not a surefoot snapshot. Give what sim.snapshot() returned, as binary.');
  if (bytes.length >= CHECKSUM_AT) checkVersion(view);

  const cut = (length: string): Error =>
    new Error(`The snapshot is cut short: it has ${bytes.length} bytes of ${length}. Give the whole of it.`);
  if (bytes.length < HEADER) throw cut(`at least ${HEADER}`);
  const stateEnd = HEADER + view.getUint32(STATE_LENGTH_AT, true);
  const end = stateEnd + view.getUint32(PHYSICS_LENGTH_AT, true);
  if (bytes.length < end) throw cut(String(end));
  const checksum = checksumOf(bytes.subarray(KIND_AT));
  if (bytes.length > end || BigInt(`0x${checksum}`) !== view.getBigUint64(CHECKSUM_AT, true))
    throw new Error('The snapshot is corrupt: its bytes do not match its checksum. Get another copy.');

  if (KINDS[bytes[KIND_AT]] !== kind) {
    throw new Error(
      kind === 'simulation'
        ? 'The snapshot is of one character. Give it to sim.restoreCharacter().'
        : 'The snapshot is of a whole simulation. Give it to sim.restore().',
    );
  }
  try {
    const state = decode(bytes.subarray(HEADER, stateEnd)) as SavedFields;
    return { state, physics: bytes.subarray(stateEnd), checksum, version: view.getUint16(VERSION_AT, true) };
  } catch (cause) {
    throw new Error('The snapshot is corrupt: its state cannot be read. Get another copy.', { cause });
  }
}
