import {
  checkOptionNames,
  replication,
  unknownName,
  type AnySimulation,
  type Character,
  type Entity,
  type Replicas,
  type Replication,
  type ReplicationOptions,
} from '../../index.js';
import { checkFunction, checkShared, type SharedOptions } from '../options.js';
import {
  begin,
  KIND,
  LEAVING,
  PROTOCOL_VERSION,
  seal,
  toBytes,
  unseal,
  type Message,
  type Send,
} from '../wire/envelope.js';
import { checkWelcome } from './check-welcome.js';
import { installFor } from './plugins.js';
import { Predictor } from './predictor.js';
import { Requests, toRequestData } from './requests.js';
import { Session } from './session.js';

/** The options of `createClient`. */
export interface ClientOptions extends SharedOptions {
  /** Hands a message to the transport. It is called during ticks, and by `receive` and `close`. */
  send: Send;
  /** Called for each entity as it comes into sight, and for the player's own once it can be controlled. */
  onSpawn?: (entity: Entity, isHero: boolean) => void;
  /** Called once, when either side ends the connection. `error` names a mismatch, or is what `send` threw. */
  onClose?: (error: Error | undefined) => void;
}

/** How a client's link is doing. */
export interface ClientStats {
  /** From the server. */
  bytesIn: number;
  /** To the server. */
  bytesOut: number;
  /** How many corrections have moved the player's character by over a millimetre. */
  corrections: number;
  /** How far the last of those moved it, in metres. */
  lastError: number;
  /** Seconds by which others are shown behind the newest update. */
  delay: number;
  /** Seconds from an input to the word that it has arrived. */
  ping: number;
}

/** Seconds between hellos. */
const HELLO_INTERVAL = 0.1;
/** In metres. */
const VISIBLE_ERROR = 1e-3;

const newSessionId = (): number => Math.floor(Math.random() * 2 ** 32);

/** Predicts the player's character, and shows all else as the server had it a moment ago. It runs on its simulation's own tick. */
export class Client {
  /** It counts on for as long as the client is open. */
  readonly stats: ClientStats = { bytesIn: 0, bytesOut: 0, corrections: 0, lastError: 0, delay: 0, ping: 0 };
  private readonly api: Replication;
  private readonly shared: ReplicationOptions;
  private readonly replicas: Replicas;
  private readonly requests = new Requests();
  private readonly unknown = new Set<string>();
  private readonly removers: (() => void)[];
  private sessionId = newSessionId();
  private session: Session | undefined;
  private predictor: Predictor | undefined;
  private untilHello = 0;
  /** The server has forgotten this client, whose entities must go as the next tick begins. */
  private isStale = false;

  /** @internal */
  constructor(
    private readonly sim: AnySimulation,
    private readonly options: ClientOptions,
  ) {
    const api = (this.api = sim.use(replication));
    this.shared = { characters: options.characters, ids: this, onUnknown: (name) => this.install(name) };
    this.replicas = api.createReplicas(this.shared);
    this.removers = [
      api.onTick('followServer', 'start', () => this.beginTick()),
      api.onTick('readInput', 'input', () => this.predictor?.obey(() => this.requests.take(sim.dt))),
      api.onTick('giveControlBack', 'moved', () => this.predictor?.giveControlBack()),
      api.onTick('sendInputs', 'end', () => this.endTick()),
      api.onDispose(() => this.close()),
      () => this.replicas.remove(),
    ];
  }

  /** The player's own character. Write its `control` as usual. Undefined until the server has sent it, and once it is removed. */
  get hero(): Character | undefined {
    return this.predictor?.hero as Character | undefined;
  }

  /** Whether it has ended. */
  get closed(): boolean {
    return this.removers.length === 0;
  }

  /** The entity here that stands for the server's of this id. Undefined while that is out of sight. */
  entityOf(idOnServer: number): Entity | undefined {
    return this.replicas.entityOf(idOnServer);
  }

  /** The server's id of an entity here, to name it in a request. */
  idOf(entity: object): number | undefined {
    return this.replicas.idOf(entity);
  }

  /**
   * Asks for one of the server's `actions`, on this tick or else the next. `data` goes as JSON. It does nothing until
   * there is a `hero`.
   */
  request(name: string, data?: unknown): void {
    const plain = toRequestData(name, data);
    const actions = this.session?.welcome.actions;
    if (actions && !actions.includes(name))
      throw new Error(unknownName('The server', 'action', name, actions));
    if (actions && this.predictor) this.requests.add({ action: actions.indexOf(name), data: plain });
  }

  /** Takes one message from the server, at any time. One that is cut or garbled is dropped. */
  receive(data: ArrayBuffer | ArrayBufferView): void {
    const bytes = toBytes(data);
    if (!bytes)
      throw new TypeError('receive() got no bytes. For a WebSocket, set its binaryType to "arraybuffer".');
    const message = this.closed ? undefined : unseal(bytes);
    this.stats.bytesIn += bytes.length;
    try {
      if (message?.session === this.sessionId) this.handle(message);
    } catch (error) {
      if (!(error instanceof RangeError)) throw error;
    }
  }

  /** Tells the server, and removes the entities that it made. It is safe to repeat. */
  close(): void {
    if (!this.closed) this.send(seal(begin(KIND.leave, this.sessionId).byte(LEAVING.done)));
    this.end(undefined);
  }

