// The frame's cost for each character as a crowd grows, and what instancing, level of detail and sleep save.
import { loadCharacter } from 'surefoot';
import { PerspectiveCamera } from 'three';
import { ourCrowd } from './crowds.js';
import type { Host } from './hosts/host.js';
import { checkSameWork, compare, micros, table } from './measure.js';
import { subjectsOf } from './subjects.js';

const [FEW, SOME, MANY] = [500, 1000, 5000];

export default async function scale(host: Host) {
  const [subject] = subjectsOf(host);
  const character = await loadCharacter(subject.file);
  const speed = 1.4 * character.clips.get(subject.gaits[0]).motion.speed;

  let row = table(subject.name, `Each of ${FEW}`, `Each of ${MANY}`, 'Ratio');
  for (const instanced of [false, true]) {
    const few = await ourCrowd(character, FEW, speed, { instanced });
    const many = await ourCrowd(character, MANY, speed, { instanced });
    const time = compare(host, { few: few.frame, many: many.frame }, { turnMilliseconds: 500 });
    const speeds = [few.meanSpeed(), many.meanSpeed()];
    checkSameWork(Math.min(...speeds) > 0.85 * speed, `their mean speeds are ${speeds.join(' and ')} m/s`);
    const each = [time.few / FEW, time.many / MANY];
    row(instanced ? 'Instanced' : 'Plain', ...each.map(micros), `**${(each[1] / each[0]).toFixed(2)}**`);
    for (const { sim } of [few, many]) sim.dispose();
  }

  const crowds = {
    Walking: await ourCrowd(character, SOME, speed),
    'Walking, with level of detail, seen from the middle': await ourCrowd(character, SOME, speed),
    'Standing, in an idle clip': await ourCrowd(character, SOME, 0),
    'Standing, with no model': await ourCrowd(undefined, SOME, 0),
  };
  const camera = new PerspectiveCamera(60, 16 / 9).translateY(3);
  Object.values(crowds)[1].sim.levelOfDetail = { camera };
  const contenders = Object.entries(crowds).flatMap(([name, { frame, sim }]) => [
    [name, frame],
    [`${name}: tick`, () => sim.step()],
  ]);
  const time = compare(host, Object.fromEntries(contenders), { rounds: 9, turnMilliseconds: 200 });
  row = table(`Each of ${SOME}`, 'A whole frame', 'Its tick');
  for (const name in crowds) row(name, micros(time[name] / SOME), micros(time[`${name}: tick`] / SOME));
}
