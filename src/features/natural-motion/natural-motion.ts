import { checkCharacter, type AnySimulation, type Subject } from '../../core/index.js';
import { naturalMotions } from './plugin.js';
import { createSettings, type NaturalMotionOptions } from './settings.js';
import { NaturalMotion } from './handle.js';

export type { NaturalMotion };

/**
 * Has a character start, stop, turn and land like a person, from the cycles that it has. Its capsule gets weight, its
 * body leans, and its feet step and stay planted. A later call applies its options to the same one.
 *
 * @example
 * const motion = naturalMotion(sim, hero, { feel: 'heavy' });
 * motion.settings.turnSpeed = 6;
 * motion.remove();
 */
export function naturalMotion(
  sim: AnySimulation,
  entity: Subject,
  options: NaturalMotionOptions = {},
): NaturalMotion {
  const character = checkCharacter('naturalMotion', sim, entity);
  const settings = createSettings(options);
  const app = sim.use(naturalMotions);
  const motion = character.naturalMotion ?? new NaturalMotion(app, character);
  Object.assign(motion.settings, settings);
  if (!character.naturalMotion) motion.start();
  return motion;
}
