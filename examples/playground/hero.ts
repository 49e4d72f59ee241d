import type { CharacterAsset, Simulation } from 'surefoot';
import { traverse } from 'surefoot/traversal';
import { onBanner } from '../shared/banner.js';
import { graphFor } from '../shared/gaits.js';
import { Picker } from '../shared/picker/picker.js';
import { explainUnplayable } from '../shared/picker/survey.js';
import { addBody } from './bodies.js';
import { addFists, markBlows } from './combat.js';
import type { Fighter, Game, Thing } from './game.js';

export const FULL_HEALTH = 5;
/** Every hero gets this height, in metres, so that any of them fits the crawl space and reaches the gems. */
const HEIGHT = 1.8;

export function spawnHero(sim: Simulation<Thing>, character: CharacterAsset, last?: Fighter): Fighter {
  const spawned = sim.spawn({
    character: markBlows(character),
    graph: graphFor(character),
    ...last?.transform,
    rootMotion: last?.controller.settings.rootMotion,
    controller: { rotationSharpness: 16, airAcceleration: 30 },
  });
  const hero = spawned as Fighter;
  sim.world.addComponent(hero, 'fighter', { team: 'hero', health: last?.fighter.health ?? FULL_HEALTH });
  try {
    addBody(sim, hero);
    traverse(sim, hero);
    addFists(sim, hero);
  } catch (error) {
    sim.world.remove(hero);
    throw error;
  }
  Object.assign(window, { hero });
  return hero;
}

/** Puts another character in the hero's place. */
function changeHero(game: Game, character: CharacterAsset): void {
  const last = game.hero;
  game.stage.hero = game.hero = spawnHero(game.sim, character, last);
  game.player.possess(game.hero);
  game.sim.world.remove(last);
}

/** Lets the player be another character, which borrows from the mannequin whatever clips it lacks. */
export function addHeroPicker(game: Game, mannequin: CharacterAsset): void {
  new Picker({
    mannequin,
    height: HEIGHT,
    alwaysBorrows: true,
    messages: onBanner((name) => `You are now ${name}.`),
    refuse: explainUnplayable,
    use: (character) => changeHero(game, character),
  });
}
