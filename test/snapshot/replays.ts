import { expect } from 'vitest';
import { startGame } from './game.js';
import { digest, runTo } from './scene.js';

/** Plays the game once, and returns what checks a replay of `length` ticks from each of these moments. */
export async function playThrough(moments: number[], length: number, options = {}) {
  const game = await startGame({}, options);
  const saves = new Map<number, Uint8Array>();
  for (const tick of [...moments, ...moments.map((moment) => moment + length)].sort((a, b) => a - b)) {
    runTo(game.sim, tick);
    saves.set(tick, game.sim.snapshot());
  }
  const log = game.takeLog();
  const after = (tick) => (line) => parseInt(line) >= tick && parseInt(line) < tick + length;
  function expectReplay(sim, takeLog, tick, bytes = saves.get(tick)) {
    sim.restore(bytes);
    expect(sim.tick).toBe(tick);
    expect(digest(sim.snapshot()), `bytes at ${tick}`).toBe(digest(saves.get(tick)));
    runTo(sim, tick + length);
    expect(takeLog()).toEqual({ lines: log.lines.filter(after(tick)), heard: log.heard.filter(after(tick)) });
    expect(digest(sim.snapshot()), `bytes after ${tick}`).toBe(digest(saves.get(tick + length)));
  }
  return { ...game, saves, log, expectReplay };
}
