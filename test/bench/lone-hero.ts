import { createSimulation, loadCharacter } from 'surefoot';
import { BoxGeometry, Mesh, Scene } from 'three';
import { beforeDrawing } from './peers/mixer.js';
import { DT } from './peers/peer.js';
import { addToRapier, odometer, terrain } from './scenery.js';

/** One character that goes round a wide circle. Its `frame` is a tick and a frame, short of drawing. */
export async function loneHero(file: string, speed: number, isRolling = true) {
  const scene = new Scene();
  const sim = await createSimulation({ scene });
  if (isRolling) addToRapier(sim.physics, terrain(4));
  else sim.addLevel(new Mesh(new BoxGeometry(200, 1, 200)).translateY(-0.5));
  const hero = sim.spawn({ character: await loadCharacter(file), position: { x: 0, y: 0.5, z: 0 } });
  const effort = speed / hero.controller.settings.groundMaxSpeed;
  const travel = odometer([hero.transform.position]);
  sim.addSystem('control', () => {
    const heading = travel.tick() / 200;
    hero.control.move.set(effort * Math.sin(heading), 0, effort * Math.cos(heading));
  });
  const updateMatrices = beforeDrawing(scene);
  const frame = () => {
    sim.update(DT);
    updateMatrices();
  };
  return { sim, hero, frame, meanSpeed: travel.meanSpeed };
}
