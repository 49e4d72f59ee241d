// Motion matching on the corpus's 19 minutes of captures: the file, the search, a hero's cost, and the measures of its motion.
import { readdirSync } from 'node:fs';
import { naturalMotion, type CharacterAsset } from 'surefoot';
import { buildMotionDatabase, loadMotionDatabase, matchMotion, type MotionDatabase } from 'surefoot/matching';
import { corpusPath, hasCorpus } from '../support/corpus.js';
import { MANOEUVRES, runners } from '../support/manoeuvres.js';
import { playMatched, timeAnswers } from '../support/reach.js';
import { scalarScan } from '../support/scalar-scan.js';
import type { Host } from './hosts/host.js';
import { loneHero } from './lone-hero.js';
import { checkSameWork, compare, micros, millis, table, times } from './measure.js';

const SPEEDS = [1.4, 3];
/** Flags that every row has one of. */
const ANY = -1;

async function bake(host: Host, name: string, character: CharacterAsset, row: (...cells: string[]) => void) {
  const takes = readdirSync(corpusPath('o3de')).map((file) => corpusPath(`o3de/${file}`));
  const start = host.now();
  const built = await buildMotionDatabase(character, takes);
  const building = host.now() - start;
  const bytes = built.toBytes();
  const before = host.now();
  const database = await loadMotionDatabase(character, bytes);
  const opening = host.now() - before;
  const minutes = built.takes.reduce(
    (sum, { duration, isFiller }) => sum + (isFiller ? 0 : duration / 60),
    0,
  );
  const size = (bytes.length / 1e6 / minutes).toFixed(2);
  row(
    name,
    `${size} MB`,
    `${(building / 1e6).toFixed(1)} s`,
    millis(opening / 1000),
    times(building / opening),
  );
  return database;
}

/** The queries of real play, since those decide how much the boxes rule out. */
async function recordQueries(character: CharacterAsset, database: MotionDatabase) {
  const { index } = database.library;
  const search = index.search.bind(index);
  const queries: Float32Array[] = [];
  index.search = (query, ...rest) => (queries.push(query.slice()), search(query, ...rest));
  for (const speed of SPEEDS)
    await playMatched(character, database, { stick: MANOEUVRES['random stick'], speed });
  index.search = search;
  return queries;
}

async function searches(host: Host, character: CharacterAsset, database: MotionDatabase) {
  const { index } = database.library;
  const queries = await recordQueries(character, database);
  const scan = scalarScan(index);
  const sides = {
    scalar: () => queries.map((query) => scan(query, ANY, ANY)),
    kernel: () => queries.map((query) => index.search(query, ANY, ANY, 0, Infinity)),
  };
  checkSameWork(String(sides.scalar()) === String(sides.kernel()), 'they found different frames');
  const { scalar, kernel } = compare(host, sides, { rounds: 7, warmUp: 1 });
  const row = table('A search of', 'Scalar scan', 'Kernel', 'Faster by');
  row(
    `${index.size} frames`,
    micros(scalar / queries.length),
    micros(kernel / queries.length),
    times(scalar / kernel),
  );
}

async function heroes(host: Host, database: MotionDatabase) {
  const row = table('A tick and a frame', 'naturalMotion', 'matchMotion');
  for (const speed of SPEEDS) {
    const [natural, matched] = [
      await loneHero(host.files.mannequin, speed, false),
      await loneHero(host.files.mannequin, speed, false),
    ];
    naturalMotion(natural.sim, natural.hero);
    matchMotion(matched.sim, matched.hero, database);
    for (const { frame } of [natural, matched]) for (let count = 0; count < 10_000; count++) frame();
    const time = compare(host, { natural: natural.frame, matched: matched.frame }, { rounds: 7, warmUp: 1 });
    checkSameWork(matched.meanSpeed() >= 0.9 * speed, `one went at ${matched.meanSpeed()} m/s`);
    row(`At ${speed} m/s`, micros(time.natural), micros(time.matched));
  }
}

async function reach(character: CharacterAsset, database: MotionDatabase, speed: number) {
  const plays = [];
  for (const stick of Object.values(MANOEUVRES))
    plays.push(await playMatched(character, database, { stick, speed }));
  const answers = [];
  for (const degrees of [0, 90, 180]) answers.push(await timeAnswers(character, database, speed, degrees));
  const most = (results, name: string) => Math.max(...results.map((result) => result[name]));
  return [
    most(plays, 'skate').toFixed(2),
    Math.min(...plays.map(({ down }) => down)).toFixed(2),
    most(plays, 'turn').toFixed(0),
    most(answers, 'start').toFixed(2),
    most(answers, 'reversal').toFixed(2),
    Math.max(most(answers, 'stop'), most(answers, 'feetStop')).toFixed(2),
    `${(100 * most(answers, 'speed')).toFixed(1)}%, ${most(answers, 'heading').toFixed(1)}°`,
  ];
}

export default async function matching(host: Host) {
  if (!hasCorpus) return console.log('It needs the corpus, whose captures it plays.');
  const fileRow = table('Baked for', 'A minute', 'Building', 'Opening', 'Faster by');
  const baked = [];
  for (const { name, load } of runners(corpusPath).slice(0, 2)) {
    const character = await load();
    baked.push({ name, character, database: await bake(host, name, character, fileRow) });
  }
  await searches(host, baked[0].character, baked[0].database);
  await heroes(host, baked[0].database);
  const row = table(
    'The worst of',
    'Skate, cm/m',
    'Down',
    'Turn, °/s',
    'Start, s',
    'Reversal, s',
    'Stop, s',
    'Straight on',
  );
  for (const { name, character, database } of baked)
    for (const speed of SPEEDS) row(`${name} at ${speed} m/s`, ...(await reach(character, database, speed)));
}
