import type { Reader } from '../wire/bytes.js';
import { readUpdate, type Correction, type Update, type View } from '../wire/updates.js';
import type { Welcome } from '../wire/welcome.js';
import { History } from './history.js';
import { Playback } from './playback.js';

/** Messages a second. */
const SEND_RATE = 30;
/** The server sends at most 64 updates that are not confirmed. */
const MOST_VIEWS = 128;
/** The share of each new measure that `ping` takes in. */
const PING_SHARE = 0.1;

/** What a client knows of its server, from the welcome on. */
export class Session {
  readonly history: History;
  readonly playback: Playback;
  /** From the newest update. */
  hero = 0;
  surplus = 0;
  /** The newest correction that has yet to be applied, with the tick and the character that it is of. */
  pending: (Correction & { tick: number; hero: number }) | undefined;
  /** Seconds from an input to the word that it has arrived. */
  ping = 0;
  private readonly views = new Map<number, View>();
  private readonly corrections = new Map<number, Correction>();
  private newestCorrection = 0;
  private received = 0;
  private readonly ticksPerMessage: number;
  private sinceMessage = 0;

  constructor(
    readonly id: number,
    readonly welcome: Welcome,
    private readonly dt: number,
  ) {
    this.history = new History(dt);
    this.playback = new Playback(dt, welcome.interval);
    this.ticksPerMessage = Math.max(Math.round(1 / (SEND_RATE * dt)), 1);
  }

  /** Undefined for one that is a repeat, or too old to read. */
  read(body: Reader): Update | undefined {
    const { views, corrections, playback } = this;
    const update = readUpdate(body, { views, corrections });
    if (!update || views.has(update.tick)) return undefined;
    const { tick, hero, view, correction, baseTick, baseCorrection } = update;
    views.set(tick, view);
    if (correction && correction.number > this.newestCorrection) {
      corrections.set((this.newestCorrection = correction.number), correction);
      for (const number of corrections.keys()) if (number < baseCorrection) corrections.delete(number);
      this.pending = { ...correction, tick, hero };
    }
    if (tick < playback.newest) return update;
    // An update that this one overtook may have a slightly older base.
    const oldest = baseTick - 2 * this.welcome.interval;
    for (const known of views.keys())
      if (known < oldest || (views.size > MOST_VIEWS && known > baseTick && known < tick))
        views.delete(known);
    playback.newest = tick;
    this.hero = hero;
    this.surplus = update.surplus;
    this.noteReceived(update.received);
    return update;
  }

  /** Call at the end of each tick. Returns the message that is due, if one is. */
  write(needsState: boolean): Uint8Array<ArrayBuffer> | undefined {
    const { playback, ticksPerMessage } = this;
    if (++this.sinceMessage < ticksPerMessage) return undefined;
    this.sinceMessage = 0;
    const heading = {
      heard: playback.newest,
      correction: this.newestCorrection,
      needsState,
      shown: playback.time,
    };
    return this.history.write(this.id, heading, this.received, ticksPerMessage);
  }

  private noteReceived(received: number): void {
    if (received <= this.received || received > this.history.last) return;
    const seconds = (this.history.last - received) * this.dt;
    this.ping += (seconds - this.ping) * (this.received === 0 ? 1 : PING_SHARE);
    this.received = received;
  }
}
