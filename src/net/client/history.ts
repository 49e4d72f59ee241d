import type { Input } from '../input.js';
import { begin, KIND, seal } from '../wire/envelope.js';
import { MOST_INPUTS, writeInputs, type InputMessage } from '../wire/inputs.js';

/** Seconds of inputs that are kept for a replay. */
const KEPT = 2;
/** A message repeats what the server may lack until it is this many bytes long, but never fewer than three messages' worth. */
const USUAL_BYTES = 88;
const LEAST_REPEATS = 3;

/** A client's recent inputs. */
export class History {
  /** The sequence number of the newest. */
  last = 0;
  private readonly inputs: Input[] = [];

  constructor(private readonly dt: number) {}

  get newest(): Input | undefined {
    return this.inputs.at(-1);
  }

  add(input: Input): void {
    this.last++;
    this.inputs.push(input);
    if (this.inputs.length > KEPT / this.dt) this.inputs.shift();
  }

  /** Those after this sequence number, as far as they are kept. */
  after(sequence: number): Input[] {
    return this.inputs.slice(Math.max(this.inputs.length - (this.last - sequence), 0));
  }

  /** A message of the inputs after `received`. `fresh` is how many are new since the last message. */
  write(
    session: number,
    heading: Omit<InputMessage, 'first' | 'inputs'>,
    received: number,
    fresh: number,
  ): Uint8Array<ArrayBuffer> {
    const wanted = this.after(received).slice(-MOST_INPUTS);
    for (let count = wanted.length; ; count -= fresh) {
      const inputs = wanted.slice(wanted.length - count);
      const message = { ...heading, first: this.last - count + 1, inputs };
      const bytes = seal(writeInputs(begin(KIND.input, session), message));
      const hasRequests = inputs.slice(0, fresh).some(({ requests }) => requests.length > 0);
      const isSmall = bytes.length <= (hasRequests ? 8 * USUAL_BYTES : USUAL_BYTES);
      if (isSmall || count - fresh < LEAST_REPEATS * fresh) return bytes;
    }
  }
}
