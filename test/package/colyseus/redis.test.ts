import { tmpdir } from 'node:os';
import { expect, it, onTestFinished } from 'vitest';
import { findFreePort, startProgram, until } from '../../support/colyseus.js';
import { findProgram } from '../../support/find-program.js';
import { expectToSeeMove, play, startServer } from './set-up.js';

// .ci/run installs it.
const redisServer = findProgram('redis-server');

it.runIf(redisServer)(
  'matches clients across two processes, and one plays on when the other is killed',
  async () => {
    const port = await findFreePort();
    const args = ['--bind', '127.0.0.1', '--port', String(port), '--save', '', '--dir', tmpdir()];
    const redis = await startProgram(redisServer!, args, /Ready to accept connections/);
    onTestFinished(() => redis.kill());
    async function start() {
      const server = await startServer(port);
      onTestFinished(() => server.kill());
      return server;
    }
    const servers = [await start(), await start()];

    // Each asks another process, and both end up in one room.
    const ada = await play(await servers[0].sdk.joinOrCreate('arena'));
    const bo = await play(await servers[1].sdk.joinOrCreate('arena'));
    expect(bo.room.roomId).toBe(ada.room.roomId);
    await expectToSeeMove(ada, bo);

    // Colyseus puts a new room on the process with the fewest, once that count has reached Redis.
    const home = (await ada.look()).port;
    const [survivor, victim] = servers.toSorted((server) => (server.port === home ? -1 : 1));
    const cy = await until(async () => {
      const player = await play(await survivor.sdk.create('arena'));
      return (await player.look()).port === victim.port && player;
    });

    cy.room.reconnection.maxRetries = 1;
    await victim.kill();
    await until(() => cy.client.closed);
    expect(cy.closes.map(String)).toEqual([expect.stringContaining('The connection was lost')]);
    await Promise.all([expectToSeeMove(ada, bo), expectToSeeMove(bo, ada)]);
    expect([...ada.closes, ...bo.closes]).toEqual([]);

    const again = await play(await survivor.sdk.joinById(ada.room.roomId));
    await until(() => ada.client.entityOf(again.id));
  },
);
