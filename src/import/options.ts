import type { Object3D } from 'three';
import type { ClipSource } from '../animation/clip/clip-source.js';
import type { ClipOptions } from '../animation/clip/clip.js';
import type { ClipRoles } from '../animation/graph/roles.js';
import { checkNumber, describe } from '../common/checks.js';
import { checkOptionNames } from '../common/unknown-name.js';
import type { Axis } from './body/axes.js';
import { AXES } from './body/axis-names.js';
import type { Humanoid } from './body/humanoid-bones.js';
import type { CharacterAsset } from './character-asset.js';
import type { FileFormat, LoadedModel } from './read/model.js';
import type { FileSource } from './read/read-source.js';

/** A URL, a file path under Node, bytes, a `Blob`, or what a three.js loader gave. */
export type CharacterSource = FileSource | LoadedModel | Object3D;

/** Files or clips: a list, or by the name that each should have. */
export type ClipSources =
  readonly (CharacterSource | ClipSource)[] | Readonly<Record<string, CharacterSource | ClipSource>>;

/** A file, as the `loader` option gets it. */
export interface CharacterFile {
  /** What errors call it. */
  name: string;
  /** Told from its content. Undefined for one that only your loader can read. */
  format: FileFormat | undefined;
  /** The whole file. */
  bytes: ArrayBuffer;
  /** Where it came from, if from a URL or a path. */
  url: string | undefined;
}

/** More clips for `loadCharacter`, and overrides for its guesses. */
export interface LoadCharacterOptions {
  /** What errors call the character. Default: its file's name. */
  name?: string;
  /** More clips, for this skeleton or for any humanoid: a list, or by the name that each should have. */
  clips?: readonly (CharacterSource | ClipSource)[] | Readonly<Record<string, CharacterSource | ClipSource>>;
  /** A humanoid whose clips are retargeted to this one, where it has none of the same name or role. */
  borrow?: CharacterAsset;
  /** Scales the character to this height, in metres. Default: a believable size is kept. */
  height?: number;
  /** In place of `height`: the length of one unit of the file, in metres. */
  scale?: number;
  /** Of the capsule, in metres. Default: from the body. */
  radius?: number;
  /** Which way is up in the file. Default: guessed. */
  up?: Axis;
  /** Which way the character faces in the file. Default: guessed. */
  facing?: Axis;
  /** How high the ground is in the file, in its own units. Default: 0, unless the body stands far from that. */
  floor?: number;
  /** The joints of the bones that were not found, or were found wrongly. `false` says that it is no humanoid, and leaves it as authored. */
  humanoid?: Partial<Humanoid> | false;
  /** Whether to cut a one-frame lead-in, an opening T-pose and a gait's held end from clips. Default true. */
  trim?: boolean;
  /** Cuts, loops, root motion, events and windows, by clip name. */
  clipOptions?: Readonly<Record<string, ClipOptions>>;
  /** Which clip does what in the default graph, over the guesses. `undefined` leaves a role empty. */
  roles?: Partial<ClipRoles>;
  /** Buffers and textures that a model given as bytes or a `Blob` refers to, found by their names. */
  files?: readonly File[];
  /** The folder that serves a copy of `three/examples/jsm/libs/draco`. Default: where the bundler put those files. */
  dracoPath?: string;
  /** The folder that serves a copy of `three/examples/jsm/libs/basis`. Default: where the bundler put those files. */
  ktx2Path?: string;
  /** Reads a file your own way. Return nothing to leave it to the built-in loaders. */
  loader?: (
    file: CharacterFile,
  ) => Promise<LoadedModel | Object3D | undefined> | LoadedModel | Object3D | undefined;
  /** Called with a fraction that rises from 0 to 1. */
  onProgress?: (fraction: number) => void;
  /** Called with each of the asset's `warnings`. Default `console.warn`. */
  onWarning?: (message: string) => void;
  /** Cancels the load, which then rejects with the signal's reason. */
  signal?: AbortSignal;
}

const ADD_OPTIONS = [
  'trim',
  'clipOptions',
  'roles',
  'files',
  'loader',
  'onProgress',
  'onWarning',
  'signal',
] as const;

/** The options of `addClips`, each as for `loadCharacter`. `trim` and `loader` default to those of the load. */
export type AddClipsOptions = Pick<
  LoadCharacterOptions,
  'trim' | 'clipOptions' | 'roles' | 'files' | 'loader' | 'onProgress' | 'onWarning' | 'signal'
>;

const ROLES = ['idle', 'gaits', 'crouchIdle', 'crouchGaits', 'jump', 'fall', 'land', 'turnLeft', 'turnRight'];

type Check = [isValid: (value: unknown) => boolean, remedy: string];

const isObject = (value: unknown): value is object => typeof value === 'object' && value !== null;
const isRecord = (value: unknown): boolean =>
  isObject(value) && [Object.prototype, null].includes(Object.getPrototypeOf(value) as object | null);
const A_FUNCTION: Check = [(value) => typeof value === 'function', 'a function'];
const A_FOLDER: Check = [(value) => typeof value === 'string', 'the URL of a folder, as a string'];
const AN_AXIS: Check = [(value) => AXES.includes(value as Axis), `one of ${AXES.join(', ')}`];

const CHECKS: Record<keyof LoadCharacterOptions, Check | [least: number]> = {
  name: [(value) => typeof value === 'string', 'a string'],
  clips: [(value) => Array.isArray(value) || isRecord(value), 'a list of sources, or { name: source }'],
  borrow: [
    (value) => isObject(value) && 'rig' in value,
    'a loaded character, such as `await loadMannequin()`',
  ],
  height: [0.01],
  scale: [1e-6],
  radius: [0.001],
  up: AN_AXIS,
  facing: AN_AXIS,
  floor: [-Infinity],
  humanoid: [(value) => value === false || isRecord(value), '{ bone: joint }, or false'],
  trim: [(value) => typeof value === 'boolean', 'true or false'],
  clipOptions: [isRecord, '{ clip: options }'],
  roles: [isRecord, '{ role: clip }'],
  files: [Array.isArray, 'a list of files'],
  dracoPath: A_FOLDER,
  ktx2Path: A_FOLDER,
  loader: A_FUNCTION,
  onProgress: A_FUNCTION,
  onWarning: A_FUNCTION,
  signal: [(value) => isObject(value) && 'aborted' in value, "an AbortController's signal"],
};

export function checkOptions(options: LoadCharacterOptions): void {
  checkOptionNames('loadCharacter()', options, Object.keys(CHECKS));
  for (const [name, value] of Object.entries(options)) {
    if (value === undefined) continue;
    const [check, remedy] = CHECKS[name as keyof LoadCharacterOptions];
    if (typeof check === 'number') checkNumber(`The option "${name}"`, value, check);
    else if (!check(value))
      throw new TypeError(`The option "${name}" is ${describe(value)}. Give ${remedy}.`);
  }
  if (options.height !== undefined && options.scale !== undefined) {
    throw new TypeError('The options "height" and "scale" both set the size. Give only one.');
  }
  checkOptionNames('"roles"', options.roles ?? {}, ROLES);
}

export function checkAddClips(sources: ClipSources, options: AddClipsOptions): void {
  if (!Array.isArray(sources) && !isRecord(sources))
    throw new TypeError(`addClips() got ${describe(sources)}. Give a list of sources, or { name: source }.`);
  checkOptionNames('addClips()', options, ADD_OPTIONS);
  checkOptions(options);
}
