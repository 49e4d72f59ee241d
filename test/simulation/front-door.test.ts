import { createSimulation } from 'surefoot';
import { BoxGeometry, Group, Mesh, Scene } from 'three';
import { describe, expect, it } from 'vitest';

function box(size: [number, number, number], position: [number, number, number]) {
  const mesh = new Mesh(new BoxGeometry(...size));
  mesh.position.set(...position);
  return mesh;
}

describe('a bare capsule in a level', () => {
  it('follows root motion from its first tick, climbs a step and stops at a wall', async () => {
    const scene = new Scene();
    const sim = await createSimulation({ scene });
    const hero = sim.spawn();
    const floor = box([20, 1, 20], [0, -0.5, 0]);
    sim.addLevel(new Group().add(floor, box([4, 0.3, 4], [0, 0.15, 4]), box([4, 4, 1], [0, 2, 5.5])));
    const object3d = new Group();
    sim.world.addComponent(hero, 'object3d', object3d);
    sim.addSystem('rootMotion', (dt) => hero.controller.rootMotion.set({ x: 0, y: 0, z: 3 * dt }));

    sim.step();
    expect(hero.transform.position.z).toBeCloseTo(0.05, 9);
    for (let frame = 0; frame < 180; frame++) {
      sim.update(1 / 60);
      expect(hero.controller.grounded).toBe(true);
    }
    expect(object3d.parent).toBe(scene);
    expect(object3d.position.y).toBeCloseTo(0.3, 4);
    expect(object3d.position.z).toBeCloseTo(4.7, 4);

    sim.world.remove(hero);
    expect(object3d.parent).toBe(null);
    expect(sim.physics.bodies.len()).toBe(0);
    sim.dispose();
  });
});
