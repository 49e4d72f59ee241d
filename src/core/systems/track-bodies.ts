import { readBody } from '../follow.js';
import type { Context } from '../context.js';

/** Records where each followed body is after this tick, and lets go of those that were removed. */
export function trackBodies({ queries, world }: Context): void {
  for (const entity of queries.followers) {
    const { follow } = entity;
    if (!follow.body.isValid()) {
      world.remove(entity);
      continue;
    }
    follow.previousPosition.copy(follow.position);
    follow.previousRotation.copy(follow.rotation);
    readBody(follow);
  }
}
