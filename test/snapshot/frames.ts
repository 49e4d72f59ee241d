import { lookAt, placeFeet } from 'surefoot';
import { PerspectiveCamera, Scene, Vector3 } from 'three';
import { expect } from 'vitest';
import { unseal } from '../../src/snapshot/codec/envelope.js';
import { startGame } from './game.js';
import { digest, runTo } from './scene.js';

const RAGGED = [0.001, 0.04, 0, 0.0167, 0.11, 0.003, 0.025];

function correctAll({ sim }) {
  for (const entity of sim.world.with('character')) {
    placeFeet(sim, entity);
    lookAt(sim, entity, new Vector3(3, 1, 3));
    sim.addPoseStep(entity, (pose) => pose.setPosition('Head', new Vector3(0, 2, 0)));
    sim.addSystem('frame', () =>
      entity.object3d.getObjectByName('RightHand').getWorldPosition(new Vector3()),
    );
  }
}

function seeFromAfar({ sim }) {
  const camera = new PerspectiveCamera(30);
  camera.position.set(0, 2, 30);
  sim.levelOfDetail = { camera };
  sim.addSystem('frame', () => camera.rotateY(0.03));
}

/** The clock's remainder is the one thing that frames are meant to change. */
function stateOf(sim) {
  const { state, physics } = unseal('simulation', sim.snapshot());
  return [digest(JSON.stringify({ ...state, clock: sim.tick })), digest(physics)];
}

export const WAYS = [
  { name: '144 Hz, with no scene', frames: [1 / 144], options: {}, prepare: [] },
  {
    name: '24 Hz, with corrections',
    frames: [1 / 24],
    options: { scene: new Scene() },
    prepare: [correctAll],
  },
  {
    name: 'ragged, with level of detail',
    frames: RAGGED,
    options: { scene: new Scene() },
    prepare: [correctAll, seeFromAfar],
  },
];

/** Runs a game in each way, turn about, and compares them with one that is never presented. */
export async function expectSameBits(ways, ticks: number) {
  const headless = await startGame();
  runTo(headless.sim, ticks);
  const games = await Promise.all(ways.map(({ options }) => startGame(options)));
  games.forEach((game, index) => ways[index].prepare.forEach((prepare) => prepare(game)));
  for (let frame = 0; games.some(({ sim }) => sim.tick < ticks - 8); frame++) {
    games.forEach(({ sim }, index) => {
      if (sim.tick < ticks - 8) sim.update(ways[index].frames[frame % ways[index].frames.length]);
    });
  }
  const expected = headless.takeLog();
  games.forEach(({ sim, takeLog }, index) => {
    runTo(sim, ticks);
    expect(takeLog(), ways[index].name).toEqual(expected);
    expect(stateOf(sim), ways[index].name).toEqual(stateOf(headless.sim));
  });
}
