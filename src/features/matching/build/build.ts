// Loaded by the first call of `buildMotionDatabase`, so that a game with a baked file does not download it.
import {
  describeValue,
  printable,
  readClips,
  unknownName,
  type CharacterAsset,
  type ClipSources,
} from '../../../core/index.js';
import { survey } from '../data/coverage.js';
import { Frames } from '../data/frames.js';
import { classify, IDLE } from '../data/kinds.js';
import { Library, MOST_TAGS } from '../data/library.js';
import { Mirror } from '../data/mirror.js';
import { durationOf, type Take } from '../data/take.js';
import { MotionDatabase, type BuildMotionDatabaseOptions } from '../database.js';
import { fillGaps } from './fill.js';
import { warnOfGaps } from './gaps.js';
import { prepareFiller, prepareTake, type LeftOut, type Pause } from './prepare.js';
import { quantise } from './quantise.js';
import { StandIn } from './stand-in.js';
import { Body } from './trace.js';

/** In milliseconds. Longer work is broken up, so that a page can draw and a signal can fire. */
const LONGEST_TASK = 30;
/** The limits of a database, in seconds and in takes. Four hours take about 400 MB. */
const [MOST_SECONDS, MOST_TAKES] = [4 * 3600, 60_000];
/** The share of a file's progress that goes to reading and retargeting it. */
const READING = 0.8;

function createPause(signal: AbortSignal | undefined): Pause {
  let last = performance.now();
  return async () => {
    if (performance.now() - last > LONGEST_TASK) {
      await new Promise((resolve) => setTimeout(resolve));
      last = performance.now();
    }
    signal?.throwIfAborted();
  };
}

function checkTags(tags: NonNullable<BuildMotionDatabaseOptions['tags']>): void {
  const isNames = (names: unknown): boolean =>
    Array.isArray(names) && names.every((name) => typeof name === 'string');
  if (typeof tags !== 'object' || Array.isArray(tags) || !Object.values(tags).every(isNames))
    throw new TypeError(
      `The option "tags" is ${describeValue(tags)}. Give { tag: [the names of its takes] }.`,
    );
  const count = Object.keys(tags).length;
  if (count > MOST_TAGS)
    throw new RangeError(`There are ${count} tags, and the limit is ${MOST_TAGS}. Build several databases.`);
}

export async function build(
  character: CharacterAsset,
  sources: ClipSources,
  options: BuildMotionDatabaseOptions,
): Promise<MotionDatabase> {
  const { tags = {}, mirror = true, fill = true, onProgress, onWarning = console.warn, ...reading } = options;
  checkTags(tags);
  const body = new Body(character);
  const pause = createPause(options.signal);
  const warnings: string[] = [];
  const [takes, leftOut, names]: [Take[], LeftOut[], string[]] = [[], [], []];
  const { idle } = character.roles;
  const idlePose =
    idle === undefined ? undefined : (await prepareFiller(body, character.clips.get(idle), pause)).poses[0];
  const standIn = new StandIn();

  // One file at a time, since a take is many times larger as a clip.
  const entries = Object.entries(sources);
  onProgress?.(0);
  for (const [index, [key, source]] of entries.entries()) {
    const report = (share: number): void => onProgress?.((0.98 * (index + share)) / entries.length);
    const alone = Object.assign(Array.isArray(sources) ? [] : {}, { [key]: source });
    const clips = await readClips(character, alone, {
      ...reading,
      onProgress: (share) => share > 0 && report(READING * share),
      onWarning: (message) => warnings.includes(message) || warnings.push(message),
    });
    for (const clip of clips) {
      let { name } = clip;
      for (let copy = 2; names.includes(name); copy++) name = `${clip.name} ${copy}`;
      names.push(name);
      const own = Object.keys(tags).filter((tag) => tags[tag].includes(name));
      const prepared = await prepareTake(body, clip, { name, tags: own }, idlePose, pause);
      leftOut.push(...prepared.leftOut);
      for (const motion of prepared.motions) {
        takes.push(quantise(body, motion));
        if (own.length === 0 && (!idlePose || !fill)) standIn.consider(motion);
      }
    }
    if (takes.length > MOST_TAKES || takes.reduce((sum, take) => sum + durationOf(take), 0) > MOST_SECONDS)
      throw new RangeError(
        `The takes pass the limit of ${MOST_SECONDS / 3600} hours or ${MOST_TAKES} takes. Give fewer.`,
      );
    report(1);
  }
  const unknown = Object.values(tags)
    .flat()
    .find((name) => !names.includes(name));
  if (unknown !== undefined)
    throw new Error(unknownName('What the option "tags" chooses from', 'take', unknown, names));
  for (const { name, reason } of leftOut)
    if (!takes.some((take) => take.name === name))
      warnings.push(`The take "${name}" is left out: it is ${reason}. To keep it, give it a tag.`);

  const { fillers, captured } = await fillGaps(body, takes, pause);
  if (fill) takes.push(...fillers.map((motion) => quantise(body, motion)));
  const frames = new Frames(takes);
  const kinds = classify(frames, body.skeleton.size);
  const all = survey(frames, kinds, body.skeleton.size, () => true);
  if (!all.walk && !all.run) {
    const cause = names.length > 0 ? 'No take walks or runs ahead' : 'No takes were given';
    throw new Error(
      `${cause}, and ${fill ? `${character.name} has no gait of its own` : '"fill" is off'}. Give a take that does.`,
    );
  }
  if (!kinds.some((kind, frame) => kind === IDLE && takes[frames.takeOf[frame]].tags.length === 0)) {
    if (!standIn.motion) fillers.forEach((motion) => standIn.consider(motion));
    if (!standIn.motion)
      throw new Error(`Every take has a tag, and ${character.name} has no idle. Give a take with none.`);
    takes.push(quantise(body, standIn.motion));
    if (standIn.isStiff)
      warnings.push(
        'The motion database has no idle, so it stands stiffly. Add a take that stands for a while.',
      );
  }
  warnings.push(...warnOfGaps(character.name, names.length > 0 ? captured : undefined, all));
  const mirrors = mirror && !!Mirror.of(character, body.joints);
  if (mirror && !mirrors)
    warnings.push(
      `${character.name}'s left and right differ, so takes are not mirrored. Give takes that turn both ways.`,
    );

  const library = new Library({ skeleton: body.skeleton, takes, mirrors });
  const database = new MotionDatabase(library, { leftOut, warnings: warnings.map(printable) });
  for (const message of database.warnings) onWarning(message);
  onProgress?.(1);
  return database;
}
