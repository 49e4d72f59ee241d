// What a room of players costs its server. Real clients play once, and the server is then timed alone on their messages.
import { createSimulation, naturalMotion, type Character, type CharacterAsset } from 'surefoot';
import { loadMannequin } from 'surefoot/mannequin';
import { createClient, createServer } from 'surefoot/net';
import { BoxGeometry, Mesh } from 'three';
import type { Host } from './hosts/host.js';
import { bytes, checkSameWork, millis, percentile, table, times } from './measure.js';
import { timeSockets } from './sockets.js';

const [WARM_UP, TIMED, ROUNDS] = [120, 300, 5];
/** Ticks each way, which makes a round trip of 100 ms. */
const LATENCY = 3;
/** The share of a core that a room may take, which leaves some for slow ticks. */
const LOAD = 0.7;
/** In metres. */
const NEAR = 6;

const actions = {
  roll: ({ animator }: Character) => void (animator.isPlaying('Roll') || animator.play('Roll')),
};

/** Each bot runs or walks its own circle, and rolls every five seconds. */
function steer({ control }: Character, index: number, tick: number, roll: () => void) {
  const heading = index + tick / 40;
  control.move.set(Math.sin(heading), 0, Math.cos(heading)).multiplyScalar(index % 2 ? 0.3 : 0.9);
  if ((tick + 37 * index) % 300 === 0) roll();
}

async function openLevel() {
  const sim = await createSimulation();
  sim.addLevel(new Mesh(new BoxGeometry(200, 1, 200)).translateY(-0.5));
  return sim;
}

/** All are in range of each other, which is the worst case. */
async function openRoom(character: CharacterAsset, count: number) {
  const sim = await openLevel();
  const side = Math.ceil(Math.sqrt(count));
  const entities = Array.from({ length: count }, (_, index) =>
    sim.spawn({ character, position: { x: 5 * (index % side), y: 0, z: 5 * Math.floor(index / side) } }),
  );
  for (const entity of entities) naturalMotion(sim, entity);
  return { sim, entities };
}

async function serveRoom(
  character: CharacterAsset,
  count: number,
  send: (index: number, bytes: Uint8Array) => void,
  range?: number,
) {
  const { sim, entities } = await openRoom(character, count);
  const isRelevant = (_: unknown, viewer: unknown) => viewer === entities[0] || undefined;
  const server = createServer(sim, {
    characters: { character },
    actions,
    ...(range && { range, isRelevant }),
  });
  const connections = entities.map((entity, index) =>
    server.connect({ entity, send: (bytes) => send(index, bytes) }),
  );
  return { sim, entities, connections };
}

type Post = { index: number; bytes: Uint8Array }[][];

const createPost = (): Post => Array.from({ length: WARM_UP + TIMED + LATENCY }, () => []);

/**
 * What arrives on each tick at the server, and at the clients. A hundred clients that each show a hundred characters would take
 * minutes, so all but the first see only those that they could bump into. What they send does not depend on the rest.
 */
async function record(character: CharacterAsset, count: number) {
  const [up, down] = [createPost(), createPost()];
  let tick = 0;
  const post = (way: Post) => (index: number, bytes: Uint8Array) =>
    void way[tick + LATENCY]?.push({ index, bytes: bytes.slice() });
  const { sim, entities, connections } = await serveRoom(character, count, post(down), NEAR);
  const players = [];
  for (let index = 0; index < count; index++) {
    const sim = await openLevel();
    const client = createClient(sim, {
      characters: { character },
      actions,
      send: (bytes) => post(up)(index, bytes),
    });
    sim.addSystem(
      'control',
      () => client.hero && steer(client.hero, index, tick, () => client.request('roll')),
    );
    players.push({ sim, client });
  }
  for (; tick < WARM_UP + TIMED; tick++) {
    for (const { index, bytes } of up[tick]) connections[index].receive(bytes);
    sim.step();
    for (const { index, bytes } of down[tick]) players[index].client.receive(bytes);
    for (const player of players) player.sim.step();
  }
  const seen = entities.filter((entity) => players[0].client.entityOf(sim.idOf(entity)!)).length;
  checkSameWork(seen === count, `a client saw ${seen} of ${count}`);
  const places = entities.map(({ transform }) => transform.position);
  for (const each of [sim, ...players.map((player) => player.sim)]) each.dispose();
  return { up, down, places };
}

/** For each player and each second. */
function trafficOf(way: Post, count: number) {
  const messages = way.slice(WARM_UP, WARM_UP + TIMED).flat();
  const perSecond = 60 / TIMED / count;
  return {
    messages: messages.length * perSecond,
    bytes: messages.reduce((sum, { bytes }) => sum + bytes.length, 0) * perSecond,
  };
}

export default async function net(host: Host) {
  const character = await loadMannequin();
  const row = table(
    'Bots',
    'Tick, no networking',
    'Tick',
    'Colyseus and sockets',
    'Down, each',
    'Up, each',
    'Server out',
    'Share of a core',
    'Players on a core',
  );

  /** In milliseconds for a tick. */
  function time(step: (tick: number) => void) {
    for (let tick = 0; tick < WARM_UP; tick++) step(tick);
    const start = host.now();
    for (let tick = WARM_UP; tick < WARM_UP + TIMED; tick++) step(tick);
    return (host.now() - start) / TIMED / 1000;
  }

  for (const count of [8, 32, 100]) {
    const { up, down: recorded, places } = await record(character, count);
    let down = createPost();
    const [alone, served]: number[][] = [[], []];
    for (let round = 0; round < ROUNDS; round++) {
      const plain = await openRoom(character, count);
      alone.push(
        time((tick) => {
          plain.entities.forEach((entity, index) => steer(entity, index, tick, () => actions.roll(entity)));
          plain.sim.step();
        }),
      );
      let now = 0;
      down = createPost();
      const send = (index: number, bytes: Uint8Array) => void down[now + LATENCY].push({ index, bytes });
      const { sim, entities, connections } = await serveRoom(character, count, send);
      served.push(
        time((tick) => {
          now = tick;
          for (const { index, bytes } of up[tick]) connections[index].receive(bytes);
          sim.step();
        }),
      );
      const gap = Math.max(
        ...entities.map(({ transform }, index) => transform.position.distanceTo(places[index])),
      );
      checkSameWork(gap < 0.001, `a bot ended ${gap} m from where it did with live clients`);
      plain.sim.dispose();
      sim.dispose();
    }

    const [live, replayed] = [recorded, down].map((way) => {
      const toFirst = way.map((messages) => messages.filter(({ index }) => index === 0));
      return trafficOf(toFirst, 1).bytes;
    });
    checkSameWork(
      live === replayed,
      `the first client was sent ${replayed} B/s, and ${live} B/s when it was live`,
    );

    const [sent, received] = [trafficOf(down, count), trafficOf(up, count)];
    const [plainTick, tick] = [percentile(alone, 0.5), percentile(served, 0.5)];
    const sockets = (await timeSockets(count, sent, received)) / 60;
    const share = ((tick + sockets) * 60) / 1000;
    row(
      String(count),
      millis(plainTick),
      `${millis(tick)}, ${times(tick / plainTick)}`,
      millis(sockets),
      `${bytes(sent.bytes)}/s`,
      `${bytes(received.bytes)}/s`,
      `${bytes(sent.bytes * count)}/s`,
      `${Math.round(100 * share)}%`,
      String(count * Math.floor(LOAD / share)),
    );
  }
}
