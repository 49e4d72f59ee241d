import type { CharacterAsset } from '../import/index.js';
import type { ServerIds } from './refs.js';

/** What one server, or one client, goes by. */
export interface ReplicationOptions {
  /** The assets that both sides have, by name. */
  readonly characters: Readonly<Record<string, CharacterAsset>>;
  /** How this side knows the server's entities. */
  readonly ids: ServerIds;
  /** On a server: the components and events that stay there. Default none. */
  readonly serverOnly?: readonly string[];
  /** On a client: called with the name of a component or an event that no plug-in here has registered. */
  onUnknown?(name: string): void;
}

/** Throws for an asset that clients cannot know. */
export function nameOfAsset({ characters }: ReplicationOptions, asset: CharacterAsset): string {
  for (const name in characters) if (characters[name] === asset) return name;
  throw new Error(
    `${asset.name} is not among the "characters", so no client can see it. Add it there, on both sides.`,
  );
}
