import { checkNumber, checkOptionNames, describeValue } from '../../core/index.js';
import { CLIP_ROLES, type TraversalClips } from './body/clips.js';

/**
 * The options of `traverse`. Each move is on unless it is false, and an object tunes it. Defaults that are lengths are
 * multiplied by `controller.sizeFactor`, and those that are speeds by its root.
 */
export interface TraverseOptions {
  /** Wading and swimming in what `addWater` was given. */
  swim?:
    | boolean
    | {
        /** Through the water, in m/s. Default 2. */
        speed?: number;
        /** Straight down or up, in m/s. Default 1.6. */
        diveSpeed?: number;
        /** The share of its ground speed that is left when it wades as deep as it can. Default 0.4. */
        wadeFactor?: number;
      };
  /** Climbing what `addLadder` was given. */
  ladders?:
    | boolean
    | {
        /** A multiple of the speed of the climbing clip's root motion. Default 1. */
        pace?: number;
        /** The top speed of a slide down, in m/s. Default 5. */
        slideSpeed?: number;
      };
  /** Catching ledges, and hanging from them. */
  ledges?:
    | boolean
    | {
        /** Along the ledge, in m/s. Default 0.8. */
        shimmySpeed?: number;
      };
  /** Mantles and vaults, in place of a jump at a low wall. */
  mantle?:
    | boolean
    | {
        /** The highest edge that it takes from the ground, in metres. Default 2. */
        maxHeight?: number;
      };
  /** Running along a wall that it jumps beside. */
  wallRun?:
    | boolean
    | {
        /** The longest run, in seconds. Default 1.4. */
        duration?: number;
      };
  /** Jumping off a wall from the air. */
  wallJump?:
    | boolean
    | {
        /** Away from the wall, or from a ladder or a ledge, in m/s. Default 5. */
        pushSpeed?: number;
      };
  /** Jumping again in mid-air. */
  airJump?:
    | boolean
    | {
        /** How many it has until it next stands, swims or holds on. Default 1. */
        count?: number;
      };
  /** A burst along the stick when `control.dash` is set. It has one in the air. */
  dash?:
    | boolean
    | {
        /** In metres. Default 4. */
        distance?: number;
        /** In seconds. Default 0.3. */
        duration?: number;
        /** From the end of one to the start of the next, in seconds. Default 0.4. */
        cooldown?: number;
      };
  /** Sliding down ground that is too steep to stand on. */
  slide?:
    | boolean
    | {
        /** In m/s. Default 9. */
        maxSpeed?: number;
      };
  /** The clips to play, where their names do not tell. */
  clips?: TraversalClips;
}

export type MoveOption = Exclude<keyof TraverseOptions, 'clips'>;
export type SettingOf<Move extends MoveOption> = keyof Exclude<TraverseOptions[Move], boolean | undefined>;

/** The power of `sizeFactor` that a default is multiplied by. */
const [FIXED, SPEED, LENGTH] = [0, 0.5, 1];
type Rule = readonly [usual: number, power: number, least: number, most: number];

const RULES: { [Move in MoveOption]: Record<SettingOf<Move>, Rule> } = {
  swim: { speed: [2, SPEED, 0, 100], diveSpeed: [1.6, SPEED, 0, 100], wadeFactor: [0.4, FIXED, 0.05, 1] },
  ladders: { pace: [1, FIXED, 0.1, 5], slideSpeed: [5, SPEED, 0.1, 50] },
  ledges: { shimmySpeed: [0.8, SPEED, 0.01, 20] },
  mantle: { maxHeight: [2, LENGTH, 0, 100] },
  wallRun: { duration: [1.4, FIXED, 0.1, 60] },
  wallJump: { pushSpeed: [5, SPEED, 0, 100] },
  airJump: { count: [1, FIXED, 0, 1000] },
  dash: { distance: [4, LENGTH, 0, 100], duration: [0.3, FIXED, 0.05, 5], cooldown: [0.4, FIXED, 0, 600] },
  slide: { maxSpeed: [9, SPEED, 0.1, 100] },
};

export function readSetting<Move extends MoveOption>(
  options: TraverseOptions,
  move: Move,
  name: SettingOf<Move>,
  sizeFactor: number,
): number {
  const given = options[move] as Partial<Record<SettingOf<Move>, number>> | boolean | undefined;
  const rule = RULES[move][name];
  return (typeof given === 'object' ? given[name] : undefined) ?? rule[0] * sizeFactor ** rule[1];
}

function checkMove(move: MoveOption, given: unknown): void {
  if (given === undefined || typeof given === 'boolean') return;
  if (typeof given !== 'object' || given === null || Array.isArray(given))
    throw new TypeError(`The option "${move}" is ${describeValue(given)}. Give true, false or its settings.`);
  const rules: Record<string, Rule> = RULES[move];
  checkOptionNames(`The option "${move}"`, given, Object.keys(rules));
  for (const [name, value] of Object.entries(given))
    if (value !== undefined) checkNumber(`${move}.${name}`, value, rules[name][2], rules[name][3]);
}

/** Returns a copy, which later changes to the user's object do not reach. */
export function checkOptions(options: TraverseOptions): TraverseOptions {
  const moves = Object.keys(RULES) as MoveOption[];
  checkOptionNames('traverse()', options, [...moves, 'clips']);
  for (const move of moves) checkMove(move, options[move]);
  checkOptionNames('The option "clips"', options.clips ?? {}, CLIP_ROLES);
  for (const [role, name] of Object.entries(options.clips ?? {}))
    if (name !== undefined && typeof name !== 'string')
      throw new TypeError(`clips.${role} is ${describeValue(name)}. Give a clip's name.`);
  return JSON.parse(JSON.stringify(options)) as TraverseOptions;
}
