import { ColliderDesc, RigidBodyDesc } from '@dimforge/rapier3d-compat';
import { Mesh, PlaneGeometry } from 'three';
import { expect, it } from 'vitest';
import { sharedMannequin, steps } from '../support/stage.js';
import { emptySimulation } from './game.js';
import { at } from './scene.js';

async function start(cells) {
  const sim = await emptySimulation();
  sim.addLevel(new Mesh(new PlaneGeometry(60, 60, cells, cells).rotateX(-Math.PI / 2)));
  const hero = sim.spawn({ character: await sharedMannequin() });
  const ball = sim.physics.createRigidBody(
    RigidBodyDesc.dynamic().setTranslation(3, 1, 0).setLinvel(1, 0, 0),
  );
  sim.physics.createCollider(ColliderDesc.ball(0.3), ball);
  hero.control.move.set(0, 0, 1);
  steps(sim, 40);
  return { sim, hero, ball };
}

const places = ({ hero, ball }) => [hero.transform.position.toArray(), ball.translation()];

it('does not grow with the level', async () => {
  const [small, large] = [await start(2), await start(100)];
  const [few, many] = [small, large].map(({ sim }) => sim.snapshot({ levels: false }).length);
  expect(many).toBeLessThan(1.5 * few);
  expect(large.sim.snapshot().length).toBeGreaterThan(100 * many);
});

it('replays exactly, here and in a simulation that has the same level', async () => {
  const [here, there] = [await start(20), await start(20)];
  const bytes = here.sim.snapshot({ levels: false });
  steps(here.sim, 90);
  const end = places(here);
  expect(end[1].y).toBeCloseTo(0.3, 1);
  for (const game of [here, there]) {
    game.hero.controller.teleport(at(9, 5, 9));
    steps(game.sim, 7);
    game.sim.restore(bytes.slice());
    steps(game.sim, 90);
    expect(places(game)).toEqual(end);
    expect(game.sim.raycast(at(-20, 1, -20), at(0, -1, 0)).distance).toBeCloseTo(1, 4);
  }
});

it('is refused where the level is another, and changes nothing', async () => {
  const [here, there] = [await start(20), await start(21)];
  const before = places(there);
  expect(() => there.sim.restore(here.sim.snapshot({ levels: false }))).toThrow(/left out a level/);
  expect(places(there)).toEqual(before);
});
