import { ColliderDesc, RigidBodyDesc } from '@dimforge/rapier3d-compat';
import { describe, expect, it, vi } from 'vitest';
import { arena, FLOOR, run, vector } from '../support/arena.js';
import { compareYards } from '../support/restless-yard.js';

describe('the accelerator', () => {
  it('changes no bit of a restless game', async () => {
    const { differsAt, cleared } = await compareYards(3, 'a mesh', 200);
    expect(differsAt).toBeUndefined();
    expect(cleared).toBeGreaterThan(0.1);
  });

  it('asks Rapier nothing about still scenery, and sweeps a walker on open ground only now and then', async () => {
    const sim = await arena('boxes', [FLOOR]);
    const hero = sim.spawn();
    hero.control.move.set(0, 0, 0.3);
    run(sim, 1);
    const read = vi.spyOn(hero.controller.ground.collider!, 'translation');
    const sweep = vi.spyOn(hero.controller.world.solver.probe, 'begin');
    run(sim, 2);
    expect(hero.transform.position.z).toBeCloseTo(8.8, 0);
    expect(read).not.toHaveBeenCalled();
    expect(sweep.mock.calls.length).toBeLessThan(10);
  });

  it.each(['collider', 'body', 'raw set'])(
    'stops a walker at a wall that is moved there by its %s',
    async (by) => {
      const sim = await arena('boxes', [FLOOR]);
      const body = by === 'body' ? sim.physics.createRigidBody(RigidBodyDesc.fixed()) : undefined;
      const wall = sim.physics.createCollider(ColliderDesc.cuboid(2, 2, 0.1), body);
      const hero = sim.spawn({ position: vector(0, 0, 5) });
      hero.control.move.set(0, 0, 0.3);
      run(sim, 1);
      const z = hero.transform.position.z + 0.45;
      if (by === 'raw set') sim.physics.colliders.raw.coSetTranslation(wall.handle, 0, 0, z);
      else (body ?? wall).setTranslation(vector(0, 0, z), true);
      run(sim, 1);
      expect(hero.transform.position.z).toBeCloseTo(z - 0.4, 4);
    },
  );
});
