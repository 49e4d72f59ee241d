import { ColliderDesc, JointData, RigidBodyDesc } from '@dimforge/rapier3d-compat';
import { CylinderGeometry } from 'three';
import { block, PAINT, solid } from '../shared/shapes.js';
import type { Game } from './game.js';
import { addProp } from './props.js';

const HINGE = { x: 12, y: 0.95, z: -10 };
const CENTRE = { x: 0, y: 0, z: 0 };

/** An ordinary jointed body. A character's weight tips it, with no code for that here. */
export function addSeesaw(game: Game): void {
  const { physics } = game.sim;
  const roller = solid(
    new CylinderGeometry(0.42, 0.42, 1.8, 20).rotateX(Math.PI / 2).translate(0, -0.53, 0),
    PAINT.wall,
  );
  const rollerShape = ColliderDesc.cuboid(0.3, 0.35, 0.9).setTranslation(0, -0.6, 0);
  const stand = addProp(
    game,
    roller,
    RigidBodyDesc.fixed().setTranslation(HINGE.x, HINGE.y, HINGE.z),
    rollerShape,
  );

  const plank = addProp(
    game,
    block([-3.5, -0.08, -0.8], [3.5, 0.08, 0.8], PAINT.moving),
    RigidBodyDesc.dynamic().setTranslation(HINGE.x, HINGE.y, HINGE.z).setAngularDamping(2),
    ColliderDesc.cuboid(3.5, 0.08, 0.8).setMass(200),
    // A counterweight brings the near end back down.
    ColliderDesc.ball(0.05).setTranslation(-2, 0, 0).setMass(15),
  );
  const hinge = JointData.revolute(CENTRE, CENTRE, { x: 0, y: 0, z: 1 });
  physics.createImpulseJoint(hinge, stand, plank, true).setContactsEnabled(false);
}
