import { createSimulation } from 'surefoot';
import { addToRapier } from '../scenery.js';
import { JUMP_SPEED, type Peer } from './peer.js';

export const surefoot: Peer = async (scenery, walkers) => {
  const sim = await createSimulation();
  addToRapier(sim.physics, scenery);
  const controller = { groundedMovementSharpness: Infinity, jumpSpeed: JUMP_SPEED };
  const entities = walkers.map(({ feet }) => sim.spawn({ position: feet, controller }));
  return {
    tick() {
      walkers.forEach(({ velocity, jump }, index) => {
        entities[index].control.move.copy(velocity).divideScalar(10);
        entities[index].control.jump = jump;
      });
      sim.step();
      walkers.forEach((walker, index) => {
        walker.feet.copy(entities[index].transform.position);
        walker.grounded = entities[index].controller.grounded;
      });
    },
    free: () => sim.dispose(),
  };
};
