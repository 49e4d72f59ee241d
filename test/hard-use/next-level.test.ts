import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { createSimulation } from 'surefoot';
import { Scene } from 'three';
import { expect, it } from 'vitest';
import { sharedMannequin } from '../support/stage.js';

async function playLevel(character, instanced) {
  const scene = new Scene();
  const sim = await createSimulation({ scene });
  const crowd = Array.from({ length: 120 }, (_, x) =>
    sim.spawn({ character, instanced, position: { x, y: 0, z: 0 } }),
  );
  sim.update(1 / 60);
  sim.dispose();
  expect(scene.children).toEqual([]);
  return [scene, sim, crowd[0], crowd[0].animator].map((held) => new WeakRef(held));
}

it.each([false, true])(
  'lets go of a disposed crowd once the next level plays (instanced: %s)',
  async (instanced) => {
    const character = await sharedMannequin();
    const first = await playLevel(character, instanced);
    await playLevel(character, instanced);
    setFlagsFromString('--expose-gc');
    await new Promise((resolve) => setTimeout(resolve));
    runInNewContext('gc')();
    expect(first.map((held) => held.deref() !== undefined)).toEqual([false, false, false, false]);
  },
);
