import { ColliderDesc, RigidBodyDesc } from '@dimforge/rapier3d-compat';
import { attachments, carrying, pairedActions } from 'surefoot/traversal';
import { Object3D, Scene, Vector3 } from 'three';
import { expect } from 'vitest';
import { arena, FLOOR, vector, type Block, type Triple } from '../support/arena.js';
import { sharedMannequin } from '../support/stage.js';

export const yard = (blocks: Block[] = [], tickRate = 60) =>
  arena('boxes', [FLOOR, ...blocks], {
    scene: new Scene(),
    tickRate,
    plugins: [attachments, carrying, pairedActions],
  });

export async function pair(blocks = []) {
  const character = await sharedMannequin();
  const sim = await yard(blocks);
  // The rider is the older, so that the order of entities is no help.
  const rider = sim.spawn({ character, position: vector(1, 0, 0) });
  return { sim, rider, mount: sim.spawn({ character }) };
}

export const drawn = (entity, joint: string) =>
  entity.object3d.getObjectByName(joint).getWorldPosition(new Vector3());

export function addProp(sim, at: Triple, shape = ColliderDesc.cuboid(0.2, 0.2, 0.2)) {
  const body = sim.physics.createRigidBody(RigidBodyDesc.dynamic().setTranslation(...at));
  sim.physics.createCollider(shape.setMass(8), body);
  return sim.follow(new Object3D(), body);
}

const ticks = (count: number, step: () => void) => Array.from({ length: count }, step);

/** Expects the next ticks to repeat to the bit after a restore, here and in an empty simulation. */
export async function expectReplay(sim, count: number) {
  const start = sim.snapshot();
  const play = (one) => (ticks(count, () => one.step()), Buffer.from(one.snapshot()));
  const end = play(sim);
  sim.restore(start);
  expect(play(sim).equals(end)).toBe(true);
  const fresh = await yard();
  fresh.restore(start);
  expect(play(fresh).equals(end)).toBe(true);
  sim.restore(start);
}

/** Expects these characters, stepped alone in this order, to go where whole ticks take them. */
export function expectPrediction(sim, entities, count: number) {
  const start = sim.snapshot();
  const states = entities.map((entity) => sim.snapshotCharacter(entity));
  const read = () =>
    entities.map(({ transform, controller }) => [
      ...transform.position,
      ...transform.rotation,
      ...controller.velocity,
      controller.mover,
    ]);
  const whole = ticks(count, () => (sim.step(), read()));
  entities.forEach((entity, index) => sim.restoreCharacter(entity, states[index]));
  expect(ticks(count, () => (entities.forEach((entity) => sim.stepCharacter(entity)), read()))).toEqual(
    whole,
  );
  sim.restore(start);
}
