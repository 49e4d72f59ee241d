import { checkNumber, replication, type AnySimulation, type Character, type Simulation } from '../index.js';
import { createServer, LIMITS, type Connection, type Server, type ServerOptions } from '../net/index.js';
import type { RoomClient, ServerRoom } from './colyseus-types.js';
import { CLOSE, DATA } from './messages.js';

/** What one room plays. It takes every option of `createServer` too. */
export interface Game<Client = RoomClient> extends ServerOptions {
  /** The room's own simulation. The room steps it, and disposes of it at the end. */
  sim: AnySimulation;
  /** Gives a character to a client that joins, or null if it only watches. `options` are the client's, so trust nothing in them. Throw to refuse it. */
  spawn(client: Client, options: Record<string, unknown>): Character | null | Promise<Character | null>;
  /** Called when a client has left for good. Default: removes its character. */
  despawn?(entity: Character, client: Client): void;
  /** How long the character of a client whose socket dropped waits for it, in seconds. Default 20. */
  graceTime?: number;
}

/** What `gameRoom` adds to Colyseus's `Room`. A subclass that overrides one of these hooks must call `super`'s. */
export interface GameRoom {
  /** Its simulation, from `onCreate` on. */
  readonly sim: Simulation;
  /** Its server, from `onCreate` on. */
  readonly server: Server;
  /** A client's connection, whose `entity` is its character. Closing it ends the client's session. */
  connectionOf(client: RoomClient): Connection | undefined;
  /** Sets the game up, and starts its loop. */
  onCreate(options?: unknown): Promise<void>;
  /** Spawns and connects a character. */
  onJoin(client: RoomClient, options?: unknown): Promise<void>;
  /** Keeps the client's seat for the grace time. */
  onDrop(client: RoomClient): void;
  /** Disconnects and despawns its character. */
  onLeave(client: RoomClient): void;
  /** Disposes of the simulation. */
  onDispose(): void;
}

/** A player's connection outlasts the sockets that Colyseus opens for it. */
interface Seat {
  readonly connection: Connection;
  /** The one that it was last heard on, until that drops. */
  socket?: RoomClient;
}

/**
 * A socket that stalled delivers its backlog at once. `surefoot/net` ignores what is over its own limit, so Colyseus
 * need only drop a client that sends more than could pile up before its pings time out.
 */
const BACKLOG = 4;

/**
 * Makes a room class from Colyseus's `Room`. `setUp` runs for each new room, with that room and the options of `onCreate`.
 * The class can be extended, and its state and messages are yours to use.
 */
