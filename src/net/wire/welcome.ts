import type { Reader, Writer } from './bytes.js';
import { PROTOCOL_VERSION } from './envelope.js';

/** What a server tells a client that has said hello. */
export interface Welcome {
  tickRate: number;
  /** Ticks between updates. */
  interval: number;
  characters: [name: string, fingerprint: string][];
  /** A request goes by its place here. */
  actions: string[];
}

export function writeWelcome(out: Writer, { tickRate, interval, characters, actions }: Welcome): Writer {
  out.count(PROTOCOL_VERSION).double(tickRate).count(interval).count(characters.length);
  for (const [name, fingerprint] of characters) out.text(name).text(fingerprint);
  out.count(actions.length);
  for (const name of actions) out.text(name);
  return out;
}

/** Call it once the version has been read, and is ours. */
export function readWelcome(input: Reader): Welcome {
  return {
    tickRate: input.double(),
    interval: Math.max(input.count(), 1),
    characters: input.list(() => [input.text(), input.text()]),
    actions: input.list(() => input.text()),
  };
}

export function assetError(name: string, isMissing: boolean): Error {
  return new Error(
    isMissing
      ? `The server has a character "${name}", which the client lacks. Give the same "characters" on both sides.`
      : `The character "${name}" is not the same on the client as on the server. ` +
          'Load the same file with the same options, and add and edit the same clips, on both sides.',
  );
}

export function tickRateError(server: number): Error {
  return new Error(
    `The server ticks ${server} times a second, and the client does not. Create its simulation with { tickRate: ${server} }.`,
  );
}
