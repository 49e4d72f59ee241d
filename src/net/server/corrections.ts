import type { Prediction } from '../../index.js';
import { Allowance } from '../allowance.js';
import type { InputMessage } from '../wire/inputs.js';
import type { Correction } from '../wire/updates.js';
import type { Queued } from './input-queue.js';

/** What corrections may take, in bytes a second and at once. A character that is jostled all the time gets fewer. */
const [BYTES_PER_SECOND, MOST_BYTES] = [1700, 2000];
/** The client has not said which of these it has, and could have any. */
const MOST_UNCONFIRMED = 8;

/** Decides when one client is sent the state of its own character. */
export class Corrections {
  /** The newest that the client is known to have. */
  confirmed: Correction | undefined;
  private count = 0;
  private readonly unconfirmed = new Map<number, Correction>();
  /** The tick of the update that holds the last one, until that is known to have arrived or to be lost. */
  private inFlight: number | undefined;
  private isWanted = true;
  private readonly allowance = new Allowance(BYTES_PER_SECOND, MOST_BYTES);

  hear({ heard, correction, needsState }: InputMessage): void {
    if (this.unconfirmed.has(correction)) this.confirmed = this.unconfirmed.get(correction);
    for (const number of this.unconfirmed.keys()) if (number <= correction) this.unconfirmed.delete(number);
    if (this.inFlight === undefined) this.isWanted ||= needsState && correction === this.count;
    else if (correction === this.count) this.inFlight = undefined;
    else if (heard > this.inFlight) [this.inFlight, this.isWanted] = [undefined, true];
  }

  /** Call just before an input is obeyed. Its digest counts only if the client had every correction by then. */
  check({ digest, correction }: Queued, prediction: Prediction): void {
    if (digest === undefined || correction !== this.count || this.isWanted || !prediction.isPossible) return;
    this.isWanted = digest !== prediction.digest();
  }

  /** The client's prediction is known to be wrong. */
  want(): void {
    this.isWanted = true;
  }

  fill(seconds: number): void {
    this.allowance.fill(seconds);
  }

  /** The one to send with the update of this tick, if any is due. */
  take(tick: number, sequence: number, prediction: Prediction): Correction | undefined {
    if (!this.isWanted || !prediction.isPossible || !this.allowance.isOpen) return undefined;
    const correction = { number: this.count + 1, sequence, state: prediction.save() };
    this.unconfirmed.set(++this.count, correction);
    this.unconfirmed.delete(this.count - MOST_UNCONFIRMED);
    this.inFlight = tick;
    this.isWanted = false;
    return correction;
  }

  /** The first is many times the size of the rest, and must not hold them up. */
  charge(bytes: number): void {
    this.allowance.spend(this.confirmed ? bytes : Math.min(bytes, MOST_BYTES / 2));
  }
}
