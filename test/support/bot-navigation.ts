import { ShapeType } from '@dimforge/rapier3d-compat';
import { buildNavmesh } from 'surefoot/navigation';
import { lockToPlane } from 'surefoot/player';
import { moveTo } from 'surefoot/traversal';
import { BufferAttribute, BufferGeometry, Group, Mesh } from 'three';
import { PLACES } from './bot-world.js';

/** A navmesh of the yard's triangles. It knows nothing of the decks and the crates, which get in the way. */
export function mapYard(sim) {
  const level = new Group();
  sim.physics.forEachCollider((collider) => {
    if (collider.shapeType() !== ShapeType.TriMesh || collider.parent()) return;
    const geometry = new BufferGeometry().setAttribute(
      'position',
      new BufferAttribute(collider.vertices(), 3),
    );
    level.add(new Mesh(geometry.setIndex([...collider.indices()])));
  });
  return buildNavmesh(sim, level);
}

const optionsBy = (dice) => ({
  speed: dice.pick([undefined, Infinity]),
  facing: dice.pick([undefined, dice.direction()]),
});

export const NAVIGATION_MOVES: Record<string, [weight: number, move: (game) => unknown]> = {
  goTo: [
    2,
    ({ sim, one, dice }) =>
      moveTo(
        sim,
        one,
        dice
          .direction()
          .multiplyScalar(3 * dice.next())
          .add(one.transform.position),
        optionsBy(dice),
      ),
  ],
  navigate: [2, ({ navmesh, one, dice }) => navmesh.moveTo(one, dice.pick(PLACES).position, optionsBy(dice))],
  stopGoing: [1, ({ one }) => one.moveTo?.cancel()],
  keepToPlane: [
    1,
    ({ sim, one, dice }) =>
      dice.next() < 0.3 ? lockToPlane(sim, one, dice.direction()) : one.planeLock?.remove(),
  ],
};
