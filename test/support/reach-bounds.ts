import { expect } from 'vitest';
import type { playMatched, timeAnswers } from './reach.js';

/** The bounds that docs/motion-matching.md promises for a manoeuvre. */
export function expectWithinReach(result: Awaited<ReturnType<typeof playMatched>>, speed: number, what = '') {
  expect.soft(result.skate, `${what} skate`).toBeLessThan(2.5);
  if (speed <= 1.4) expect.soft(result.down, `${what} down`).toBeGreaterThan(0.9);
  expect.soft(result.turn, `${what} turn`).toBeLessThan(540);
  expect.soft(result.footSpeed, `${what} foot speed`).toBeLessThan(7 + 2 * speed);
  expect.soft(result.cuts, `${what} cuts a second`).toBeLessThan(4);
  expect.soft(result.left, `${what} seconds left of a take`).toBeGreaterThan(0.1);
}

export function expectTimelyAnswers(result: Awaited<ReturnType<typeof timeAnswers>>, what = '') {
  const bounds = { start: 1, reversal: 1.4, speed: 0.1, heading: 3, stop: 1.2, feetStop: 1.2 };
  for (const [name, bound] of Object.entries(bounds))
    expect.soft(result[name], `${what} ${name}`).toBeLessThan(bound);
}
