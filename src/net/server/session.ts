import type { Vector3Like } from 'three';
import { begin, KIND, seal } from '../wire/envelope.js';
import type { InputMessage } from '../wire/inputs.js';
import { EMPTY_VIEW, writeUpdate, type View } from '../wire/updates.js';
import { Corrections } from './corrections.js';
import type { Host } from './host.js';
import { InputQueue } from './input-queue.js';
import { chooseView, type Candidate } from './interest.js';
import type { Seat } from './seat.js';

// In seconds.
/** A client that has confirmed nothing for this long is hidden or cut off, and updates stop. */
const SILENCE = 1;
/** If it is still heard from, it gets one this often. */
const PROBE = 0.25;
/** Views that are kept for a client to confirm. */
const MOST_UNCONFIRMED = 64;

/** What a server knows of one client, from its hello on. */
export class Session {
  readonly queue: InputQueue;
  readonly corrections = new Corrections();
  correctionCount = 0;
  /** By tick, oldest first. */
  private readonly unconfirmed = new Map<number, View>();
  private confirmed = { tick: 0, view: EMPTY_VIEW };
  private last = { tick: 0, view: EMPTY_VIEW };
  /** The ticks on which it was last heard from, and on which it last confirmed an update. */
  private heardAt: number;
  private confirmedAt: number;

  constructor(
    private readonly host: Host,
    readonly id: number,
  ) {
    this.queue = new InputQueue(host.sim.dt);
    this.heardAt = this.confirmedAt = host.publisher.tick;
  }

  hear(message: InputMessage): void {
    const { tick } = this.host.publisher;
    const view = this.unconfirmed.get(message.heard);
    this.heardAt = tick;
    this.queue.add(message);
    this.corrections.hear(message);
    if (!view) return;
    this.confirmed = { tick: message.heard, view };
    this.confirmedAt = tick;
    for (const sentAt of this.unconfirmed.keys())
      if (sentAt <= message.heard) this.unconfirmed.delete(sentAt);
  }

  /** This tick's update, unless the client has stopped listening. */
  write(
    candidates: readonly Candidate[],
    seat: Seat | undefined,
    eye: Vector3Like,
  ): Uint8Array<ArrayBuffer> | undefined {
    const { host, queue, corrections, confirmed, last } = this;
    const { tick } = host.publisher;
    const { dt } = host.sim;
    const isProbeDue = this.heardAt >= last.tick && (tick - last.tick) * dt >= PROBE;
    if ((tick - this.confirmedAt) * dt > SILENCE && !isProbeDue) return undefined;

    const hero = seat?.entity;
    const { range, isRelevant } = host;
    const view = chooseView(candidates, {
      range,
      hero,
      eye,
      last: last.view,
      confirmed: confirmed.view,
      isRelevant: isRelevant && ((entity) => isRelevant(entity, hero)),
    });
    const id = hero && host.sim.idOf(hero);
    const correction =
      seat && view.has(id!) ? corrections.take(tick, queue.last, seat.prediction) : undefined;
    const update = { tick, hero: id ?? 0, received: queue.newest, surplus: queue.surplus, view, correction };
    const base = { ...confirmed, correction: corrections.confirmed };
    const bytes = seal(writeUpdate(begin(KIND.update, this.id), update, base));
    if (correction) {
      this.correctionCount++;
      corrections.charge(
        bytes.length - writeUpdate(begin(0, 0), { ...update, correction: undefined }, base).length,
      );
    }
    this.last = { tick, view };
    this.unconfirmed.set(tick, view);
    if (this.unconfirmed.size > MOST_UNCONFIRMED)
      this.unconfirmed.delete(this.unconfirmed.keys().next().value!);
    return bytes;
  }
}
