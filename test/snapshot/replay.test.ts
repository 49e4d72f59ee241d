import { describe, expect, it } from 'vitest';
import { emptySimulation, startGame } from './game.js';
import { digest, direct, LAST_TICK, record, runTo } from './scene.js';

/** Among them: fades, a warp, a mantle, a vault, a shaken limb, falls, a get-up, spawns and despawns. */
const MOMENTS = [0, 12, 26, 45, 72, 110, 135, 171, 205, 230, 262, 300, 355];
const REPLAYED = 35;

async function playThrough(options = {}) {
  const game = await startGame({}, options);
  const saves = new Map<number, Uint8Array>();
  for (let tick = 0; tick <= LAST_TICK; tick++) {
    runTo(game.sim, tick);
    if (MOMENTS.includes(tick) || MOMENTS.includes(tick - REPLAYED)) saves.set(tick, game.sim.snapshot());
  }
  const log = game.takeLog();
  const after = (tick) => (line) => parseInt(line) >= tick && parseInt(line) < tick + REPLAYED;
  function expectReplay(sim, takeLog, tick, bytes = saves.get(tick)) {
    sim.restore(bytes);
    expect(sim.tick).toBe(tick);
    expect(digest(sim.snapshot()), `bytes at ${tick}`).toBe(digest(saves.get(tick)));
    runTo(sim, tick + REPLAYED);
    expect(takeLog()).toEqual({ lines: log.lines.filter(after(tick)), heard: log.heard.filter(after(tick)) });
    expect(digest(sim.snapshot()), `bytes after ${tick}`).toBe(digest(saves.get(tick + REPLAYED)));
  }
  return { ...game, saves, log, expectReplay };
}

describe('after a restore, the same inputs give the same transforms, poses, events and bytes', () => {
  it('from snapshots in any order, and from one snapshot twice', async () => {
    const { sim, takeLog, log, expectReplay } = await playThrough();
    const types = new Set(log.heard.map((line) => line.split(' ')[1]));
    for (const type of ['fell', 'gotUp', 'limbHit', 'sensorExit', 'footstep', 'actionEnd', 'jumped', 'hit'])
      expect(types).toContain(type);
    for (const clip of ['Roll', 'Mantle', 'Vault', 'Open'])
      expect(log.heard.join()).toContain(`"${clip}","finished"`);
    for (const index of [6, 0, 12, 3, 9, 1, 11, 5, 5, 8, 2, 10, 4, 7])
      expectReplay(sim, takeLog, MOMENTS[index]);
  });

  it('from a copy, a view into a larger buffer, or an ArrayBuffer', async () => {
    const { sim, takeLog, saves, expectReplay } = await playThrough();
    expectReplay(sim, takeLog, 110, saves.get(110).slice());
    expectReplay(
      sim,
      takeLog,
      26,
      Buffer.concat([Buffer.alloc(3), saves.get(26), Buffer.alloc(2)]).subarray(3, -2),
    );
    expectReplay(sim, takeLog, 205, saves.get(205).slice().buffer);
  });

  it('in another simulation that was set up alike, and in an empty one', async () => {
    const { character, expectReplay } = await playThrough({ door: false });
    const twin = await startGame({}, { door: false });
    for (const tick of [230, 12, 110]) expectReplay(twin.sim, twin.takeLog, tick);
    expect(twin.sim.world.has(twin.capsule)).toBe(true);
    for (const tick of MOMENTS) {
      const sim = await emptySimulation();
      direct(sim, character);
      expectReplay(sim, record(sim), tick);
    }
  });
});

it('changes nothing by taking a snapshot', async () => {
  const [watched, left] = [await startGame(), await startGame()];
  for (let tick = 0; tick <= 280; tick += 4) {
    runTo(watched.sim, tick);
    watched.sim.snapshot();
  }
  runTo(left.sim, 280);
  expect(watched.takeLog()).toEqual(left.takeLog());
  expect(digest(watched.sim.snapshot())).toBe(digest(left.sim.snapshot()));
});
