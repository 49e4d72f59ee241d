import { Vector3 } from 'three';
import type { Saved, SavedFields } from '../common/saved.js';
import type { Entity } from '../core/components.js';
import type { Context } from '../core/context.js';
import { copyPlain } from '../snapshot/components.js';
import { hooksOf } from '../snapshot/events.js';
import { coarsen } from './plain.js';
import { loadRefs, saveRefs, type ServerIds } from './refs.js';

/** Points and velocities need no more digits than a place has. */
const shorten = (value: unknown): unknown =>
  value instanceof Vector3 ? new Vector3().fromArray(coarsen(value.toArray())) : value;

/** A plug-in's event as plain data, by the hooks that save it in a snapshot. */
export function shareEvent(
  context: Context,
  ids: ServerIds,
  type: string,
  entity: Entity,
  details: object,
): SavedFields {
  const short = Object.fromEntries(Object.entries(details).map(([name, value]) => [name, shorten(value)]));
  try {
    const saved: Saved = copyPlain(hooksOf(context, type).save(short, saveRefs(ids, entity, type)));
    return saved as SavedFields;
  } catch (cause) {
    throw new Error(
      `The event "${type}" cannot be sent to clients: ${(cause as Error).message} Or name it in "serverOnly".`,
      { cause },
    );
  }
}

export function raiseShared(
  context: Context,
  ids: ServerIds,
  type: string,
  entity: Entity,
  saved: SavedFields,
): void {
  const details = hooksOf(context, type).load(saved, loadRefs(context, ids, entity, type));
  if (details) context.events.push(type as 'error', { entity, ...details });
}
