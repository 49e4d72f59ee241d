import { ColliderDesc, RigidBodyDesc } from '@dimforge/rapier3d-compat';
import { mantle, vault, warp } from 'surefoot';
import { describe, expect, it } from 'vitest';
import { arena, FLOOR, run, vector } from '../support/arena.js';
import { sharedMannequin } from '../support/stage.js';

function topSpeed(sim, { controller }, seconds: number) {
  let fastest = 0;
  run(sim, seconds, () => (fastest = Math.max(fastest, controller.velocity.length())));
  return fastest;
}

describe('a jump in position never becomes speed', () => {
  it.each([
    ['vault', { size: [4, 1, 0.3], at: [0, 0.5, 1.1] }, vault],
    ['mantle', { size: [4, 1.4, 2], at: [0, 0.7, 1.6] }, mantle],
    ['warp', FLOOR, (sim, hero) => warp(sim, hero, 'Roll', vector(1, 0, 3))],
  ])('when a character is teleported in a %s', async (_, obstacle, start) => {
    const sim = await arena('boxes', [FLOOR, obstacle]);
    const hero = sim.spawn({ character: await sharedMannequin() });
    run(sim, 0.1);
    const move = start(sim, hero);
    run(sim, 0.25);
    hero.controller.teleport(vector(60, 0, -30));
    expect(topSpeed(sim, hero, 2)).toBeLessThan(7);
    expect(hero.transform.position.distanceTo(vector(60, 0, -30))).toBeLessThan(4);
    expect(move.outcome).not.toBe('arrived');
  });

  it('when the target of a warp is teleported', async () => {
    const sim = await arena('boxes', [FLOOR]);
    const character = await sharedMannequin();
    const [hero, enemy] = [0, 3].map((z) => sim.spawn({ character, position: vector(0, 0, z) }));
    run(sim, 0.1);
    warp(sim, hero, 'Roll', enemy, { distance: 1 });
    run(sim, 0.2);
    enemy.controller.teleport(vector(80, 0, 0));
    expect(topSpeed(sim, hero, 2)).toBeLessThan(7);
  });

  it('when a warp that was held up is let go', async () => {
    const sim = await arena('boxes', [FLOOR]);
    const gate = sim.physics.createCollider(ColliderDesc.cuboid(3, 2, 0.1).setTranslation(0, 2, 0.5));
    const hero = sim.spawn({ character: await sharedMannequin() });
    run(sim, 0.1);
    const roll = warp(sim, hero, 'Roll', vector(0, 0, 3), { window: { start: 0, end: 0.6 } });
    run(sim, 0.55);
    sim.physics.removeCollider(gate, false);
    expect(topSpeed(sim, hero, 1)).toBeLessThan(16);
    expect(roll.outcome).toBe('missed');
  });

  it.each(['kinematicPositionBased', 'kinematicVelocityBased', 'fixed', 'dynamic'])(
    'when a %s platform is put elsewhere, which leaves its rider behind',
    async (kind) => {
      const sim = await arena('boxes', [FLOOR]);
      const platform = sim.physics.createRigidBody(RigidBodyDesc[kind]().setTranslation(0, 0.25, 0));
      sim.physics.createCollider(ColliderDesc.cuboid(1, 0.25, 1).setDensity(500), platform);
      const rider = sim.spawn({ position: vector(0, 0.5, 0) });
      run(sim, 0.5);
      platform.setTranslation(vector(30, 0.25, 0), true);
      expect(topSpeed(sim, rider, 1)).toBeLessThan(6);
      expect(rider.transform.position.length()).toBeLessThan(0.05);
    },
  );

  it.each([
    [
      'respawned',
      (sim, victim) => (
        victim.ragdoll.getUp({ clip: false, fade: 0 }),
        victim.controller.teleport(vector(20))
      ),
    ],
    ['teleported', (sim, victim) => victim.controller.teleport(vector(20))],
    ['despawned', (sim, victim) => sim.world.remove(victim)],
  ])('when the body that one stands on is %s', async (_, takeAway) => {
    const sim = await arena('boxes', [FLOOR]);
    const character = await sharedMannequin();
    const victim = sim.spawn({ character });
    const ragdoll = sim.ragdoll(victim);
    ragdoll.hit('chest', vector(0, 0, 70));
    run(sim, 3.5);
    const guard = sim.spawn({
      character,
      position: vector().copy(ragdoll.limbs[0].body!.worldCom()).setY(0.5),
    });
    run(sim, 0.7);
    expect(ragdoll.limbOf(guard.controller.ground.collider!)).toBeDefined();
    takeAway(sim, victim);
    expect(topSpeed(sim, guard, 1)).toBeLessThan(5);
  });
});
