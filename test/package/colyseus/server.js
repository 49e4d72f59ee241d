// The server of the tests beside it. It takes its port, and that of Redis if there is one.
/* global console, process */
import { Room, Server } from '@colyseus/core';
import { RedisDriver } from '@colyseus/redis-driver';
import { RedisPresence } from '@colyseus/redis-presence';
import { WebSocketTransport } from '@colyseus/ws-transport';
import { createSimulation, naturalMotion } from 'surefoot';
import { gameRoom, MAX_PAYLOAD } from 'surefoot/colyseus';
import { loadMannequin } from 'surefoot/mannequin';
import { BoxGeometry, Mesh } from 'three';
import { WebSocket } from 'ws';

globalThis.WebSocket ??= WebSocket;
// `timeout` passes the signal on a second time. Colyseus listens only once, so that would cut its shutdown short.
process.on('SIGTERM', () => {});
const [port, redisPort] = process.argv.slice(2).map(Number);
const character = await loadMannequin();
character.clips.edit('Roll', { windows: [{ name: 'dodge', start: 0.2, end: 0.6 }] });
const shared = await createSimulation();
const sims = [];

const Game = gameRoom(Room, async (room, { graceTime = 120, isShared, isPaused = false }) => {
  const sim = isShared ? shared : await createSimulation();
  sims.push(sim);
  sim.paused = isPaused;
  sim.addLevel(new Mesh(new BoxGeometry(400, 1, 400)).translateY(-0.5));
  let joined = 0;
  return {
    sim,
    graceTime,
    characters: { character },
    actions: { roll: ({ animator }) => animator.isPlaying('Roll') || animator.play('Roll') },
    spawn(client, { isBanned, isWatcher, takesOver }) {
      if (isWatcher) return null;
      if (takesOver) return sim.entityOf(takesOver);
      if (isBanned) throw new Error('You are banned.');
      const entity = sim.spawn({ character, position: { x: 3 * joined++, y: 0, z: 0 } });
      naturalMotion(sim, entity);
      return entity;
    },
  };
});

class Arena extends Game {
  maxClients = 3;
  async onCreate(options) {
    await super.onCreate(options);
    const { sim } = this;
    const places = () =>
      sim.world
        .with('controller')
        .entities.map((entity) => [sim.idOf(entity), entity.transform.position.toArray()]);
    this.onMessage('look', (client) => ({
      port,
      id: sim.idOf(this.connectionOf(client).entity ?? {}),
      ...this.connectionOf(client).stats,
      places: Object.fromEntries(places()),
      sockets: this.clients.length,
      disposed: sims.filter(({ disposed }) => disposed).length,
    }));
    this.onMessage('step', () => sim.step());
    this.onMessage('close', (client) => this.connectionOf(client).close());
    if (options.takesAnyType) this.onMessage('*', (client, type) => client.send('echo', type));
  }
}

const redis = redisPort && { host: '127.0.0.1', port: redisPort };
const server = new Server({
  transport: new WebSocketTransport({ maxPayload: MAX_PAYLOAD, pingInterval: 60_000 }),
  greet: false,
  ...(redis && {
    presence: new RedisPresence(redis),
    driver: new RedisDriver(redis),
    publicAddress: `127.0.0.1:${port}`,
  }),
});
server.define('arena', Arena);
await server.listen(port, '127.0.0.1');
console.log('Listening');
