// A saved game. These names are version 1 of the format. A member that would be empty is left out.
import { describe } from '../../common/checks.js';
import { checksumOf } from '../../common/hash.js';
import type { Saved, SavedFields } from '../../common/saved.js';
import type { SavedGame } from '../../core/store.js';

const FORMAT = 'surefoot saved game';
const VERSION = 1;

export type EntityKind = 'character' | 'capsule' | 'prop' | 'animated' | 'entity';

/** What tells an entity from others in any version of the game. */
export type Identity = {
  kind: EntityKind;
  /** Of its first asset, or of its object. */
  name?: string;
  key?: string;
};

export type SavedAnimation = {
  /** The graph's own, where they are not as set-up left them. */
  parameters?: Record<string, number | boolean>;
  /** Of the machines that have a name, and of the first if it has none. */
  states?: Record<string, string>;
  /** Those that would go on for ever: loops and held poses. */
  actions?: { clip: string; time: number; options: SavedFields }[];
};

export type GameEntity = Identity & {
  /** What components call it. An entity of the set-up that has been removed has none, and nothing below. */
  id?: number;
  /** It was made during play, so `settings`, `graph` and `look` say all that is needed to make it again. */
  spawned?: true;
  position?: number[];
  rotation?: number[];
  velocity?: number[];
  angularVelocity?: number[];
  crouching?: true;
  /** Those that were changed in play. */
  settings?: SavedFields;
  /** The name of the asset that it was given in play. */
  character?: string;
  /** The place in `graphs` of the graph that it was given in play, or -1 for its asset's own. */
  graph?: number;
  look?: SavedFields;
  animation?: SavedAnimation;
  components?: SavedFields;
  /** The components that set-up gave it, and that it has lost. */
  lost?: string[];
};

export type GameState = {
  /** Simulated seconds. */
  time: number;
  graphs: SavedFields[];
  /** Those of the set-up first, in the order in which they were made. */
  entities: GameEntity[];
};

/** JSON has no infinities and no NaN. */
const writeNumbers = (_: string, value: unknown): unknown =>
  typeof value === 'number' && !Number.isFinite(value) ? { $number: String(value) } : value;

const readNumbers = (_: string, value: { $number?: string } | null): unknown =>
  value?.$number === undefined ? value : Number(value.$number);

/** With sorted keys, since a database may not keep their order. */
function checksum(state: unknown): string {
  const sorted = (_: string, value: Saved): Saved =>
    typeof value === 'object' && value !== null && !Array.isArray(value)
      ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
      : value;
  return checksumOf(new TextEncoder().encode(JSON.stringify(state, sorted)));
}

export function sealGame(game: GameState): SavedGame {
  const state: unknown = JSON.parse(JSON.stringify(game, writeNumbers));
  return { format: FORMAT, version: VERSION, checksum: checksum(state), state };
}

function parse(text: string): unknown {
  try {
    // trim() also drops the byte-order mark that some editors write.
    return JSON.parse(text.trim());
  } catch (cause) {
    throw new Error('The saved game is cut short or corrupt: it is not JSON. Give the whole of it.', {
      cause,
    });
  }
}

/** Checks all of it before anything reads it. */
export function unsealGame(given: unknown): GameState {
  const saved = (typeof given === 'string' ? parse(given) : given) as Partial<SavedGame> | null | undefined;
  if (saved?.format !== FORMAT) {
    const hint = ArrayBuffer.isView(given) ? ' A snapshot goes to sim.restore().' : '';
    throw new TypeError(
      `load() got ${describe(saved)}, which is no saved game. Give what sim.save() returned.${hint}`,
    );
  }
  if (typeof saved.version === 'number' && saved.version > VERSION) {
    throw new Error(
      `The saved game is newer than this surefoot: its format is version ${saved.version}, and this one reads ${VERSION}. Upgrade surefoot.`,
    );
  }
  if (saved.version !== VERSION || !saved.state || saved.checksum !== checksum(saved.state))
    throw new Error(
      'The saved game is cut short or corrupt: it does not match its checksum. Get another copy.',
    );
  return JSON.parse(JSON.stringify(saved.state), readNumbers) as GameState;
}
