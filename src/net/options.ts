import {
  describeValue,
  type AnySimulation,
  type Character,
  type CharacterAsset,
  type Saved,
} from '../index.js';

/**
 * What players may ask for, by name. Each function decides whether the character may do it now, and does it. `data` is
 * whatever the client sent, so check it.
 */
export type Actions = Readonly<Record<string, (entity: Character, data: Saved | undefined) => void>>;

/** The options that a server and its clients have in common. */
export interface SharedOptions {
  /** The assets that characters may have, by name. Each of the server's must be the same on a client. */
  characters: Readonly<Record<string, CharacterAsset>>;
  /** The game's rules for `client.request`. A client that has them too predicts them. Default none. */
  actions?: Actions;
}

export function checkFunction(what: string, value: unknown, isOptional = false): void {
  if (typeof value !== 'function' && !(isOptional && value === undefined))
    throw new TypeError(`${what} is ${describeValue(value)}. Give a function.`);
}

export function checkShared(
  caller: string,
  sim: AnySimulation,
  { characters, actions = {} }: SharedOptions,
): void {
  if (typeof sim?.use !== 'function')
    throw new TypeError(`${caller} got no simulation. Give the result of "await createSimulation()".`);
  if (
    typeof characters !== 'object' ||
    characters === null ||
    Array.isArray(characters) ||
    'rig' in characters
  )
    throw new TypeError(
      `"characters" is ${describeValue(characters)}. Give assets by name, as in { knight }.`,
    );
  for (const [name, asset] of Object.entries(characters)) {
    if (typeof asset?.fingerprint !== 'string')
      throw new TypeError(
        `The character "${name}" is ${describeValue(asset)}. Give the result of "await loadCharacter()".`,
      );
  }
  for (const [name, action] of Object.entries(actions)) checkFunction(`The action "${name}"`, action);
}
