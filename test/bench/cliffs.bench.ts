// Cases that could cost far more than their size suggests, each beside the ordinary case.
import { ColliderDesc } from '@dimforge/rapier3d-compat';
import { createSimulation, loadCharacter, type CharacterAsset, type RagdollOptions } from 'surefoot';
import { Mesh, Object3D, PlaneGeometry, QuaternionKeyframeTrack, VectorKeyframeTrack } from 'three';
import type { Host } from './hosts/host.js';
import { checkSameWork, compare, micros, millis, percentile, table, times } from './measure.js';
import { subjectsOf } from './subjects.js';

const SHORT = { rounds: 7, warmUp: 10, turnMilliseconds: 100 };

type Pair = { usual: number; hard: number };

async function onBox() {
  const sim = await createSimulation();
  sim.physics.createCollider(ColliderDesc.cuboid(300, 0.5, 300).setTranslation(0, -0.5, 0));
  return sim;
}

/** Microseconds for each of so many ticks. */
function timeTicks(host: Host, sim: { step(): void }, ticks: number) {
  const start = host.now();
  for (let tick = 0; tick < ticks; tick++) sim.step();
  return (host.now() - start) / ticks;
}

/** For work that cannot be repeated on one simulation: the medians of fresh runs, taken in turn. */
async function inRounds(rounds: number, usual: () => Promise<number>, hard: () => Promise<number>) {
  const found: Pair[] = [];
  while (found.length < rounds) found.push({ usual: await usual(), hard: await hard() });
  const median = (side: keyof Pair) =>
    percentile(
      found.map((pair) => pair[side]),
      0.5,
    );
  return { usual: median('usual'), hard: median('hard') };
}

async function endNodes(host: Host): Promise<Pair> {
  async function crowd(ends: number) {
    const { scene, animations } = await host.loadStock(host.files.mannequin);
    const walk = animations.find(({ name }) => name === 'Walk')!;
    for (const bone of scene.getObjectsByProperty('isBone', true).reverse().slice(0, ends)) {
      const name = `${bone.name}_End`;
      bone.add(Object.assign(new Object3D(), { name }));
      walk.tracks.push(
        new VectorKeyframeTrack(`${name}.position`, [0, 1], [0, 0.05, 0, 0, 0.06, 0]),
        new QuaternionKeyframeTrack(`${name}.quaternion`, [0, 1], [0, 0, 0, 1, 0.6, 0, 0, 0.8]),
      );
    }
    const character = await loadCharacter({ scene, animations: [walk] }, { onWarning() {} });
    const sim = await onBox();
    for (let at = 0; at < 200; at++) {
      const walker = sim.spawn({ character, position: { x: 2 * at - 200, y: 0, z: 0 } });
      walker.control.move.z = 1;
      // As a game does that sets shadows, which makes every node.
      walker.object3d.traverse(() => {});
    }
    timeTicks(host, sim, 30);
    return () => sim.present(0.5);
  }
  const { usual, hard } = compare(host, { usual: await crowd(0), hard: await crowd(16) }, SHORT);
  return { usual: usual / 200, hard: hard / 200 };
}

async function denseMesh(host: Host): Promise<Pair> {
  async function walker(cells: number) {
    const sim = await createSimulation();
    sim.addLevel(new Mesh(new PlaneGeometry(3, 3, cells, cells).rotateX(-Math.PI / 2)));
    const { control, transform } = sim.spawn({ controller: { groundMaxSpeed: 1.4 } });
    return () => {
      control.move.set(Math.sin(sim.tick / 20), 0, Math.cos(sim.tick / 20));
      sim.step();
      checkSameWork(Math.abs(transform.position.y) < 1e-3, 'a walker left the ground');
    };
  }
  return compare(host, { usual: await walker(30), hard: await walker(300) }, SHORT);
}

