// What natural motion costs a hero, beside foot placement: a tick and a frame, short of drawing.
import { naturalMotion, placeFeet } from 'surefoot';
import type { Host } from './hosts/host.js';
import { loneHero } from './lone-hero.js';
import { bytes, checkSameWork, compare, micros, table, times, traceGarbage } from './measure.js';

const WORK = [
  { name: 'Standing', speed: 0, isRolling: false },
  { name: 'Walking', speed: 1.4, isRolling: false },
  { name: 'Running', speed: 5, isRolling: false },
  { name: 'Walking on rolling ground', speed: 1.4, isRolling: true },
];

async function heroWith(
  host: Host,
  { speed, isRolling }: (typeof WORK)[number],
  add?: typeof placeFeet | typeof naturalMotion,
) {
  const made = await loneHero(host.files.mannequin, speed, isRolling);
  add?.(made.sim, made.hero);
  return made;
}

export default async function natural(host: Host) {
  const row = table(
    'The mannequin',
    'Plain',
    'placeFeet',
    'naturalMotion',
    'To placeFeet',
    'Garbage a frame, for each',
  );
  for (const work of WORK) {
    const sides = [
      await heroWith(host, work),
      await heroWith(host, work, placeFeet),
      await heroWith(host, work, naturalMotion),
    ];
    const [plain, placed, natural] = sides.map(({ frame }) => frame);
    // By count and not by the clock, since a busy machine leaves the optimising compiler behind.
    for (const { frame } of sides) for (let count = 0; count < 20_000; count++) frame();
    const time = compare(host, { plain, placed, natural }, { rounds: 9 });
    const garbage = [];
    for (const { frame, meanSpeed } of sides) {
      checkSameWork(meanSpeed() >= 0.9 * work.speed, `one went at ${meanSpeed()} m/s`);
      garbage.push(bytes((await traceGarbage(host, frame, 3000))()));
    }
    row(
      work.name,
      ...Object.values(time).map(micros),
      times(time.natural / time.placed),
      garbage.join(' / '),
    );
  }
}
