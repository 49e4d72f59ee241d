import { expect, it } from 'vitest';
import { emptySimulation } from './game.js';
import { playThrough } from './replays.js';
import { direct, record } from './scene.js';
import { replaysBodies } from '../support/peers.js';

it.runIf(replaysBodies)(
  'gives the same transforms, poses, events and bytes again after a restore, from any form of the bytes',
  async () => {
    // In a fall, a fade and a warp; in a mantle, after a spawn; and as one gets up.
    const { sim, character, takeLog, saves, expectReplay } = await playThrough([26, 105, 205], 15, {
      door: false,
    });
    const padded = Buffer.concat([Buffer.alloc(3), saves.get(105), Buffer.alloc(2)]);
    expectReplay(sim, takeLog, 26);
    expectReplay(sim, takeLog, 205, saves.get(205).slice().buffer);
    expectReplay(sim, takeLog, 105, padded.subarray(3, -2));

    const empty = await emptySimulation();
    direct(empty, character);
    expectReplay(empty, record(empty), 205);
    expect(empty.entityOf(2).ragdoll.state).toBe('gettingUp');
  },
);
