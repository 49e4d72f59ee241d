import { expect, it } from 'vitest';
import { expectSameBits, WAYS } from './frames.js';
import { startGame } from './game.js';

it('gives the same bits in ragged frames, with corrections and level of detail, as with no frames', () =>
  expectSameBits(WAYS.slice(-1), 130));

it("keeps the clock's remainder", async () => {
  const { sim } = await startGame();
  sim.update(1.75 / 60);
  const bytes = sim.snapshot();
  sim.update(0.35 / 60);
  sim.restore(bytes);
  sim.update(0.3 / 60);
  expect([sim.tick, sim.alpha]).toEqual([2, expect.closeTo(0.05)]);
});
