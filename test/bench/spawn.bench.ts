// What a character costs to make and to keep. Ours has its capsule too, and three's has none.
import { createSimulation, loadCharacter, type SpawnOptions } from 'surefoot';
import { Scene } from 'three';
import type { Host } from './hosts/host.js';
import { bytes, checkSameWork, micros, percentile, table } from './measure.js';
import { beforeDrawing, cloneWithMixer, type Playing } from './peers/mixer.js';
import { DT } from './peers/peer.js';
import { addToRapier, floor, layOut } from './scenery.js';
import { subjectsOf } from './subjects.js';

const TIMED = 500;
/** Many, since WebAssembly memory grows in large steps. */
const KEPT = 4000;
const ROUNDS = 9;

export default async function spawn(host: Host) {
  const [subject] = subjectsOf(host);
  const character = await loadCharacter(subject.file);
  const gltf = await host.loadStock(subject.file);
  const playing: Playing = [subject.idle, ...subject.gaits.slice(0, 2)].map((name) => [
    gltf.animations.find((clip) => clip.name === name)!,
    1 / 3,
  ]);
  const { starts } = layOut(KEPT);

  const ours = (options: SpawnOptions) => async () => {
    const scene = new Scene();
    const sim = await createSimulation({ scene });
    addToRapier(sim.physics, { boxes: [floor(500)] });
    return {
      spawn: (index: number) =>
        sim.spawn({ character, position: starts[index], ...options }).control.move.set(0, 0, 0.3),
      frame() {
        sim.update(DT);
        scene.updateMatrixWorld();
      },
      count: () => sim.world.with('animator').size,
      free: () => sim.dispose(),
    };
  };
  const stock = async () => {
    const scene = new Scene();
    const mixers = [];
    return {
      spawn(index: number) {
        const { model, mixer } = cloneWithMixer(gltf.scene, playing);
        scene.add(model);
        model.position.copy(starts[index]);
        mixers.push(mixer);
      },
      frame() {
        for (const mixer of mixers) mixer.update(DT);
        beforeDrawing(scene)();
      },
      count: () => mixers.length,
      free() {},
    };
  };
  const sides = Object.entries({
    Instanced: ours({ instanced: true }),
    Plain: ours({}),
    '`SkeletonUtils.clone` with a mixer': stock,
  }).map(([name, make]) => ({ name, make, memory: 0, spawns: [], firstFrames: [] }));

  // Each crowd is kept until all are measured, or the next would reuse its WebAssembly memory for free.
  const kept = [];
  for (const side of sides) {
    const crowd = await side.make();
    const count = side.make === stock ? TIMED : KEPT;
    const before = await host.held();
    for (let index = 0; index < count; index++) crowd.spawn(index);
    for (let frame = 0; frame < 20; frame++) crowd.frame();
    const after = await host.held();
    side.memory = (after.heap + after.wasm - before.heap - before.wasm) / count;
    checkSameWork(crowd.count() === count, `${side.name} has ${crowd.count()} characters`);
    kept.push(crowd);
  }
  for (const crowd of kept.splice(0)) crowd.free();

  // As in a running game, a few of each kind are alive. With none, V8 would drop their compiled code between rounds.
  for (const side of sides) {
    const residents = await side.make();
    for (let index = 0; index < 10; index++) residents.spawn(index);
    residents.frame();
    kept.push(residents);
  }
  for (let round = 0; round < ROUNDS; round++) {
    for (const side of sides) {
      const crowd = await side.make();
      await host.held();
      const start = host.now();
      for (let index = 0; index < TIMED; index++) crowd.spawn(index);
      side.spawns.push((host.now() - start) / TIMED);
      crowd.frame();
      side.firstFrames.push((host.now() - start) / TIMED);
      crowd.free();
    }
  }

  for (const residents of kept) residents.free();

  const row = table(subject.name, 'Memory', 'Spawn', 'With its first frame');
  const figures = sides.map(({ memory, spawns, firstFrames }) => [
    memory,
    percentile(spawns, 0.5),
    percentile(firstFrames, 0.5),
  ]);
  const peer = figures.at(-1)!;
  figures.forEach((own, at) => {
    const share = (column: number) =>
      own === peer ? '' : `, **${(own[column] / peer[column]).toFixed(2)}**`;
    row(
      sides[at].name,
      ...[bytes, micros, micros].map((format, column) => format(own[column]) + share(column)),
    );
  });
}
