import { createSimulation } from 'surefoot';
import { onTestFinished } from 'vitest';
import { sharedMannequin } from '../support/stage.js';
import { direct, record, setUp } from './scene.js';

/** A simulation in which an error, even in a system or a handler, fails the test. */
export async function emptySimulation(options = {}) {
  const sim = await createSimulation(options);
  const errors: unknown[] = [];
  sim.on('error', ({ error }) => errors.push(error));
  onTestFinished(() => {
    sim.dispose();
    if (errors.length > 0) throw errors[0];
  });
  return sim;
}

export async function startGame(options = {}, { door = true } = {}) {
  const [sim, character] = [await emptySimulation(options), await sharedMannequin()];
  const cast = setUp(sim, character, { door });
  direct(sim, character);
  return { sim, character, ...cast, takeLog: record(sim) };
}
