import {
  checkFlag,
  checkOptionNames,
  defaultGraphWith,
  describeValue,
  readFile,
  type CharacterAsset,
  type ClipSources,
  type FileSource,
} from '../../core/index.js';
import { Library } from './data/library.js';
import { bindSkeleton, humanoidBuild } from './data/skeleton.js';
import { MotionDatabase, rememberDatabase, type BuildMotionDatabaseOptions } from './database.js';
import { readDatabase } from './baked/format.js';
import { MATCHED } from './play/plugin.js';

const OPTION_NAMES = [
  'tags',
  'mirror',
  'fill',
  'trim',
  'clipOptions',
  'files',
  'loader',
  'onProgress',
  'onWarning',
  'signal',
];

/** From now on, a snapshot or a server may say that a character of this asset is matched. */
function offer(character: CharacterAsset, database: MotionDatabase): MotionDatabase {
  defaultGraphWith(character, MATCHED);
  rememberDatabase(character, database);
  return database;
}

/**
 * Makes a database for a humanoid from raw captures and ordinary clips, which need no mark-up. The character's own idle and
 * cycles fill what they lack. The character is not changed.
 *
 * @example
 * const database = await buildMotionDatabase(character, ['walks.bvh', 'runs.fbx']);
 * console.log(database.describe());
 */
export async function buildMotionDatabase(
  character: CharacterAsset,
  takes: ClipSources = [],
  options: BuildMotionDatabaseOptions = {},
): Promise<MotionDatabase> {
  humanoidBuild('buildMotionDatabase', character);
  if (!Array.isArray(takes) && ![Object.prototype, null].includes(Object.getPrototypeOf(takes ?? 0) as null))
    throw new TypeError(
      `buildMotionDatabase() got ${describeValue(takes)}. Give a list of sources, or { name: source }.`,
    );
  checkOptionNames('buildMotionDatabase()', options, OPTION_NAMES);
  checkFlag('mirror', options.mirror);
  checkFlag('fill', options.fill);
  const { build } = await import('./build/build.js');
  return offer(character, await build(character, takes, options));
}

/**
 * Opens a file from `npx surefoot bake` or `toBytes`, which must be for this character's skeleton.
 *
 * @param source - A URL, a path under Node, bytes or a `Blob`.
 * @example
 * const database = await loadMotionDatabase(character, 'hero.motion');
 */
export async function loadMotionDatabase(
  character: CharacterAsset,
  source: FileSource,
  options: Pick<BuildMotionDatabaseOptions, 'signal'> = {},
): Promise<MotionDatabase> {
  humanoidBuild('loadMotionDatabase', character);
  checkOptionNames('loadMotionDatabase()', options, ['signal']);
  const { name, bytes } = await readFile(source, { ...options, fallback: 'The motion database' });
  const contents = readDatabase(name, bytes);
  bindSkeleton(name, contents.skeleton, character);
  return offer(character, new MotionDatabase(new Library(contents), contents));
}
