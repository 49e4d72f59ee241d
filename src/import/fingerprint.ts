import type { Clip } from '../animation/clip/clip.js';
import type { CharacterAsset } from './character-asset.js';

type Described = Pick<CharacterAsset, 'rig' | 'clips' | 'height'>;

/** Coarse, because engines round sines differently and a server must agree with its clients. */
const hundredths = (value: number): number => Math.round(value * 100 + 0.123);

function outline({ name, duration, additive, events, windows, face }: Clip): unknown[] {
  // The recipe is older than face tracks, which may make a clip longer.
  if (face) duration = Math.min(duration, face.bodyEnd - face.start);
  const times = [...events.map(({ time }) => time), ...windows.flatMap(({ start, end }) => [start, end])];
  const names = [name, ...events.map((event) => event.name), ...windows.map((window) => window.name)];
  return [names, additive, [duration, ...times].map(hundredths)];
}

/** FNV-1a, in 64 bits. */
function hash(text: string): string {
  let state = 0xcbf29ce484222325n;
  for (const byte of new TextEncoder().encode(text))
    state = BigInt.asUintN(64, (state ^ BigInt(byte)) * 0x100000001b3n);
  return state.toString(16).padStart(16, '0');
}

/**
 * A digest of a character's joints, size and clips. Stored snapshots hold it, so its recipe must never change. It
 * leaves out travel, loops and roles, which are guesses that a later release may correct.
 */
export function fingerprintOf({ rig, clips, height }: Described): string {
  return hash(JSON.stringify([rig.jointNames, rig.parents, hundredths(height), [...clips].map(outline)]));
}
