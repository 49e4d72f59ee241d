import { Vector3 } from 'three';
import { attack, isDoing, isRecovering } from './combat.js';
import type { Game } from './game.js';

const UP = new Vector3(0, 1, 0);

/** What the hero's buttons do. Walking, running, jumping and crouching come with `thirdPerson`. */
export function addMoves(game: Game): void {
  const { sim, player } = game;
  const { input } = player;

  sim.addSystem('control', () => {
    const { hero } = game;
    const { animator, control, controller, fighter, transform } = hero;
    if (hero.ragdoll && hero.ragdoll.state !== 'standing') return;
    const isMoving = control.move.lengthSq() > 0;
    const canAct =
      controller.grounded &&
      controller.mover === 'default' &&
      !hero.carrying &&
      !controller.crouching &&
      !isDoing(hero, 'Roll');

    if (input.pressed('roll') && canAct && animator.clips.has('Roll')) {
      // A roll goes where the clip takes it, so the hero first turns to where the player is pushing.
      if (isMoving) transform.rotation.setFromAxisAngle(UP, Math.atan2(control.move.x, control.move.z));
      fighter.queued?.stop();
      fighter.action = animator.play('Roll', { speed: 1.35, fade: 0.1 });
    } else if (input.pressed('attack') && canAct) attack(hero);
    else if ((isMoving || control.jump) && isRecovering(hero)) fighter.action?.stop();

    // The mask leaves the legs to the graph, so this works at a run.
    if (input.pressed('wave') && animator.clips.has('Wave')) animator.play('Wave', { mask: 'upperBody' });
  });

  sim.on('jumped', ({ entity: { fighter } }) => {
    fighter?.queued?.stop();
    fighter?.action?.stop();
  });
}
