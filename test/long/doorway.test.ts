import { expect, it } from 'vitest';
import { run } from '../support/arena.js';
import { crossDoor, inTwoRooms } from '../support/doorway.js';
import { sharedMannequin } from '../support/stage.js';
import { finish, levelDistance } from '../support/walks.js';

const character = await sharedMannequin();
const FIRST = Number(process.env.SUREFOOT_SEED ?? 1);

async function expectAllToCross(options: Omit<Parameters<typeof crossDoor>[0], 'seed'>) {
  for (const seed of [FIRST, FIRST + 1, FIRST + 2]) {
    const { sim, moves, walkers, goals } = await crossDoor({ ...options, seed });
    finish(sim, moves, 30);
    expect(
      moves.map(({ outcome }) => outcome),
      `seed ${seed}`,
    ).toEqual(Array(20).fill('arrived'));
    walkers.forEach(({ transform }, index) =>
      expect(levelDistance(transform.position, goals[index])).toBeLessThan(0.05),
    );
  }
}

it.each([0.9, 1.2, 2, 5])(
  'gets twenty through a door %d m wide from both sides in 30 s, at a walk',
  async (door) => {
    await expectAllToCross({ door });
    await expectAllToCross({ door, character, feel: 'natural' });
  },
);

it('does so by root motion, with the heaviest feel, at a run, and through a corridor', async () => {
  await expectAllToCross({ door: 1, character });
  await expectAllToCross({ door: 1, character, feel: 'heavy' });
  await expectAllToCross({ door: 1.2, character, speed: Infinity });
  await expectAllToCross({ door: 1.2, thickness: 4 });
});

it('replays a crowd at a door bit for bit, here and in a fresh simulation', async () => {
  const { sim, walkers, moves } = await crossDoor({ door: 1, seed: 1 });
  const placesIn = (one) =>
    walkers.map((walker) => one.entityOf(sim.idOf(walker)).transform.position.toArray());
  run(sim, 2.5);
  const bytes = sim.snapshot();
  run(sim, 2);
  const end = placesIn(sim);
  const { sim: fresh } = await inTwoRooms(1);
  for (const one of [sim, fresh]) {
    one.restore(bytes);
    run(one, 2);
    expect(placesIn(one)).toEqual(end);
  }
  finish(sim, moves, 26);
  expect(new Set(moves.map(({ outcome }) => outcome))).toEqual(new Set(['arrived']));
});
