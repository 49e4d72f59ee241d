// A level of 10,000 meshes, through `addLevel` and as one Rapier collider each.
import { ColliderDesc } from '@dimforge/rapier3d-compat';
import { createSimulation, type Simulation } from 'surefoot';
import { BoxGeometry, Group, Mesh } from 'three';
import type { Host } from './hosts/host.js';
import { checkSameWork, compare, micros, millis, table, timeEach, times } from './measure.js';

const SIDE = 100;

/** Rapier's own `step()` visits every collider in JavaScript, which `sim.step()` skips. */
function stepByHand(sim: Simulation) {
  sim.beforePhysics();
  sim.physics.step();
  sim.afterPhysics();
}

export default async function level(host: Host) {
  const row = table(
    '10,000 boxes',
    'Colliders',
    'To add',
    '`sim.step()`',
    'Your own step',
    'With a collider each',
  );
  for (const spacing of [2, 20]) {
    const geometry = new BoxGeometry(1, 1, 1);
    const meshes = new Group();
    const [merged, plain] = [await createSimulation(), await createSimulation()];
    for (let index = 0; index < SIDE * SIDE; index++) {
      const [x, z] = [(index % SIDE) * spacing, Math.floor(index / SIDE) * spacing];
      meshes.add(new Mesh(geometry).translateX(x).translateZ(z));
      plain.physics.createCollider(ColliderDesc.cuboid(0.5, 0.5, 0.5).setTranslation(x, 0, z));
    }
    const [adding] = timeEach(() => merged.addLevel(meshes), 1);
    const position = { x: 50 * spacing, y: 1, z: 50 * spacing };
    const heroes = [merged, plain].map((sim) => sim.spawn({ position }));
    const time = compare(
      host,
      { merged: () => merged.step(), own: () => stepByHand(merged), plain: () => stepByHand(plain) },
      { turnMilliseconds: 100 },
    );
    checkSameWork(
      heroes.every(({ transform }) => Math.abs(transform.position.y - 0.5) < 1e-3),
      'a capsule is not on its box',
    );
    row(
      `${spacing} m apart`,
      String(merged.physics.colliders.len() - 1),
      millis(adding),
      micros(time.merged),
      micros(time.own),
      `${micros(time.plain)}, ${times(time.plain / time.own)}`,
    );
    merged.dispose();
    plain.dispose();
  }
}
