import { addHitShape } from 'surefoot';
import { loadMannequin } from 'surefoot/mannequin';
import { attach, carry, playPair } from 'surefoot/traversal';
import { MathUtils } from 'three';
import { expect, it } from 'vitest';
import { addProp, expectReplay, yard } from '../../attachment/set-up.js';
import { heading, vector } from '../../support/arena.js';
import { withWindows } from '../../support/bot.js';

const character = withWindows(await loadMannequin({ name: 'Player' }));
const random = () => MathUtils.seededRandom();
const pick = (list) => list[Math.floor(random() * list.length)];
const isUp = ({ ragdoll }) => ragdoll?.state !== 'fallen';

const MOVES = [
  ({ one }) => one.control.move.copy(heading(360 * random())).multiplyScalar(0.3 * random()),
  ({ sim, one, other }) => isUp(other) && !other.attachment && attach(sim, one, other),
  ({ sim, one, prop }) =>
    !sim.world.entities.some(({ carrying }) => carrying?.prop === prop) && attach(sim, one, prop),
  ({ one }) => one.attachment?.remove(),
  ({ sim, one, prop }) => (one.carrying ? one.carrying.throw() : carry(sim, one, prop, { reach: 5 })),
  ({ sim, one, prop }) => (one.carrying ? one.carrying.drop() : carry(sim, one, prop, { reach: 5 })),
  ({ sim, one, other }) =>
    playPair(sim, one, other, ['Attack1', 'Handshake'], { maxDistance: 4, hands: ['left', 'right'] }),
  ({ sim, one }) =>
    addHitShape(sim, one, 'leftHand', { radius: 0.4 }) && one.animator.play('Attack1', { blocks: ['turn'] }),
  ({ one }) => one.controller.teleport(heading(360 * random())),
  ({ sim, one }) => (isUp(one) ? sim.ragdoll(one) : one.ragdoll.getUp()),
  ({ sim, one }) => sim.setCharacter(one, character),
  ({ sim, one }) => (sim.world.remove(one), sim.spawn({ character, position: vector(0, 0, 2) })),
  ({ sim, prop }) => (sim.physics.removeRigidBody(prop.follow.body), addProp(sim, [1, 1, 1])),
];

it.each([1, 2])(
  'seats, props, pairs and hits replay exactly from any moment, whatever is drawn (seed %i)',
  async (seed) => {
    MathUtils.seededRandom(seed);
    const sim = await yard();
    for (const x of [-1.5, -0.5, 0.5, 1.5]) sim.spawn({ character, position: vector(x) });
    for (const x of [-1, 1]) addProp(sim, [x, 0.2, 1]);
    const all = (name) =>
      sim.world.entities.filter((entity) => entity[name]).sort((a, b) => sim.idOf(a) - sim.idOf(b));
    for (let turn = 0; turn < 40; turn++) {
      for (let move = 0; move < 2; move++) {
        const one = pick(all('character'));
        const prop = pick(all('follow').filter(({ follow }) => follow.body.isValid()));
        pick(MOVES)({ sim, one, prop, other: pick(all('character').filter((other) => other !== one)) });
      }
      const start = sim.snapshot();
      const play = (isDrawn: boolean) => {
        for (let tick = 0; tick < 8; tick++) {
          sim.step();
          if (isDrawn) sim.present(0.3);
        }
        return Buffer.from(sim.snapshot());
      };
      const drawn = play(true);
      sim.restore(start);
      if (turn % 4 === 0) await expectReplay(sim, 4);
      expect(play(false).equals(drawn), `turn ${turn}`).toBe(true);
    }
  },
);
