import { aim, lead, lookAt, mantle, naturalMotion, placeFeet, reach, vault, warp } from 'surefoot';
import { matchMotion } from 'surefoot/matching';
import { ATTACHMENT_MOVES } from './bot-attachment.js';
import { NAVIGATION_MOVES } from './bot-navigation.js';
import { TRAVERSAL_MOVES } from './bot-traversal.js';
import { PLACES } from './bot-world.js';

const isUp = ({ ragdoll }) => ragdoll.state === 'standing';

/**
 * What the bot does: how often, and how. Each gets the game, with the character `one`, another `other`, and `dice`.
 * A move that puts a character elsewhere says so with `excuse`. A new feature adds its moves here.
 */
export const MOVES: Record<string, [weight: number, move: (game) => unknown]> = {
  steer: [
    10,
    ({ one, dice }) => one.control.move.copy(dice.direction()).multiplyScalar(dice.pick([0, 0.3, 1, 1])),
  ],
  chase: [
    3,
    ({ one, other }) =>
      one.control.move.subVectors(other.transform.position, one.transform.position).setY(0).normalize(),
  ],
  strafe: [2, ({ one, dice }) => (one.control.face = dice.pick([null, null, dice.direction()]))],
  feel: [
    2,
    ({ sim, one, dice }) => {
      const feel = dice.pick([null, 'arcade', 'natural', 'natural', 'heavy']);
      return feel ? naturalMotion(sim, one, { feel }) : one.naturalMotion?.remove();
    },
  ],
  match: [
    1.5,
    ({ sim, one, dice, databases }) => {
      const database = databases.get(one.character);
      return database && dice.next() < 0.8 ? matchMotion(sim, one, database) : one.motionMatching?.remove();
    },
  ],
  jump: [5, ({ one }) => (one.control.jump = true)],
  crouch: [2, ({ one, dice }) => (one.control.crouch = dice.next() < 0.3)],
  act: [
    4,
    ({ one, dice, actionsOf }) =>
      one.animator.play(dice.pick(actionsOf(one)), { loop: false, inertialize: dice.next() < 0.5 }),
  ],
  stop: [1, ({ one }) => isUp(one) && one.animator.stop()],
  homeIn: [
    3,
    ({ sim, one, other }) =>
      isUp(one) &&
      one.character.clips.has('Attack1') &&
      warp(sim, one, 'Attack1', other, { window: { start: 0, end: 0.3 }, distance: 0.9, maxDistance: 1.5 }),
  ],
  climb: [
    4,
    ({ sim, one, dice }) => {
      const [move, clip] = dice.pick([
        [mantle, 'Mantle'],
        [vault, 'Vault'],
      ]);
      if (isUp(one) && one.character.clips.has(clip)) move(sim, one);
    },
  ],
  goAndClimb: [
    3,
    (game) => {
      const { one, dice, excuse } = game;
      const { position, direction } = dice.pick(PLACES);
      excuse(one);
      one.controller.teleport(position, dice.facing(direction));
      MOVES.climb[1](game);
    },
  ],
  hit: [
    5,
    ({ one, dice }) =>
      one.ragdoll.hit(
        dice.pick(one.ragdoll.limbs),
        dice.direction().multiplyScalar(dice.next() ** 2 * 3 * one.controller.settings.mass),
      ),
  ],
  fall: [1, ({ one }) => one.ragdoll.fall()],
  retune: [
    2,
    ({ one, dice }) => {
      for (const flag of ['powered', 'hitBoxes', 'balance', 'brace'])
        one.ragdoll.settings[flag] = dice.next() < 0.5;
      one.ragdoll.settings.fallenStrength = dice.pick([0, 0, 0.5]);
    },
  ],
  respawn: [
    1,
    ({ one, dice, excuse }) => {
      excuse(one);
      one.ragdoll.getUp({ clip: false, fade: 0 });
      one.controller.teleport(dice.pick(PLACES).position);
    },
  ],
  replace: [1, ({ one, replace }) => replace(one)],
  swapModel: [
    1,
    ({ sim, one, dice, characters, excuse }) => {
      const character = dice.pick(characters);
      excuse(one);
      // A database is for one skeleton.
      if (character !== one.character) one.motionMatching?.remove();
      sim.setCharacter(one, character);
    },
  ],
  correct: [
    2,
    ({ sim, one, other, dice }) =>
      dice.pick([
        () => placeFeet(sim, one),
        ...(one.character.humanoid ? [lookAt, aim, reach] : []).map(
          (start) => () => start(sim, one, other.object3d),
        ),
      ])(),
  ],
  lead: [
    1,
    ({ sim, one, dice }) =>
      one.lead
        ? one.lead.release()
        : one.character.humanoid &&
          lead(sim, one, dice.direction().multiplyScalar(2).add(one.transform.position).setY(1)),
  ],
  ...ATTACHMENT_MOVES,
  ...NAVIGATION_MOVES,
  ...TRAVERSAL_MOVES,
  crowd: [1, ({ one }) => (one.instanced = !one.instanced)],
  save: [1, ({ save }) => save()],
  restore: [0.5, ({ restore }) => restore()],
};
