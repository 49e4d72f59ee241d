import { ColliderDesc } from '@dimforge/rapier3d-compat';
import { createSimulation } from 'surefoot';
import { BoxGeometry, Mesh, PerspectiveCamera } from 'three';
import { onTestFinished } from 'vitest';

/** A simulation with a floor at y = 0, and a camera. */
export async function stage(floorSize = 200) {
  const sim = await createSimulation();
  onTestFinished(() => sim.dispose());
  sim.on('error', ({ error }) => onTestFinished(() => Promise.reject(error)));
  sim.physics.createCollider(ColliderDesc.cuboid(floorSize / 2, 1, floorSize / 2).setTranslation(0, -1, 0));
  /** Adds a box of triangles, by its size and its centre. */
  const box = (size: number[], centre: number[]) => {
    const mesh = new Mesh(new BoxGeometry(...size));
    mesh.position.fromArray(centre);
    return sim.addLevel(mesh);
  };
  const play = (seconds: number, afterFrame = () => {}, rate = 60) => {
    for (let frame = 0; frame < Math.round(seconds * rate); frame++) {
      sim.update(1 / rate);
      afterFrame();
    }
  };
  return { sim, box, play, camera: new PerspectiveCamera() };
}
