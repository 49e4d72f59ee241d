// The set-up of the game whose snapshots are in `snapshots`. It is never edited.
import { ColliderDesc, RigidBodyDesc } from '@dimforge/rapier3d-compat';
import { BoxGeometry, Group, Mesh } from 'three';

export const at = (x: number, y: number, z: number) => ({ x, y, z });

function box(size: number[], centre: number[]) {
  const mesh = new Mesh(new BoxGeometry(...size));
  mesh.position.fromArray(centre);
  return mesh;
}

export const createLevel = () =>
  new Group().add(box([80, 1, 80], [0, -0.5, 0]), box([3, 1.4, 2], [-10, 0.7, 1.7]));

/** Every character has the default graph. */
export function setUp(sim, character) {
  sim.addLevel(createLevel());
  const spawn = (x: number) => sim.spawn({ character, position: at(x, 0, 0) });
  const [roller, climber, faller, riser, runner, boxer] = [0, -10, 5, 10, 15, 20].map(spawn);
  const body = sim.physics.createRigidBody(RigidBodyDesc.dynamic().setTranslation(-5, 0.25, 0));
  sim.physics.createCollider(ColliderDesc.cuboid(0.25, 0.25, 0.25), body);
  return { roller, climber, faller, riser, runner, boxer, crate: sim.follow(new Group(), body) };
}
