import { Vector3 } from 'three';
import { checkCapsule, type Capsule, type Entity } from '../../index.js';
import { Allowance } from '../allowance.js';
import type { Reader, Writer } from '../wire/bytes.js';
import {
  begin,
  KIND,
  LEAVING,
  LIMITS,
  PROTOCOL_VERSION,
  seal,
  toBytes,
  unseal,
  versionError,
  type Message,
  type Send,
} from '../wire/envelope.js';
import { readInputs } from '../wire/inputs.js';
import { assetError, tickRateError, writeWelcome } from '../wire/welcome.js';
import type { Host } from './host.js';
import type { Candidate } from './interest.js';
import { Seat } from './seat.js';
import { Session } from './session.js';

/** The options of `server.connect`. */
export interface ConnectOptions {
  /** The character that this client controls. Leave it out for one that only watches. */
  entity?: Capsule;
  /** Hands a message to the transport. It is called during ticks, and by `receive` and `close`. */
  send: Send;
  /** Called once, when the connection ends for any reason. `error` names a mismatch, or is what `send` threw. */
  onClose?: (error: Error | undefined) => void;
}

/** What has gone over one connection so far. */
export interface ConnectionStats {
  /** From the client. */
  bytesIn: number;
  /** To the client. */
  bytesOut: number;
  /** How many times it has been sent the state of its own character. */
  corrections: number;
  /** Messages that were cut, garbled or past a limit. Close a connection that has many. */
  refused: number;
}

/** Answers to a hello, and new sessions, a second. Each costs more to send than to ask for. */
const [ANSWERS_PER_SECOND, SESSIONS_PER_SECOND] = [12, 1];

/** A server's end of its link to one client. */
export class Connection {
  /** It counts on for as long as the connection is open. */
  readonly stats: ConnectionStats = { bytesIn: 0, bytesOut: 0, corrections: 0, refused: 0 };
  private seat: Seat | undefined;
  private session: Session | undefined;
  private isClosed = false;
  /** It was closed for its version, which a client must be able to find out over a link that loses messages. */
  private isRefusing = false;
  private readonly eye = new Vector3();
  private readonly messages = new Allowance(LIMITS.messagesPerSecond, LIMITS.messagesPerSecond);
  private readonly answers = new Allowance(ANSWERS_PER_SECOND, ANSWERS_PER_SECOND);
  private readonly sessions = new Allowance(SESSIONS_PER_SECOND, 2);

  /** @internal */
  constructor(
    private readonly host: Host,
    private readonly options: ConnectOptions,
    /** The server's open connections. */
    private readonly all: Set<Connection>,
  ) {
    this.entity = options.entity;
    all.add(this);
  }

  /**
   * The character that the client controls. It becomes undefined if that is removed. Assign another at any time, as
   * for a respawn. Any other connection that had the character is closed.
   */
  get entity(): (Entity & Capsule) | undefined {
    return this.seat?.isTaken ? this.seat.entity : undefined;
  }

  set entity(entity: Capsule | undefined) {
    if (entity === this.entity) return;
    if (this.isClosed) throw new Error('This connection is closed. Make another with server.connect().');
    if (entity) checkCapsule('connect', this.host.sim, entity);
    for (const other of this.all) if (entity && other.entity === entity) other.close();
    this.seat?.leave();
    this.seat = entity && new Seat(this.host, entity);
    this.session?.corrections.want();
  }

  /** Whether it has ended. */
  get closed(): boolean {
    return this.isClosed;
  }

  /** How many seconds into the past this player's hits are judged. */
  get rewind(): number {
    return this.entity?.hitRewind?.seconds ?? 0;
  }

  /** Takes one message from the client, at any time. Whatever it holds, it never throws. */
  receive(data: ArrayBuffer | ArrayBufferView): void {
    if (this.isClosed && !this.isRefusing) return;
    const bytes = toBytes(data);
    this.stats.bytesIn += bytes?.length ?? 0;
    const message = bytes && bytes.length <= LIMITS.messageBytes ? unseal(bytes) : undefined;
    try {
      if (!message || !this.messages.take() || !this.handle(message)) this.stats.refused++;
    } catch {
      this.stats.refused++;
    }
  }

  /** Tells the client, and leaves its character standing for the game to remove. It is safe to repeat. */
  close(): void {
    if (this.session && !this.isClosed) this.send(seal(begin(KIND.goodbye, this.session.id)));
    this.end(undefined);
  }

  /** @internal Call as a tick begins. */
  beginTick(): void {
    const { session, seat, host } = this;
    for (const allowance of [this.messages, this.answers, this.sessions, session?.corrections])
      allowance?.fill(host.sim.dt);
    if (seat?.isTaken && session) seat.obey(session.queue, session.corrections);
    else session?.queue.take();
  }

  /** @internal */
  runRequests(): void {
    this.seat?.runRequests();
  }

  /** @internal Call at the end of a tick that sends. */
  sendUpdate(candidates: readonly Candidate[]): void {
    const { session, entity, eye, stats } = this;
    if (entity) eye.copy(entity.controller.position);
    if (!session) return;
    const before = session.correctionCount;
    const bytes = session.write(candidates, entity && this.seat, eye);
    stats.corrections += session.correctionCount - before;
    if (bytes) this.send(bytes);
  }

  /** Returns whether the message made sense. */
  private handle({ kind, session: id, body }: Message): boolean {
    const { session, host } = this;
    if (kind === KIND.hello) this.greet(id, body.count());
    else if (this.isClosed || (kind !== KIND.input && kind !== KIND.leave)) return false;
    else if (id !== session?.id) this.answer(begin(KIND.unknown, id));
    else if (kind === KIND.input) session.hear(readInputs(body, host.actions.length));
    else this.end(this.readLeaving(body));
    return true;
  }

  private greet(id: number, version: number): void {
    const welcome = (): void => this.answer(writeWelcome(begin(KIND.welcome, id), this.host.welcome()));
    if (version !== PROTOCOL_VERSION || this.isClosed) {
      this.isRefusing = true;
      welcome();
      return this.end(versionError(PROTOCOL_VERSION, version));
    }
    if (id !== this.session?.id) {
      if (!this.sessions.take()) return;
      this.session = new Session(this.host, id);
    }
    welcome();
  }

  /** The client sends only numbers, so that no text of its own reaches the server's log. */
  private readLeaving(body: Reader): Error | undefined {
    const { tickRate, characters } = this.host.welcome();
    const reason = body.byte();
    if (reason === LEAVING.tickRate) return tickRateError(tickRate);
    if (reason !== LEAVING.asset) return undefined;
    return assetError(characters[body.count(characters.length - 1)][0], body.byte() === 1);
  }

  private answer(message: Writer): void {
    if (this.answers.take()) this.send(seal(message));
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
    if (this.isClosed) return;
    const { onClose } = this.options;
    this.isClosed = true;
    this.all.delete(this);
    this.seat?.leave();
    this.session = undefined;
    try {
      if (onClose) onClose(error);
      else if (error) this.host.replication.report(error);
    } catch (thrown) {
      this.host.replication.report(thrown);
    }
  }
}
