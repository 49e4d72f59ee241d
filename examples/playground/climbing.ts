import { mantle, vault } from 'surefoot';
import type { Game } from './game.js';

/** A jump toward a thin wall vaults it, and one toward a ledge climbs it. Held in the air, it catches a ledge. */
export function addClimbing(game: Game): void {
  const { sim } = game;
  sim.addSystem('control', () => {
    const { hero } = game;
    const { animator, character, control, controller } = hero;
    const wantsUp = control.jump || (control.jumpHeld && !controller.grounded && controller.velocity.y < 0);
    const isAble = character.humanoid && animator.clips.has('Mantle') && animator.clips.has('Vault');
    if (!wantsUp || !isAble || control.move.lengthSq() === 0 || hero.ragdoll?.state !== 'standing') return;
    if (vault(sim, hero) ?? mantle(sim, hero)) control.jump = false;
  });
}
