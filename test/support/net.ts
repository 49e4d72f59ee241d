// A server and its clients in one process, over links that delay, reorder and lose by a seed.
import { createClient, createServer, type ClientOptions, type ServerOptions } from 'surefoot/net';
import { afterEach, expect } from 'vitest';
import { onFloor, sharedMannequin } from './stage.js';

/** The round trip and the jitter are in milliseconds. Each message is early or late by up to `jitter`. */
export const BAD_LINK = { roundTrip: 150, jitter: 30, loss: 0.05 };
export const PERFECT_LINK = { roundTrip: 0, jitter: 0, loss: 0 };

export function seeded(seed: number) {
  return () => {
    seed = (seed + 0x6d2b79f5) | 0;
    const mixed = Math.imul(seed ^ (seed >>> 15), 1 | seed);
    const word = (mixed + Math.imul(mixed ^ (mixed >>> 7), 61 | mixed)) ^ mixed;
    return ((word ^ (word >>> 14)) >>> 0) / 2 ** 32;
  };
}

/** One direction of a link. */
export class Pipe {
  bytes = 0;
  /** While it is cut, everything is lost. While it is stalled, everything waits. */
  isCut = false;
  isStalled = false;
  receive: (bytes: Uint8Array) => void = () => {};
  private flying: { at: number; bytes: Uint8Array }[] = [];
  private now = 0;

  constructor(
    public link: typeof BAD_LINK,
    private readonly random: () => number,
  ) {}

  readonly send = (bytes: Uint8Array) => {
    const { roundTrip, jitter, loss } = this.link;
    this.bytes += bytes.length;
    if (this.isCut || this.random() < loss) return;
    this.flying.push({ at: this.now + roundTrip / 2 + jitter * (2 * this.random() - 1), bytes });
  };

  advance(seconds: number) {
    this.now += 1000 * seconds;
    if (this.isStalled) return;
    const due = this.flying.filter(({ at }) => at <= this.now).sort((a, b) => a.at - b.at);
    this.flying = this.flying.filter(({ at }) => at > this.now);
    for (const { bytes } of due) this.receive(bytes);
  }
}

const unexpected: unknown[] = [];
afterEach(() => expect(unexpected.splice(0)).toEqual([]));

export interface RoomOptions extends Partial<ServerOptions> {
  link?: typeof BAD_LINK;
  seed?: number;
  plugins?: object[];
  /** Builds what every side has, beside a floor. */
  setUp?(sim, isServer: boolean): unknown;
  /** Collects errors, which otherwise fail the test. */
  errors?: unknown[];
}

export async function openRoom(options: RoomOptions = {}) {
  const { link = BAD_LINK, seed = 1, plugins, setUp, errors = unexpected, ...serverOptions } = options;
  const characters = options.characters ?? { mannequin: await sharedMannequin() };
  const [character] = Object.values(characters);
  const random = seeded(seed);
  const makeSide = async (isServer: boolean) => {
    const sim = await onFloor({ plugins });
    sim.on('error', ({ error }) => errors.push(error));
    return { sim, made: await setUp?.(sim, isServer) };
  };
  const { sim, made } = await makeSide(true);
  const server = createServer(sim, { ...serverOptions, characters });
  const players: Awaited<ReturnType<typeof addPlayer>>[] = [];

  /** Runs every side for this many frames of one tick. */
  const run = (frames: number, eachFrame?: (frame: number) => void) => {
    for (let frame = 0; frame < frames; frame++) {
      for (const player of players) if (!player.isHidden) player.sim.update(sim.dt);
      for (const { up } of players) up.advance(sim.dt);
      sim.update(sim.dt);
      for (const { down } of players) down.advance(sim.dt);
      eachFrame?.(frame);
    }
  };
  const runUntil = (isDone: () => unknown, most = 600) => {
    let frames = 0;
    for (; !isDone(); frames++) {
      expect(frames).toBeLessThan(most);
      run(1);
    }
    return frames;
  };
  const spawn = (x = 0, z = 0, more = {}) => sim.spawn({ character, position: { x, y: 0, z }, ...more });

  async function addPlayer(entity, clientOptions: Partial<ClientOptions> = {}) {
    const side = await makeSide(false);
    const [up, down] = [new Pipe(link, random), new Pipe(link, random)];
    const closings: (Error | undefined)[] = [];
    const connection = server.connect({ entity, send: down.send, onClose: (error) => closings.push(error) });
    const { actions } = options;
    const client = createClient(side.sim, { characters, actions, send: up.send, ...clientOptions });
    up.receive = (bytes) => player.connection.receive(bytes);
    down.receive = (bytes) => player.client.receive(bytes);
    const player = {
      ...side,
      entity,
      client,
      connection,
      closings,
      up,
      down,
      isHidden: false,
      get hero() {
        return player.client.hero!;
      },
      /** Its copy of one of the server's entities. */
      see: (other) => player.client.entityOf(sim.idOf(other)!)!,
    };
    players.push(player);
    return player;
  }

  /** Adds a player, and runs until it has its character and a second more. */
  async function join(entity = spawn(), clientOptions: Partial<ClientOptions> = {}) {
    const player = await addPlayer(entity, clientOptions);
    runUntil(() => player.client.hero);
    run(60);
    return player;
  }

  return { sim, made, server, character, characters, players, run, runUntil, spawn, addPlayer, join };
}

/** Lists the events of these types as they are raised, as "type name". */
export function listen(sim, types: string[], isWanted: (entity) => boolean = () => true) {
  const heard: string[] = [];
  for (const type of types) {
    sim.on(type, (event) => {
      const name =
        event.name ??
        event.to ??
        event.mode ??
        (event.action && `${event.action.clip.name} ${event.outcome}`);
      if (isWanted(event.entity)) heard.push(name ? `${type} ${name}` : type);
    });
  }
  return heard;
}

/** Follows the drawn bones of a character, and gives its skate in cm a metre, as `measure` defines that. */
export function skateMeter(entity) {
  const { humanoid, clips, roles } = entity.character;
  const names = ['leftFoot', 'leftToes', 'rightFoot', 'rightToes'].flatMap((bone) => humanoid[bone] ?? []);
  const bones = names.map((name) => entity.object3d.getObjectByName(name));
  const origin = entity.transform.position;
  const heights = names.map((name) =>
    clips.get(roles.idle).readPose(0, (pose) => pose.getPosition(name, origin.clone()).y),
  );
  const read = () => [entity.object3d, ...bones].map((object) => object.getWorldPosition(origin.clone()));
  const apart = (a, b) => Math.hypot(a.x - b.x, a.z - b.z);
  let [last, slid, travelled] = [read(), 0, 0];
  return {
    frame() {
      const now = read();
      const bears = (joint: number) =>
        [last, now].every((points) => Math.abs(points[joint + 1].y - heights[joint]) < 0.02);
      const slides = bones.flatMap((_, joint) =>
        bears(joint) ? apart(now[joint + 1], last[joint + 1]) : [],
      );
      slid += slides.length > 0 ? Math.min(...slides) : 0;
      travelled += apart(now[0], last[0]);
      last = now;
    },
    get skate() {
      return (100 * slid) / travelled;
    },
  };
}
