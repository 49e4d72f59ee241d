import type { CharacterAsset } from '../../index.js';
import type { Reader } from '../wire/bytes.js';
import { begin, KIND, LEAVING, PROTOCOL_VERSION, seal, versionError } from '../wire/envelope.js';
import { assetError, readWelcome, tickRateError, type Welcome } from '../wire/welcome.js';

/** Why a client will not go on, and the message that tells the server. */
export interface Refusal {
  readonly error: Error;
  readonly message: Uint8Array<ArrayBuffer> | undefined;
}

/** Names come from the server, and a control character in one could steer a terminal. */
const printable = (name: string): string => JSON.stringify(name).slice(1, -1);

/** Reads a welcome, and checks that this side can play with that server. */
export function checkWelcome(
  body: Reader,
  session: number,
  characters: Readonly<Record<string, CharacterAsset>>,
  dt: number,
): Welcome | Refusal {
  const version = body.count();
  // The server has seen the same in the hello.
  if (version !== PROTOCOL_VERSION)
    return { error: versionError(version, PROTOCOL_VERSION), message: undefined };
  const welcome = readWelcome(body);
  const leaving = begin(KIND.leave, session);
  if (!(Math.abs(welcome.tickRate * dt - 1) < 1e-6))
    return { error: tickRateError(welcome.tickRate), message: seal(leaving.byte(LEAVING.tickRate)) };
  for (const [index, [name, fingerprint]] of welcome.characters.entries()) {
    const isMissing = !Object.hasOwn(characters, name);
    if (!isMissing && characters[name].fingerprint === fingerprint) continue;
    const message = seal(leaving.byte(LEAVING.asset).count(index).byte(Number(isMissing)));
    return { error: assetError(printable(name), isMissing), message };
  }
  return welcome;
}
