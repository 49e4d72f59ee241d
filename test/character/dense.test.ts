import { ColliderDesc } from '@dimforge/rapier3d-compat';
import { PlaneGeometry } from 'three';
import { describe, expect, it } from 'vitest';
import { arena, drive, FLOOR, run, simulate, trace, vector } from '../support/arena.js';

const [SIZE, CELLS] = [2, 100];
/** A slope of 1 in 4, and from z = 0.6 a bank that is too steep and too high to climb. */
const heightAt = (z: number) => z / 4 + 4 * Math.max(z - 0.6, 0);

const DENSE = {
  mesh() {
    const { attributes, index } = new PlaneGeometry(SIZE, SIZE, CELLS, CELLS).rotateX(-Math.PI / 2);
    const { position } = attributes;
    for (let at = 0; at < position.count; at++) position.setY(at, heightAt(position.getZ(at)));
    return ColliderDesc.trimesh(position.array, new Uint32Array(index.array));
  },
  heightfield() {
    const rowAt = (_, at: number) => heightAt(((at % (CELLS + 1)) / CELLS - 0.5) * SIZE);
    const heights = Float32Array.from({ length: (CELLS + 1) ** 2 }, rowAt);
    return ColliderDesc.heightfield(CELLS, CELLS, heights, vector(SIZE, 1, SIZE));
  },
};

describe.for(['mesh', 'heightfield'])('on a %s of 2 cm triangles', (kind) => {
  it('lands, walks on the surface and stops at a bank, and measures few of the triangles', async () => {
    const sim = await simulate();
    sim.physics.createCollider(DENSE[kind]().setTranslation(0, 1, 0));
    const hero = sim.spawn({ position: vector(0, 1.2, -0.6), controller: { radius: 0.3 } });
    run(sim, 0.3);
    drive(sim, hero, 'input', vector(0, 0, 1));
    // How high a ball's lowest point is above a slope that it rests on.
    const lift = (slope: number) => 0.3 * (Math.hypot(1, slope) - 1);
    for (const { position, grounded } of trace(sim, hero, 0.5)) {
      expect(grounded).toBe(true);
      expect(position.y).toBeCloseTo(1 + heightAt(position.z) + lift(0.25), 4);
    }
    // The box around it holds over 2,000.
    expect(hero.controller.world.solver.probe.pieces.count).toBeLessThan(600);
    run(sim, 1);
    expect(hero.transform.position.z).toBeCloseTo(0.6 - (lift(4.25) - lift(0.25)) / 4, 3);
  });
});

describe('many that spawn on one point', () => {
  it('each measure only a few others, and soon stand apart on the ground', async () => {
    const sim = await arena('boxes', [FLOOR]);
    const all = Array.from({ length: 40 }, () => sim.spawn({ controller: { radius: 0.3 } }));
    sim.step();
    expect(all[0].controller.world.solver.probe.pieces.count).toBeLessThan(15);
    run(sim, 1);
    const places = all.map(({ transform }) => transform.position);
    const gaps = places.flatMap((a, index) => places.slice(0, index).map((b) => a.distanceTo(b)));
    expect(Math.min(...gaps)).toBeGreaterThan(0.599);
    expect(Math.max(...places.map(({ y }) => Math.abs(y)))).toBeLessThan(1e-3);
  });
});
