import { describe, expect, it } from 'vitest';
import { expectSameBits, WAYS } from '../snapshot/frames.js';
import { emptySimulation, startGame } from '../snapshot/game.js';
import { playThrough } from '../snapshot/replays.js';
import { digest, direct, record, runTo } from '../snapshot/scene.js';

/** Among them: fades, a warp, a mantle, a vault, a shaken limb, falls, a get-up, spawns and despawns. */
const MOMENTS = [0, 12, 26, 45, 72, 110, 135, 171, 205, 230, 262, 300, 355];
const REPLAYED = 35;

describe('after a restore, the same inputs give the same transforms, poses, events and bytes', () => {
  it('from snapshots in any order, and from one snapshot twice', async () => {
    const { sim, takeLog, log, expectReplay } = await playThrough(MOMENTS, REPLAYED);
    const types = new Set(log.heard.map((line) => line.split(' ')[1]));
    for (const type of ['fell', 'gotUp', 'limbHit', 'sensorExit', 'footstep', 'actionEnd', 'jumped', 'hit'])
      expect(types).toContain(type);
    for (const clip of ['Roll', 'Mantle', 'Vault', 'Open'])
      expect(log.heard.join()).toContain(`"${clip}","finished"`);
    for (const index of [6, 0, 12, 3, 9, 1, 11, 5, 5, 8, 2, 10, 4, 7])
      expectReplay(sim, takeLog, MOMENTS[index]);
  });

  it('in another simulation that was set up alike, and in an empty one', async () => {
    const { character, expectReplay } = await playThrough(MOMENTS, REPLAYED, { door: false });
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
    watched.sim.snapshotCharacter(watched.hero);
  }
  runTo(left.sim, 280);
  expect(watched.takeLog()).toEqual(left.takeLog());
  expect(digest(watched.sim.snapshot())).toBe(digest(left.sim.snapshot()));
});

it('gives the same bits whatever the frames are, with all the games running side by side', () =>
  expectSameBits(WAYS, 400));
