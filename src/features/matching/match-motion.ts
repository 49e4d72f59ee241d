import {
  checkCharacter,
  checkOptionNames,
  describeValue,
  isDefaultGraph,
  type AnySimulation,
  type Subject,
} from '../../core/index.js';
import { naturalMotion, type NaturalMotionOptions } from '../natural-motion/index.js';
import { MotionDatabase, rememberDatabase } from './database.js';
import { hasMatchingNode, withMatching } from './play/graph.js';
import { checkTags, type MotionMatching } from './play/handle.js';
import { motionMatchings } from './play/plugin.js';

/** A little brisker than people are in captures. The quicker the capsule, the further their steps are bent to keep up. */
const CAPTURED_FEEL: NaturalMotionOptions = { acceleration: 7, braking: 11, turnSpeed: 6 };

/** The options of `matchMotion`. */
export interface MatchMotionOptions {
  /** The styles to play, among the database's `tags`. Default none, which plays the untagged takes. */
  tags?: readonly string[];
}

/**
 * Has a character move as the performer of a database's takes did, in place of its graph's locomotion. It brings
 * `naturalMotion`, unless the character has that already, whose settings say how quickly it answers the stick. A later call
 * changes the database and the tags.
 *
 * @example
 * const matching = matchMotion(sim, hero, await loadMotionDatabase(character, 'hero.motion'));
 * matching.remove();
 */
export function matchMotion(
  sim: AnySimulation,
  entity: Subject,
  database: MotionDatabase,
  options: MatchMotionOptions = {},
): MotionMatching {
  const hero = checkCharacter('matchMotion', sim, entity);
  if (!(database instanceof MotionDatabase)) {
    throw new TypeError(
      `matchMotion() got ${describeValue(database)} for a database. Give what \`await buildMotionDatabase(…)\` or \`await loadMotionDatabase(…)\` returns.`,
    );
  }
  checkOptionNames('matchMotion()', options, ['tags']);
  const { tags = [] } = options;
  database.library.stylesOf(checkTags(tags));
  database.library.poserFor(hero.character);
  const { graph } = hero.animator;
  if (!graph || !(isDefaultGraph(graph) || hasMatchingNode(graph.toJSON()) || withMatching(graph.toJSON()))) {
    throw new Error(
      "The character's graph has no default machine and no locomotion node for matchMotion() to replace. " +
        "Give it a node { type: 'motionMatching' }.",
    );
  }

  const { app, create } = sim.use(motionMatchings);
  const matching = hero.motionMatching ?? create(hero, database);
  rememberDatabase(hero.character, database);
  matching.use(database, tags);
  if (!hero.naturalMotion) {
    naturalMotion(sim, hero, CAPTURED_FEEL);
    matching.ownsNaturalMotion = true;
  }
  app.world.addComponent(hero, 'motionMatching', matching);
  return matching;
}
