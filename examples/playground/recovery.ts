import { Quaternion, Vector3 } from 'three';
import { announce } from '../shared/banner.js';
import { byId } from '../shared/dom.js';
import type { Game } from './game.js';
import { FULL_HEALTH } from './hero.js';

/** The height below which a fighter has fallen off the island. */
export const SEA_LEVEL = -6;
/** In seconds from a knock-out: the earliest get-up, the latest, and when to give up looking for room to stand. */
const [SHORTEST_REST, LONGEST_REST, GIVE_UP] = [1.5, 3, 5];
/** In seconds: how long guards keep away from a hero that is back on its feet. */
const GRACE = 1.5;

/** Stands the hero at the start, unhurt. The picture fades in there, so that the cut reads as one. */
export function sendToStart(game: Game): void {
  const { controller, fighter, ragdoll, animator } = game.hero;
  fighter.health = FULL_HEALTH;
  ragdoll?.getUp({ clip: false, fade: 0 });
  animator.stop(0);
  controller.teleport(new Vector3(), new Quaternion());
  controller.velocity.set(0, 0, 0);
  game.target = undefined;
  game.player.view.lockOn = null;
  game.player.view.settings.yaw = 0;
  game.player.view.cut();
  byId('curtain').animate({ opacity: [1, 1, 0] }, 700);
}

/** A hero that is knocked out gets up where it fell. One that falls in the sea starts again. */
export function addRecovery(game: Game): void {
  const { sim, stage } = game;
  stage.killHeight = SEA_LEVEL;
  stage.respawn = () => {
    announce('Splash! Back to the start.');
    sendToStart(game);
  };
  game.onRestart.push(() => sendToStart(game));

  let secondsOut = 0;
  sim.addSystem('afterPhysics', (dt) => {
    const { fighter, ragdoll } = game.hero;
    const isUp = fighter.health > 0 && (ragdoll?.state ?? 'standing') === 'standing';
    fighter.sparedFor = isUp ? Math.max(0, (fighter.sparedFor ?? 0) - dt) : GRACE;
    if (fighter.health > 0) {
      secondsOut = 0;
      return;
    }
    if (secondsOut === 0) announce('Knocked out. Roll to dodge a blow.', 4);
    secondsOut += dt;
    if (!ragdoll || secondsOut > GIVE_UP) return sendToStart(game);
    const hasRested = secondsOut > (ragdoll.resting ? SHORTEST_REST : LONGEST_REST);
    if (hasRested && ragdoll.getUp()) fighter.health = FULL_HEALTH;
  });
}
