// What natural motion costs a hero, beside foot placement: a tick and a frame, short of drawing.
import { createSimulation, loadCharacter, naturalMotion, placeFeet } from 'surefoot';
import { BoxGeometry, Mesh, Scene } from 'three';
import type { Host } from './hosts/host.js';
import { bytes, checkSameWork, compare, micros, table, times, traceGarbage } from './measure.js';
import { beforeDrawing } from './peers/mixer.js';
import { DT } from './peers/peer.js';
import { addToRapier, odometer, terrain } from './scenery.js';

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
  const scene = new Scene();
  const sim = await createSimulation({ scene });
  if (isRolling) addToRapier(sim.physics, terrain(4));
  else sim.addLevel(new Mesh(new BoxGeometry(200, 1, 200)).translateY(-0.5));
  const hero = sim.spawn({
    character: await loadCharacter(host.files.mannequin),
    position: { x: 0, y: 0.5, z: 0 },
  });
  add?.(sim, hero);
  const effort = speed / hero.controller.settings.groundMaxSpeed;
  const travel = odometer([hero.transform.position]);
  sim.addSystem('control', () => {
    const heading = travel.tick() / 200;
    hero.control.move.set(effort * Math.sin(heading), 0, effort * Math.cos(heading));
  });
  const updateMatrices = beforeDrawing(scene);
  const frame = () => {
    sim.update(DT);
    updateMatrices();
  };
  return { frame, meanSpeed: travel.meanSpeed };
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