function onePoint(host: Host): Promise<Pair> {
  async function spawn(count: number) {
    const sim = await onBox();
    for (let at = 0; at < count; at++) sim.spawn();
    const time = timeTicks(host, sim, 6) / count;
    sim.dispose();
    return time;
  }
  return inRounds(
    5,
    () => spawn(50),
    () => spawn(500),
  );
}

/** A tick for each of 20 characters apart: in a second of a fall, from tick `from`, or without `options` as they walk. */
async function apart(host: Host, character: CharacterAsset, options?: RagdollOptions, from = 0) {
  const sim = await onBox();
  const all = Array.from({ length: 20 }, (_, at) =>
    sim.spawn({ character, position: { x: 4 * at, y: 0, z: 0 } }),
  );
  for (const { control } of all) control.move.z = 0.5;
  timeTicks(host, sim, 30);
  if (options) for (const each of all) sim.ragdoll(each, options);
  timeTicks(host, sim, from);
  const time = timeTicks(host, sim, options ? 60 : 600) / all.length;
  sim.dispose();
  return time;
}

async function pile(host: Host, character: CharacterAsset): Promise<Pair> {
  const sim = await onBox();
  const all = Array.from({ length: 100 }, (_, at) => {
    const [x, z] = [at % 3, Math.floor(at / 3) % 3].map((place) => 0.8 * place + 0.01 * (at % 7));
    return sim.spawn({ character, position: { x, y: 2 * Math.floor(at / 9), z } });
  });
  for (const each of all) sim.ragdoll(each);
  const usual = timeTicks(host, sim, 120) / 100;
  timeTicks(host, sim, 240);
  const hard = timeTicks(host, sim, 60) / 100;
  sim.dispose();
  return { usual, hard };
}

/** The longest that the thread is held while `work` runs, in microseconds. */
async function longestTask(host: Host, work: () => Promise<unknown>) {
  const { port1, port2 } = new MessageChannel();
  let [last, longest] = [host.now(), 0];
  const beat = () => void (longest = Math.max(longest, -last + (last = host.now())));
  // Node would run a thousand messages in a row before any other task.
  const later = globalThis.setImmediate ?? ((call: () => void) => call());
  port1.onmessage = () => later(() => (beat(), port2.postMessage(0)));
  port2.postMessage(0);
  await work().finally(() => port1.close());
  beat();
  return longest;
}

export default async function cliffs(host: Host) {
  const row = table('Case', 'Cost', 'Beside', 'Cost', 'Ratio');
  const report = (hardName: string, usualName: string, { usual, hard }: Pair) => {
    const show = (time: number) => (time < 1000 ? micros(time) : millis(time / 1000));
    row(hardName, show(hard), usualName, show(usual), times(hard / usual));
  };
  const character = await loadCharacter(host.files.mannequin);
  const falls = (options?: RagdollOptions, from?: number) => () => apart(host, character, options, from);
  const [{ file }] = subjectsOf(host);
  const loads = (load: (file: string) => Promise<unknown>) => () => longestTask(host, () => load(file));

  report('A pose with 16 animated end nodes', 'With none', await endNodes(host));
  report('A tick of a walker on 1 cm triangles', 'On 10 cm', await denseMesh(host));
  report('A tick of each of 500 spawned on one point', 'Each of 50', await onePoint(host));
  report('A tick of a falling ragdoll', 'A walker', await inRounds(5, falls(), falls({})));
  report('A tick of one that is settling', 'A falling one', await inRounds(3, falls({}), falls({}, 100)));
  report(
    'A tick of one over `maxSimulated`',
    'A falling one',
    await inRounds(5, falls({}), falls({ maxSimulated: 0 })),
  );
  report('A tick of each in a pile of 100, after 6 s', 'As they fall', await pile(host, character));
  report(
    'The longest task of `loadCharacter`',
    'Of `GLTFLoader`',
    await inRounds(5, loads(host.loadStock), loads(loadCharacter)),
  );
}
