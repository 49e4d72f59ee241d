// One character with every feature on, on rolling ground: a tick and a frame, short of drawing.
import { aim, lookAt, placeFeet, reach } from 'surefoot';
import { createFollowCamera } from 'surefoot/player';
import { Mesh, PerspectiveCamera } from 'three';
import { glueCrowd } from './crowds.js';
import type { Host } from './hosts/host.js';
import { loneHero } from './lone-hero.js';
import { checkSameWork, compare, micros, percentile, table, timeEach } from './measure.js';
import type { Playing } from './peers/mixer.js';
import { subjectsOf, type Subject } from './subjects.js';

const SPEED = 1.5;

async function correctedHero(subject: Subject) {
  const made = await loneHero(subject.file, SPEED);
  const { sim, hero } = made;
  const camera = new PerspectiveCamera();
  const target = { x: 5, y: 2, z: 5 };
  createFollowCamera(sim, hero, { camera });
  placeFeet(sim, hero);
  aim(sim, hero, target);
  lookAt(sim, hero, target);
  reach(sim, hero, target, { arm: 'left' });
  hero.animator.play(subject.upper, { mask: 'upperBody', loop: true });
  hero.object3d.getObjectByName(hero.character.humanoid!.rightHand)!.add(new Mesh());
  return made;
}

async function poweredHero(subject: Subject) {
  const made = await correctedHero(subject);
  const { sim, hero } = made;
  const ragdoll = sim.ragdoll(hero, { powered: true, knockDown: Infinity });
  // Often enough that its motors never rest.
  sim.addSystem('control', () => sim.tick % 30 === 0 && ragdoll.hit('chest', { x: 0, y: 0, z: -20 }));
  return made;
}

export default async function hero(host: Host) {
  const [subject] = subjectsOf(host);
  const gltf = await host.loadStock(subject.file);
  const playing: Playing = subject.gaits
    .slice(0, 2)
    .map((name) => [gltf.animations.find((clip) => clip.name === name)!, 0.5]);
  const sides = {
    'A plain spawn': await loneHero(subject.file, SPEED),
    'With a masked action, foot placement, aim, look, reach, a sword and the camera':
      await correctedHero(subject),
    'With a powered ragdoll too, hit twice a second': await poweredHero(subject),
    'The glue, with none of these, on a box': await glueCrowd(gltf.scene, playing, 1, SPEED),
  };
  const time = compare(
    host,
    Object.fromEntries(Object.entries(sides).map(([name, { frame }]) => [name, frame])),
  );
  const row = table(subject.name, 'A frame', '99th percentile');
  for (const [name, { frame, meanSpeed }] of Object.entries(sides)) {
    checkSameWork(meanSpeed() > 0.8 * SPEED, `"${name}" walked at ${meanSpeed()} m/s`);
    row(name, micros(time[name]), micros(1000 * percentile(timeEach(frame, 3000), 0.99)));
  }
}
