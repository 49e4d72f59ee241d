import { Quaternion, Vector3 } from 'three';
import type { CharacterAsset, Simulation } from 'surefoot';
import { addBody, liesStill } from './bodies.js';
import { markBlows } from './combat.js';
import type { Fighter, Game, Thing } from './game.js';
import { announce } from './hud.js';

export const FULL_HEALTH = 5;
/** The height below which the hero has fallen off the island. */
const SEA_LEVEL = -6;

export function spawnHero(sim: Simulation<Thing>, character: CharacterAsset, last?: Fighter): Fighter {
  const spawned = sim.spawn({
    character: markBlows(character),
    ...last?.transform,
    rootMotion: last?.controller.settings.rootMotion,
    controller: { rotationSharpness: 16, airAcceleration: 30 },
  });
  const hero = spawned as Fighter;
  sim.world.addComponent(hero, 'fighter', { team: 'hero', health: last?.fighter.health ?? FULL_HEALTH });
  addBody(sim, hero);
  Object.assign(window, { hero });
  return hero;
}

/** Puts another character in the hero's place. */
export function changeHero(game: Game, character: CharacterAsset): void {
  const last = game.hero;
  game.hero = spawnHero(game.sim, character, last);
  game.player.possess(game.hero);
  game.sim.world.remove(last);
}

export function addRespawning(game: Game): void {
  game.sim.addSystem('afterPhysics', () => {
    const { controller, transform, fighter, ragdoll } = game.hero;
    if (transform.position.y > SEA_LEVEL && !liesStill(game.hero)) return;
    announce(fighter.health > 0 ? 'Splash! Back to the start.' : 'Knocked out. Roll to dodge a blow.');
    fighter.health = FULL_HEALTH;
    ragdoll?.getUp({ clip: false, fade: 0 });
    controller.teleport(new Vector3(), new Quaternion());
    game.player.view.settings.yaw = 0;
  });
  // With a wall at its back, the camera would otherwise look out through the hero's head.
  game.sim.addSystem('frame', () => (game.hero.object3d.visible = game.player.view.currentDistance > 0.45));
}
