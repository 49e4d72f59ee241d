import { describe, expect, it } from 'vitest';
import { MANOEUVRES } from '../support/manoeuvres.js';
import { expectWithinBounds, play, RUNNERS, spawnNatural } from '../support/natural.js';

// The whole table, on every character, ground and frame rate, is in the long suite.
describe('natural motion on the mannequin', () => {
  it.each([1.4, 5])('keeps a random stick within the bounds at %d m/s', async (speed) => {
    const straight = await play(RUNNERS[0], { stick: MANOEUVRES['straight on'], speed, seconds: 3 });
    const result = await play(RUNNERS[0], { stick: MANOEUVRES['random stick'], speed, seconds: 6 });
    expectWithinBounds(result, straight, speed <= 1.4);
  });

  it.each([0.5, 1.4, 3, 5])('answers at once, and gets to %d m/s in time', async (speed) => {
    const { sim, ask, velocity, timeUntil } = await spawnNatural();
    ask(speed);
    sim.step();
    expect(velocity().z).toBeGreaterThan(0.02);
    expect(timeUntil(() => velocity().z > 0.9 * speed) + sim.dt).toBeLessThan(0.6);
    timeUntil(() => velocity().z > 0.999 * speed);
    expect(velocity().z).toBeLessThan(1.001 * speed);
    ask(speed, 180);
    expect(timeUntil(() => velocity().z < -0.9 * speed)).toBeLessThan(0.9);
  });
});