// eslint-disable-next-line @typescript-eslint/no-explicit-any -- TypeScript asks this of a class that is mixed in.
export function gameRoom<Base extends new (...args: any[]) => ServerRoom>(
  Room: Base,
  setUp: (
    room: InstanceType<Base>,
    options: Record<string, unknown>,
  ) => Game<InstanceType<Base>['clients'][number]> | Promise<Game<InstanceType<Base>['clients'][number]>>,
  // eslint-disable-next-line @typescript-eslint/no-explicit-any
): (new (...args: any[]) => GameRoom) & Base {
  if (typeof (Room?.prototype as Partial<ServerRoom> | undefined)?.setFixedTimestep !== 'function')
    throw new TypeError('gameRoom takes the class Room of @colyseus/core 0.18, and then a function.');
  if (typeof setUp !== 'function')
    throw new TypeError(
      'gameRoom takes a function that sets a game up, since each room needs its own simulation.',
    );

  return class extends Room implements GameRoom {
    override maxMessagesPerSecond = BACKLOG * LIMITS.messagesPerSecond;
    sim!: Simulation;
    server!: Server;
    #game!: Game;
    #hasFallback = false;
    readonly #seats = new Map<string, Seat>();

    connectionOf({ sessionId }: RoomClient): Connection | undefined {
      return this.#seats.get(sessionId)?.connection;
    }

    async onCreate(options?: unknown): Promise<void> {
      this.#game = await setUp(this as InstanceType<Base>, toObject(options));
      this.server = openServer(this.#game);
      const sim = (this.sim = this.#game.sim as Simulation);
      this.onMessageBytes(DATA, (client, bytes) => this.#receive(client, bytes));
      // Colyseus would put an unknown type in the close frame, where a long one throws and ends the process.
      super.onMessage('*', (client: RoomClient) => {
        if (!this.#hasFallback)
          client.leave(CLOSE.error, 'The room has no onMessage for a type that was sent.');
      });
      this.setFixedTimestep(() => sim.paused || sim.step(), 1 / sim.dt);
    }

    override onMessage(type: string | number, ...rest: unknown[]): unknown {
      if (type === '*') this.#hasFallback = true;
      return super.onMessage(type, ...rest);
    }

    async onJoin(client: RoomClient, options?: unknown): Promise<void> {
      const entity = await this.#game.spawn(client, toObject(options));
      if (entity === undefined)
        throw new TypeError(
          "A room's spawn gave nothing. Return a character, or null for a client that only watches.",
        );
      const seat: Seat = {
        connection: this.server.connect({
          entity: entity ?? undefined,
          send: (bytes) => seat.socket?.sendBytes(DATA, bytes),
          onClose: (error) => {
            if (error) this.sim.use(replication).report(error);
            // Leaving removes the character, which must wait for the tick to end.
            queueMicrotask(() => this.kickClient(client.sessionId));
          },
        }),
      };
      this.#seats.set(client.sessionId, seat);
    }

    onDrop(client: RoomClient): void {
      const seat = this.#seats.get(client.sessionId);
      const { graceTime = 20 } = this.#game;
      if (!seat || seat.connection.closed || graceTime === 0) return;
      seat.socket = undefined;
      // When the time is up, this is rejected and Colyseus calls onLeave.
      this.allowReconnection(client, graceTime).catch(() => {});
    }

    onLeave(client: RoomClient): void {
      const seat = this.#seats.get(client.sessionId);
      if (!seat) return;
      this.#seats.delete(client.sessionId);
      // With no goodbye, the client hears Colyseus's reason.
      seat.socket = undefined;
      const { entity } = seat.connection;
      seat.connection.close();
      // Another client may have taken the character over, as when a player logs in twice.
      if (!entity || this.server.connections.some((other) => other.entity === entity)) return;
      if (this.#game.despawn) this.#game.despawn(entity as Character, client);
      else this.sim.world.remove(entity);
    }

    onDispose(): void {
      this.#seats.clear();
      // Colyseus calls this after a set-up that failed, too.
      this.server?.close();
      this.sim?.dispose();
    }

    #receive(client: RoomClient, bytes: Uint8Array): void {
      const seat = this.#seats.get(client.sessionId);
      if (!seat) return;
      seat.socket = client;
      // It was closed while its socket was down.
      if (seat.connection.closed) this.kickClient(client.sessionId);
      else seat.connection.receive(bytes);
    }
  };
}

/** A client can send any JSON as its options. */
function toObject(options: unknown): Record<string, unknown> {
  return typeof options === 'object' && options !== null ? (options as Record<string, unknown>) : {};
}

/** Simulations that a room has taken. */
const taken = /* @__PURE__ */ new WeakSet<object>();

function openServer(game: Game): Server {
  // eslint-disable-next-line @typescript-eslint/unbound-method -- They are only checked here.
  const { sim, spawn, despawn, graceTime = 0, ...options } = game ?? {};
  if (typeof (sim as Simulation | undefined)?.step !== 'function')
    throw new TypeError("A room's set-up gave no simulation. Return { sim, characters, spawn }.");
  if (taken.has(sim))
    throw new Error('Another room has had this simulation. Call createSimulation() inside the set-up.');
  taken.add(sim);
  try {
    if (typeof spawn !== 'function' || (despawn !== undefined && typeof despawn !== 'function'))
      throw new TypeError("A room's spawn, and its despawn if it has one, must be functions.");
    checkNumber("A room's graceTime, in seconds,", graceTime, 0, 86_400);
    return createServer(sim, options);
  } catch (error) {
    (sim as Simulation).dispose();
    throw error;
  }
}
