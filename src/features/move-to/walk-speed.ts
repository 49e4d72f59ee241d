import type { Capsule, Entity } from '../../core/index.js';

/** Of `groundMaxSpeed`: the walk of a character whose clips do not say, and the fastest gait that counts as a walk. */
const [WALK_SHARE, FASTEST_WALK] = [0.4, 0.8];

/**
 * How fast a character walks, in m/s: its slowest forward gait, or 0.4 of `groundMaxSpeed` if that is its only one.
 *
 * @example
 * hero.control.move.set(0, 0, walkSpeedOf(hero) / hero.controller.settings.groundMaxSpeed);
 */
export function walkSpeedOf({ character, controller }: Capsule & Pick<Entity, 'character'>): number {
  const { groundMaxSpeed } = controller.settings;
  let slowest = Infinity;
  if (character) {
    const { gaits } = character.roles;
    for (let index = 0; index < gaits.length; index++) {
      const { velocity, speed } = character.clips.get(gaits[index]).motion;
      if (velocity.z > 0.9 * speed) slowest = Math.min(slowest, speed);
    }
  }
  return slowest < FASTEST_WALK * groundMaxSpeed ? slowest : WALK_SHARE * groundMaxSpeed;
}
