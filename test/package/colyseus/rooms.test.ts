import { createSimulation } from 'surefoot';
import { gameRoom, joinGame, MAX_PAYLOAD } from 'surefoot/colyseus';
import { loadMannequin } from 'surefoot/mannequin';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { loadColyseus, until } from '../../support/colyseus.js';
import { connect, expectToSeeMove, play, startServer } from './set-up.js';

const [DATA, MAY_TRY_RECONNECT] = [127, 4010];

let server: Awaited<ReturnType<typeof startServer>>;
beforeAll(async () => void (server = await startServer()));
afterAll(() => server.kill());

async function pair(options = {}) {
  const first = await play(await server.sdk.create('arena', options));
  return [first, await play(await server.sdk.joinById(first.room.roomId))];
}

/** Drops a socket, and has the SDK wait until the result is called. */
function drop({ room }) {
  const reconnect = room.connection.reconnect.bind(room.connection);
  const attempt = new Promise((resolve) => (room.connection.reconnect = resolve));
  room.connection.close(MAY_TRY_RECONNECT);
  return async () => reconnect(await attempt);
}

const closeCodeOf = (room) => new Promise((resolve) => room.onLeave(resolve));

it('removes a player that leaves, in either way, and disposes of the simulation with the room', async () => {
  const [ada, bo] = await pair();
  await until(() => ada.client.entityOf(bo.id));
  bo.client.close();
  await until(() => !ada.client.entityOf(bo.id));
  const { places, disposed } = await ada.look();
  expect(Object.keys(places)).toEqual([String(ada.id)]);

  await ada.room.leave();
  expect([ada.closes, bo.closes]).toEqual([[undefined], [undefined]]);
  const later = await play(await server.sdk.create('arena'));
  await until(async () => (await later.look()).disposed > disposed);
});

it('ends the session of a connection that the game closes, with no grace time', async () => {
  const [ada, bo] = await pair();
  bo.room.send('close');
  await until(() => bo.client.closed);
  await until(async () => !(await ada.look()).places[bo.id]);
});

it('lets a client watch, and another take a character over', async () => {
  const ada = await play(await server.sdk.create('arena'));
  const watcher = await connect(await server.sdk.joinById(ada.room.roomId, { isWatcher: true }));
  const heir = await play(await server.sdk.joinById(ada.room.roomId, { takesOver: ada.id }));
  await until(async () => ada.client.closed && (await heir.look()).sockets === 2);
  expect(heir.id).toBe(ada.id);
  await expectToSeeMove(watcher, heir);
  expect(watcher.client.hero).toBeUndefined();
});

describe('reconnection', () => {
  it('keeps the character, and the client goes on with the same entities', async () => {
    const [ada, bo] = await pair();
    const adaAsSeen = await until(() => bo.client.entityOf(ada.id));
    bo.hero.control.move.set(0, 0, 1);
    await until(() => ada.client.entityOf(bo.id)?.transform.position.z > 0.5);
    const mend = drop(bo);
    await until(async () => (await ada.look()).sockets === 1);

    // It stops, and does not run on with its last input.
    let last;
    await until(async () => (await ada.wait(0.3), last === (last = (await ada.look()).places[bo.id][2])));
    bo.hero.control.move.set(0, 0, 0);
    await mend();
    await until(() => !bo.room.reconnection.isReconnecting);
    await Promise.all([expectToSeeMove(ada, bo), expectToSeeMove(bo, ada)]);
    expect(bo.client.hero).toBe(bo.hero);
    expect(bo.client.entityOf(ada.id)).toBe(adaAsSeen);
    expect(bo.closes).toEqual([]);
  });

  it('gives the same character to a page that was reloaded', async () => {
    const [ada, bo] = await pair();
    await expectToSeeMove(ada, bo);
    const { z } = bo.hero.transform.position;
    drop(bo);
    const again = await play(await server.sdk.reconnect(bo.room.reconnectionToken));
    expect(again.id).toBe(bo.id);
    expect(again.hero.transform.position.z).toBeCloseTo(z, 1);
    await expectToSeeMove(ada, again);
  });

  it('removes the character after the grace time, and tells the client when it is back', async () => {
    const [ada, bo] = await pair({ graceTime: 0.3 });
    await until(() => ada.client.entityOf(bo.id));
    const mend = drop(bo);
    await until(() => !ada.client.entityOf(bo.id));
    await mend();
    await until(() => bo.client.closed);
    expect(bo.closes.map(String)).toEqual([expect.stringMatching(/seat in the room is gone/)]);
  });

  it('gives up the seat of a client that was closed while its socket was down', async () => {
    const [ada, bo] = await pair();
    const mend = drop(bo);
    bo.client.close();
    await mend();
    await until(async () => !(await ada.look()).places[bo.id], 60);
  });
});

