import { createRequire } from 'node:module';
import { ControllerWorld, createSimulation, placeFeet, type RapierModule } from 'surefoot';
import { createFollowCamera } from 'surefoot/player';
import { PerspectiveCamera } from 'three';
import { beforeAll, expect, it, onTestFinished } from 'vitest';
import { block, sharedMannequin, steps } from '../support/stage.js';

// Its CommonJS build is a second copy, with a WebAssembly memory of its own.
const other: RapierModule = createRequire(import.meta.url)('@dimforge/rapier3d-compat');
beforeAll(() => other.init());

function otherWorld() {
  const physics = new other.World({ x: 0, y: -9.81, z: 0 });
  onTestFinished(() => physics.free());
  return physics;
}

/** A walk into a crate, a restore, a fall and a get-up, under a follow camera. */
async function play(options) {
  const sim = await createSimulation(options);
  const { ColliderDesc, RigidBodyDesc } = sim.rapier;
  sim.addLevel(block([20, 1, 20], [0, -0.5, 0]));
  const crate = sim.physics.createRigidBody(RigidBodyDesc.dynamic().setTranslation(0, 0.4, 1));
  sim.physics.createCollider(ColliderDesc.cuboid(0.4, 0.4, 0.4).setMass(5), crate);
  const hero = sim.spawn({ character: await sharedMannequin() });
  const camera = new PerspectiveCamera();
  createFollowCamera(sim, hero, { camera });
  placeFeet(sim, hero);
  hero.control.move.set(0, 0, 0.5);
  steps(sim, 30);
  sim.restore(sim.snapshot({ levels: false }));
  const ragdoll = sim.ragdoll(hero);
  steps(sim, 30);
  const gotUp = ragdoll.getUp();
  sim.update(0.1);
  const seen = {
    gotUp,
    crate: crate.translation().z,
    hero: hero.transform.position.toArray(),
    camera: camera.position,
  };
  sim.dispose();
  return seen;
}

it('refuses a world from another copy of Rapier at once, and says what to do', async () => {
  const remedy = /another copy of Rapier.*createSimulation\(\{ physics, rapier: RAPIER \}\)/;
  await expect(createSimulation({ physics: otherWorld() })).rejects.toThrow(remedy);
  expect(() => new ControllerWorld(otherWorld())).toThrow(remedy);
});

it('plays on that world as on its own, once it is given that copy', async () => {
  const own = await play({});
  expect(own.crate).toBeGreaterThan(1.1);
  expect(await play({ physics: otherWorld(), rapier: other })).toEqual(own);
});

it('makes its world from the copy that it is given', async () => {
  const sim = await createSimulation({ rapier: other });
  expect(sim.physics).toBeInstanceOf(other.World);
  sim.dispose();
  await expect(createSimulation({ physics: sim.physics })).rejects.toThrow(/has been freed/);
  await expect(createSimulation({ rapier: {} as never })).rejects.toThrow(/"rapier".*whole module/);
});
