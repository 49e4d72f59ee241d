import * as RAPIER from '@dimforge/rapier3d-compat';
import { Vector3 } from 'three';
import { addToRapier, type Scenery } from '../scenery.js';
import { CENTRE, DT, GRAVITY, JUMP_SPEED, RADIUS, STEP, type Peer, type Walker } from './peer.js';

await RAPIER.init();

/** A kinematic body moved by `computeColliderMovement`, with autostep and snap-to-ground on. */
export const rapier: Peer = (scenery, walkers) => builtIn(scenery, walkers, true);

/** The same, but gravity is left out of a move that starts on the ground, and snapping alone holds it there. */
export const rapierUnpressed: Peer = (scenery, walkers) => builtIn(scenery, walkers, false);

async function builtIn(scenery: Scenery, walkers: Walker[], presses: boolean) {
  const physics = new RAPIER.World({ x: 0, y: -GRAVITY, z: 0 });
  addToRapier(physics, scenery);
  const controller = physics.createCharacterController(0.01);
  controller.enableAutostep(STEP, 0.1, true);
  controller.enableSnapToGround(STEP);
  controller.setMaxSlopeClimbAngle(Math.PI / 4);
  controller.setMinSlopeSlideAngle(Math.PI / 4);
  const characters = walkers.map(({ feet }) => {
    const body = physics.createRigidBody(
      RAPIER.RigidBodyDesc.kinematicPositionBased().setTranslation(feet.x, feet.y + CENTRE + 0.01, feet.z),
    );
    const collider = physics.createCollider(RAPIER.ColliderDesc.capsule(CENTRE - RADIUS, RADIUS), body);
    return { body, collider, rise: 0 };
  });
  physics.step();
  const move = new Vector3();
  return {
    tick() {
      walkers.forEach((walker, index) => {
        const character = characters[index];
        if (walker.grounded && character.rise <= 0) character.rise = walker.jump ? JUMP_SPEED : 0;
        if (presses || !walker.grounded || character.rise > 0) character.rise -= GRAVITY * DT;
        move.copy(walker.velocity).setY(character.rise).multiplyScalar(DT);
        controller.computeColliderMovement(character.collider, move);
        walker.grounded = controller.computedGrounded();
        character.body.translation(walker.feet);
        character.body.setNextKinematicTranslation(walker.feet.add(controller.computedMovement(move)));
        walker.feet.y -= CENTRE;
      });
      physics.step();
    },
    free: () => physics.free(),
  };
}