describe('a client that sends what it should not', () => {
  it('loses its socket for too large a message, too many or an unknown type, and the others play on', async () => {
    const [ada, bo] = await pair({ graceTime: 0 });
    const offences = [
      [(room) => room.sendBytes(DATA, new Uint8Array(MAX_PAYLOAD)), 1009],
      [(room) => Array.from({ length: 2000 }, () => room.sendBytes(DATA, new Uint8Array(8))), 4002],
      // Too long for a close frame, where Colyseus would put it.
      [(room) => room.send('x'.repeat(200)), 4002],
      [(room) => room.sendBytes('x'.repeat(200), new Uint8Array(1)), 4002],
    ] as const;
    for (const [offend, code] of offences) {
      const room = await server.sdk.joinById(ada.room.roomId);
      room.onMessage('*', () => {});
      offend(room);
      expect(await closeCodeOf(room)).toBe(code);
      await until(async () => Object.keys((await ada.look()).places).length === 2);
    }
    await expectToSeeMove(ada, bo);
  });

  it('moves nobody with random bytes, of any size up to the limit', async () => {
    const [ada, bo] = await pair();
    let seed = 1;
    const random = () => (seed = (seed * 16807) % 2147483647);
    for (const length of [0, 1, 1024, ...Array.from({ length: 50 }, () => random() % 60)])
      bo.room.sendBytes(DATA, Uint8Array.from({ length }, random));
    const { refused, places } = await bo.look();
    expect(refused).toBeGreaterThan(0);
    expect(places[bo.id].map(Math.round)).toEqual([3, 0, 0].map((value) => expect.closeTo(value)));
    await expectToSeeMove(bo, ada);
  });

  it("leaves unknown types to a room's own handler for them", async () => {
    const { room } = await play(await server.sdk.create('arena', { takesAnyType: true }));
    room.send('hello');
    expect(await new Promise((resolve) => room.onMessage('echo', resolve))).toBe('hello');
    expect((await room.request('look')).sockets).toBe(1);
  });
});

describe('errors', () => {
  it('names an asset that differs, and frees the seat', async () => {
    const ada = await play(await server.sdk.create('arena'));
    const character = await loadMannequin({ height: 2.5 });
    const bo = await connect(await server.sdk.joinById(ada.room.roomId), { character });
    await until(() => bo.client.closed);
    expect(bo.closes.map(String)).toEqual([expect.stringContaining('"character"')]);
    await until(async () => Object.keys((await ada.look()).places).length === 1, 60);
  });

  it('passes on why a set-up or a spawn failed', async () => {
    const { room } = await play(await server.sdk.create('arena', { isShared: true }));
    await expect(server.sdk.joinById(room.roomId, { isBanned: true })).rejects.toThrow('You are banned.');
    await expect(server.sdk.create('arena', { isShared: true })).rejects.toThrow(/Another room has had this/);
    await expect(server.sdk.create('arena', { graceTime: -1 })).rejects.toThrow(/graceTime.* is -1/);
    expect((await room.request('look')).sockets).toBe(1);
  });

  it("says what to give in place of something that is not Colyseus's", async () => {
    const sim = await createSimulation();
    expect(() => gameRoom(loadColyseus('sdk').Room, () => ({}))).toThrow(/Room of @colyseus\/core/);
    expect(() => gameRoom(loadColyseus('core').Room, { sim })).toThrow(/each room needs its own simulation/);
    expect(() => joinGame(sim, server.sdk, { characters: {} })).toThrow(/await sdk.joinOrCreate/);
    sim.dispose();
  });

  it('tells its clients that the server shut down', async () => {
    const ada = await play(await server.sdk.create('arena'));
    await server.kill('SIGTERM');
    await until(() => ada.client.closed);
    expect(ada.closes.map(String)).toEqual(['Error: The server shut down.']);
  });
});
