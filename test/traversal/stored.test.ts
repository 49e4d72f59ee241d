import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { COURSES, onCourse } from '../support/course.js';

// Games that a release saved in the middle of each move, with where that release then went in 0.3 s. Never regenerate them.
const stored = JSON.parse(readFileSync(new URL('stored-games.json', import.meta.url), 'utf8'));

it.each(Object.keys(stored))('goes on with a game that was saved in %s', async (name) => {
  const { game, mode, then } = stored[name];
  const { sim, moves, at, press } = await onCourse(COURSES[name].course);
  sim.load(game);
  expect(moves.mode).toBe(mode);
  for (let tick = 0; tick < 18; tick++) {
    press(COURSES[name]);
    sim.step();
  }
  expect(at.distanceTo(then)).toBeLessThan(0.15);
});
