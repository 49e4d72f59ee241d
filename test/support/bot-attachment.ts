import { ColliderDesc, RigidBodyDesc } from '@dimforge/rapier3d-compat';
import { addHitShape } from 'surefoot';
import { attach, carry, playPair } from 'surefoot/traversal';
import { Object3D, Vector3 } from 'three';

/** In seconds. A seat withholds control, so the bot leaves it as a player would. */
const LONGEST_RIDE = 4;
const MOST_PROPS = 3;

const isUp = ({ ragdoll }) => ragdoll.state === 'standing';
const prepared = new WeakSet();

function prepare({ sim, excuse }) {
  if (prepared.has(sim)) return;
  prepared.add(sim);
  // Getting off moves a rider to where there is room.
  sim.on('detached', ({ entity }) => excuse(entity));
  sim.addSystem('control', (dt) => {
    if (sim.tick % Math.round(LONGEST_RIDE / dt) === 0)
      for (const { attachment } of [...sim.world.with('attachment')]) attachment.remove();
  });
}

function fetchProp({ sim, one }) {
  const at = new Vector3(0, 1, 0.7).applyQuaternion(one.transform.rotation).add(one.transform.position);
  const props = sim.world.with('follow').entities;
  if (props.length >= MOST_PROPS) sim.physics.removeRigidBody(props[0].follow.body);
  const body = sim.physics.createRigidBody(RigidBodyDesc.dynamic().setTranslation(at.x, at.y, at.z));
  sim.physics.createCollider(ColliderDesc.cuboid(0.15, 0.15, 0.15).setMass(3), body);
  return sim.follow(new Object3D(), body);
}

/** The bot's moves for seats, props, pairs, blocks and hits. */
export const ATTACHMENT_MOVES: Record<string, [weight: number, move: (game) => unknown]> = {
  ride: [
    2,
    (game) => {
      const { sim, one, other, dice, excuse } = game;
      if (one.attachment) return one.attachment.remove();
      if (!isUp(one) || !isUp(other) || other.attachment) return;
      const chair = new Object3D().translateOnAxis(other.transform.position, 1);
      excuse(one);
      attach(sim, one, dice.pick([other, other, chair]), {
        clip: one.character.clips.has('Sit') ? undefined : false,
      });
      prepare(game);
    },
  ],
  carry: [
    2,
    (game) => {
      const { sim, one, dice } = game;
      if (one.carrying) return dice.next() < 0.7 ? one.carrying.throw() : one.carrying.drop();
      if (one.character.humanoid && isUp(one)) carry(sim, one, fetchProp(game));
    },
  ],
  pair: [
    2,
    ({ sim, one, other, dice, actionsOf }) =>
      playPair(sim, one, other, [dice.pick(actionsOf(one)), dice.pick(actionsOf(other))], {
        align: 0.5,
        maxDistance: 3,
        hands: one.character.humanoid && other.character.humanoid ? ['right', 'left'] : undefined,
      }),
  ],
  strike: [
    2,
    ({ sim, one, dice, actionsOf }) => {
      const { clips, humanoid } = one.character;
      const clip = dice.pick(actionsOf(one));
      if (!humanoid || !isUp(one) || clips.get(clip).windows.length === 0) return;
      addHitShape(sim, one, 'rightHand', { to: { x: 0, y: 0, z: 1 }, radius: 0.05 });
      one.animator.play(clip, { blocks: [dice.pick(['jump', 'crouch', 'turn'])] });
    },
  ],
};
