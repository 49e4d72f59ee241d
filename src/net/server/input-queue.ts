import { NO_INPUT, stillHeld, type Input } from '../input.js';
import type { InputMessage } from '../wire/inputs.js';

// All in seconds.
/** Inputs that are let pile up before the first is obeyed, and the fewest that should ever be left waiting. */
const [HEAD_START, RESERVE] = [0.06, 0.035];
/** The most that may wait. Those of a client whose clock is fast are thrown away. */
const LONGEST_QUEUE = 0.5;
/** How long a character waits for the next input, for the first, and for one that later ones have overtaken. */
const [LONGEST_WAIT, FIRST_WAIT, HOLE_WAIT] = [0.3, 1, 0.05];
/** A client cannot keep its character in slow motion: it may wait this long in all, and this share of the time after. */
const [MOST_WAITED, WAITING_SHARE] = [1.5, 0.1];
/** The fewest that have waited is remembered for between one and two of these. */
const WINDOW = 4;

/** An input that waits for its tick. */
export interface Queued extends Input {
  /** The server's tick that the player saw while making it. */
  readonly shown: number;
  /** The newest correction that its digest takes in. */
  readonly correction: number;
}

/**
 * Hands out one input on each tick, and never more. When the next is late, the character waits for it rather than guess,
 * so that the server does exactly what the client predicted, only later.
 */
export class InputQueue {
  /** The sequence numbers of the last input that was handed out, and of the newest that has arrived. */
  last = 0;
  newest = 0;
  private readonly waiting = new Map<number, Queued>();
  private held = NO_INPUT;
  private isFlowing = false;
  /** Seconds since the last was handed out, since one has been waiting to start the flow, and of waiting in all. */
  private silence = 0;
  private gathered = 0;
  private waited = 0;
  private fewest = [0, Infinity];
  private windowAge = 0;

  constructor(private readonly dt: number) {}

  /** How many could be done without, going by the last few seconds. */
  get surplus(): number {
    return Math.max(Math.min(...this.fewest, this.waiting.size) - Math.ceil(RESERVE / this.dt), 0);
  }

  add({ first, inputs, shown, correction }: InputMessage): void {
    const most = Math.ceil(LONGEST_QUEUE / this.dt);
    inputs.forEach((input, index) => {
      const sequence = first + index;
      if (sequence <= this.last || correction < (this.waiting.get(sequence)?.correction ?? 0)) return;
      const seen = this.waiting.get(sequence)?.shown ?? shown - (inputs.length - 1 - index);
      this.waiting.set(sequence, { ...input, shown: seen, correction });
      this.newest = Math.max(this.newest, sequence);
    });
    if (this.waiting.size <= most) return;
    // Down to half, or the next message would overflow it again.
    this.last = Math.max(this.newest - Math.ceil(most / 2), this.last);
    for (const sequence of this.waiting.keys()) if (sequence <= this.last) this.waiting.delete(sequence);
  }

  /** This tick's input, or undefined if the character is to sit the tick out. One that stands in for a missing one has no `shown`. */
  take(): Queued | Input | undefined {
    const { waiting, dt } = this;
    this.noteDepth();
    this.waited = Math.max(this.waited - WAITING_SHARE * dt, 0);
    if (waiting.size > 0 && !this.isFlowing) this.isFlowing = (this.gathered += dt) >= HEAD_START;
    if (this.isFlowing && waiting.size > 0 && !waiting.has(this.last + 1) && this.silence >= HOLE_WAIT)
      this.last = Math.min(...waiting.keys()) - 1;
    const input = this.isFlowing ? waiting.get(this.last + 1) : undefined;
    if (input) {
      waiting.delete(++this.last);
      this.held = stillHeld(input);
      this.silence = this.gathered = 0;
      return input;
    }
    this.silence += dt;
    if (this.silence > (this.last === 0 ? FIRST_WAIT : LONGEST_WAIT)) {
      this.isFlowing = false;
      return (this.held = NO_INPUT);
    }
    if (this.waited > MOST_WAITED) return this.held;
    this.waited += dt;
    return undefined;
  }

  private noteDepth(): void {
    const { fewest } = this;
    fewest[1] = Math.min(fewest[1], this.waiting.size);
    if ((this.windowAge += this.dt) < WINDOW) return;
    this.fewest = [fewest[1], Infinity];
    this.windowAge = 0;
  }
}
