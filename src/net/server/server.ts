import {
  checkNumber,
  checkOptionNames,
  describeValue,
  replication,
  type AnySimulation,
  type Entity,
  type Simulation,
} from '../../index.js';
import { checkFunction, checkShared, type SharedOptions } from '../options.js';
import { Connection, type ConnectOptions } from './connection.js';
import type { Host } from './host.js';
import type { Candidate } from './interest.js';

/** The options of `createServer`. */
export interface ServerOptions extends SharedOptions {
  /** Updates a second, as near as whole ticks allow. Default 20. */
  sendRate?: number;
  /** A client sees what is within this many metres of its character. Default 80. */
  range?: number;
  /** Overrules `range`: true shows an entity to the client that controls `viewer`, and false hides it. Default none. */
  isRelevant?: (entity: Entity, viewer: Entity | undefined) => boolean | undefined;
  /** The farthest into the past that a player's hits are judged, in seconds, up to 1. Default 0.5. */
  maxRewind?: number;
  /** The registered components and plug-in events that no client is told of. Default none. */
  serverOnly?: readonly string[];
}

const OPTIONS = ['characters', 'actions', 'sendRate', 'range', 'isRelevant', 'maxRewind', 'serverOnly'];

function createHost(sim: Simulation, options: ServerOptions, interval: number): Host {
  const { characters, actions = {}, range = 80, maxRewind = 0.5, isRelevant, serverOnly = [] } = options;
  if (range !== Infinity) checkNumber('The option "range"', range, 0);
  checkNumber('The option "maxRewind"', maxRewind, 0, 1);
  checkFunction('The option "isRelevant"', isRelevant, true);
  if (!Array.isArray(serverOnly))
    throw new TypeError(`The option "serverOnly" is ${describeValue(serverOnly)}. Give a list of names.`);
  const api = sim.use(replication);
  const ids = { idOf: (entity: object) => sim.idOf(entity), entityOf: (id: number) => sim.entityOf(id) };
  const shared = { characters, ids, serverOnly };
  const names = Object.keys(actions);
  return {
    sim,
    replication: api,
    publisher: api.createPublisher(shared),
    shared,
    actions: names.map((name) => actions[name]),
    range,
    maxRewind,
    isRelevant,
    welcome: () => ({
      tickRate: Math.round(1e6 / sim.dt) / 1e6,
      interval,
      characters: Object.entries(characters).map(([name, { fingerprint }]) => [name, fingerprint]),
      actions: names,
    }),
  };
}

/** Has the last word on a simulation, and tells each client of it. It runs on that simulation's own tick. */
export class Server {
  private readonly host: Host;
  private readonly open = new Set<Connection>();
  private removers: (() => void)[];

  /** @internal */
  constructor(sim: Simulation, options: ServerOptions) {
    const sendRate = checkNumber('The option "sendRate"', options.sendRate ?? 20, 2);
    const interval = Math.max(Math.round(1 / (sendRate * sim.dt)), 1);
    const { replication: api, publisher } = (this.host = createHost(sim, options, interval));
    this.removers = [
      api.onTick('obeyClients', 'start', () => this.each((connection) => connection.beginTick())),
      api.onTick('runRequests', 'input', () => this.each((connection) => connection.runRequests())),
      api.onTick('updateClients', 'end', () => {
        publisher.update();
        if (publisher.tick % interval === 0 && this.open.size > 0) this.sendUpdates();
      }),
      api.onDispose(() => this.close()),
      () => publisher.remove(),
    ];
  }

  /** Those that are open, oldest first. */
  get connections(): Connection[] {
    return [...this.open];
  }

  /**
   * Adds a client. Give each of its messages to the result's `receive`.
   *
   * @example
   * const server = createServer(sim, { characters: { character } });
   * const connection = server.connect({ entity: sim.spawn({ character }), send: (bytes) => socket.send(bytes) });
   * socket.addEventListener('message', ({ data }) => connection.receive(data as ArrayBuffer));
   */
  connect(options: ConnectOptions): Connection {
    if (this.removers.length === 0)
      throw new Error('connect() was called after close(). Create a new server.');
    checkOptionNames('connect()', options, ['entity', 'send', 'onClose']);
    checkFunction('The option "send"', options.send);
    checkFunction('The option "onClose"', options.onClose, true);
    return new Connection(this.host, options, this.open);
  }

  /** Closes every connection, and stops. The simulation goes on. It is safe to repeat. */
  close(): void {
    for (const remove of this.removers.splice(0)) remove();
    for (const connection of this.open) connection.close();
  }

  private sendUpdates(): void {
    const { sim, publisher } = this.host;
    const candidates = [...publisher.sample()].map(([id, sample]): Candidate => {
      const entity = sim.entityOf(id)!;
      const { controller, follow } = entity;
      const position =
        controller?.position ?? (follow?.body.isValid() ? follow.body.translation() : undefined);
      return { id, entity, position, sample };
    });
    this.each((connection) => connection.sendUpdate(candidates));
  }

  /** What goes wrong for one client must not for the next. It would go wrong again, so that one is closed. */
  private each(act: (connection: Connection) => void): void {
    for (const connection of this.open) {
      try {
        act(connection);
      } catch (error) {
        this.host.replication.report(error);
        connection.close();
      }
    }
  }
}

/**
 * Makes a simulation the server of a game. It sends and receives bytes, over any transport.
 *
 * @example
 * const server = createServer(sim, { characters: { knight: character } });
 */
export function createServer(sim: AnySimulation, options: ServerOptions): Server {
  checkOptionNames('createServer()', options, OPTIONS);
  checkShared('createServer()', sim, options);
  return new Server(sim as Simulation, options);
}