  private handle({ kind, body }: Message): void {
    const { session, sim } = this;
    if (kind === KIND.goodbye) this.end(undefined);
    else if (kind === KIND.update && session) {
      const update = session.read(body);
      if (update) this.replicas.add(update.tick, update.view);
    } else if (kind === KIND.unknown && session) {
      [this.session, this.sessionId, this.isStale] = [undefined, newSessionId(), true];
    } else if (kind === KIND.welcome && !session && !this.isStale) {
      const result = checkWelcome(body, this.sessionId, this.options.characters, sim.dt);
      if (!('error' in result)) return void (this.session = new Session(this.sessionId, result, sim.dt));
      if (result.message) this.send(result.message);
      this.end(result.error);
    }
  }

  private beginTick(): void {
    const { session, replicas, stats } = this;
    if (this.isStale) replicas.clear();
    if (this.isStale) [this.predictor, this.isStale] = [undefined, false];
    const hasLeapt = session?.playback.advance() ?? false;
    replicas.heroId = session?.hero || undefined;
    const appeared = replicas.show(session?.playback.time ?? 0, hasLeapt);
    const isHeroNew = session && this.followHero(session);
    for (const entity of appeared) if (this.idOf(entity) !== replicas.heroId) this.announce(entity, false);
    if (isHeroNew && this.hero) this.announce(this.hero, true);
    if (!session) return;
    this.predictor?.beginTick(session.surplus);
    stats.delay = (session.playback.newest - session.playback.time) * this.sim.dt;
    stats.ping = session.ping;
  }

  /** Returns whether the player has a new character. */
  private followHero(session: Session): boolean {
    const { replicas, api } = this;
    const { hero: id, history } = session;
    const hero = this.entityOf(id) as Character | undefined;
    const last = this.predictor;
    if (last && last.hero !== hero) {
      if (last.isPredicting && this.idOf(last.hero)) replicas.resume(this.idOf(last.hero)!, last.prediction);
      last.prediction.cut();
      this.predictor = undefined;
    }
    if (session.pending && session.pending.hero !== id) session.pending = undefined;
    // Until its state has come, it could not answer the stick.
    if (!hero?.controller || (!this.predictor && !session.pending && !replicas.isUnpredictable(id)))
      return false;
    const actions = session.welcome.actions.map((name) => this.options.actions?.[name]);
    const rules = { dt: this.sim.dt, history, actions, report: (error: unknown) => api.report(error) };
    this.predictor ??= new Predictor(rules, hero, api.createPrediction(this.shared, hero));
    this.reconcile(session, this.predictor, this.predictor !== last);
    return this.predictor !== last;
  }

  private reconcile(session: Session, predictor: Predictor, isNew: boolean): void {
    const { replicas, stats } = this;
    const { hero: id, pending, playback } = session;
    predictor.isDoomed = replicas.isUnpredictable(id, true);
    if (replicas.isUnpredictable(id)) {
      if (predictor.isPredicting) replicas.resume(id, predictor.prediction);
      predictor.isPredicting = false;
      if (pending && pending.tick <= playback.time) session.pending = undefined;
      return;
    }
    // One that is shown in the past goes on so until its picture has caught up with that state.
    const wasPredicting = predictor.isPredicting;
    if (!pending || (!wasPredicting && !isNew && pending.tick > playback.time)) return;
    session.pending = undefined;
    if (!wasPredicting) replicas.release(id);
    predictor.isPredicting = true;
    const error = predictor.correct(pending);
    if (isNew) predictor.prediction.cut();
    if (error <= VISIBLE_ERROR || !wasPredicting) return;
    stats.corrections++;
    stats.lastError = error;
  }

  private endTick(): void {
    const { session, predictor, sim } = this;
    if (session) {
      const message = session.write(session.hero > 0 && !predictor?.isPredicting && !session.pending);
      return message && this.send(message);
    }
    if ((this.untilHello -= sim.dt) > 0) return;
    this.untilHello = HELLO_INTERVAL;
    this.send(seal(begin(KIND.hello, this.sessionId).count(PROTOCOL_VERSION)));
  }

  private announce(entity: Entity, isHero: boolean): void {
    try {
      this.options.onSpawn?.(entity, isHero);
    } catch (error) {
      this.api.report(error);
    }
  }

  private install(component: string): void {
    if (this.unknown.has(component)) return;
    this.unknown.add(component);
    installFor(this.sim, component).catch((error: unknown) => this.api.report(error));
  }

  private send(bytes: Uint8Array<ArrayBuffer>): void {
    this.stats.bytesOut += bytes.length;
    try {
      this.options.send(bytes);
    } catch (error) {
      this.end(error as Error);
    }
  }

  private end(error: Error | undefined): void {
    if (this.closed) return;
    const { onClose } = this.options;
    this.predictor?.giveControlBack();
    this.predictor = this.session = undefined;
    for (const remove of this.removers.splice(0)) remove();
    if (onClose) onClose(error);
    else if (error) this.api.report(error);
  }
}

/**
 * Makes a simulation a client of a server. It spawns and removes the server's entities itself, so build only the level.
 *
 * @example
 * const client = createClient(sim, { characters: { knight: character }, send: (bytes) => socket.send(bytes) });
 * socket.addEventListener('message', ({ data }) => client.receive(data as ArrayBuffer));
 */
export function createClient(sim: AnySimulation, options: ClientOptions): Client {
  checkOptionNames('createClient()', options, ['characters', 'actions', 'send', 'onSpawn', 'onClose']);
  checkShared('createClient()', sim, options);
  checkFunction('The option "send"', options.send);
  checkFunction('The option "onSpawn"', options.onSpawn, true);
  checkFunction('The option "onClose"', options.onClose, true);
  return new Client(sim, options);
}
