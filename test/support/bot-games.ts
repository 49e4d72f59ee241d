import { expect } from 'vitest';

export const FIRST = Number(process.env.SUREFOOT_SEED ?? 1);
const GAMES = Number(process.env.SUREFOOT_GAMES ?? 3);
export const SEEDS = Array.from({ length: GAMES }, (_, game) => FIRST + game);

export function expectFullGame(counts, withHands = ['ladder', 'matched']) {
  for (const name of ['fell', 'gotUp', 'landed', 'windowStart', 'default', 'swim', 'dash', ...withHands])
    expect(counts[name], name).toBeGreaterThan(0);
}
