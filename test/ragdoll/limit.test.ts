import { ColliderDesc, RigidBodyDesc } from '@dimforge/rapier3d-compat';
import { describe, expect, it } from 'vitest';
import { drawnAt, drawnBones, farthest } from '../support/falls.js';
import { block, onFloor, sharedMannequin, steps } from '../support/stage.js';

const character = await sharedMannequin();
const isDynamic = ({ limbs }) => limbs[0].body.isDynamic();
const placesOf = ({ limbs }) => limbs.map(({ body }) => ({ ...body.translation() }));

describe('maxSimulated', () => {
  it('gives the places to the first to fall, and never holds back one that has no limit', async () => {
    const sim = await onFloor();
    const heroes = [0, 3, 6, 9].map((x) => sim.spawn({ character, position: { x, y: 0, z: 0 } }));
    const first = sim.ragdoll(heroes[2], { maxSimulated: 2 });
    sim.step();
    const later = [0, 1].map((at) => sim.ragdoll(heroes[at], { maxSimulated: 2 }));
    const all = [first, ...later, sim.ragdoll(heroes[3])];
    sim.step();
    expect(all.map(isDynamic)).toEqual([true, true, false, true]);
    expect(all.map(({ simulated }) => simulated)).toEqual([true, true, false, true]);
    expect(() => (first.settings.maxSimulated = -1)).toThrow(/maxSimulated/);
  });

  it('lays one that is over it on the floor, with no pop, the way that it was hit, and lets it up', async () => {
    const sim = await onFloor();
    const hero = sim.spawn({ character });
    sim.update(sim.dt);
    let last = drawnBones(hero);
    const ragdoll = sim.ragdoll(hero, { maxSimulated: 0 });
    ragdoll.hit('chest', { x: 140, y: 0, z: 0 });
    for (let tick = 0; tick < 70 && !ragdoll.resting; tick++) {
      sim.step();
      sim.present();
      expect(farthest(last, (last = drawnBones(hero)))).toBeLessThan(0.15);
    }
    expect(ragdoll.resting).toBe(true);
    expect(drawnAt(hero, 'head').x).toBeGreaterThan(1);
    for (const { y } of drawnBones(hero)) expect(Math.abs(y - 0.2)).toBeLessThan(0.2);
    ragdoll.getUp();
    steps(sim, 150);
    expect(ragdoll.state).toBe('standing');
  });

  it('stops one at a wall, and simulates it at the next hit once there is a place', async () => {
    const sim = await onFloor();
    sim.addLevel(block([0.1, 4, 20], [3, 2, 0]));
    const ragdoll = sim.ragdoll(sim.spawn({ character }), { maxSimulated: 0 });
    ragdoll.hit('hips', { x: 900, y: 100, z: 0 });
    steps(sim, 70);
    expect(Math.max(...placesOf(ragdoll).map(({ x }) => x))).toBeLessThan(3);
    ragdoll.settings.maxSimulated = 1;
    ragdoll.hit('hips', { x: 0, y: 280, z: 0 });
    steps(sim, 20);
    expect(isDynamic(ragdoll)).toBe(true);
    expect(ragdoll.limbs[0].body!.translation().y).toBeGreaterThan(0.5);
  });

  it('drops one onto a raft, carries it there, and replays that to the bit', async () => {
    const sim = await onFloor();
    const raft = sim.physics.createRigidBody(
      RigidBodyDesc.kinematicVelocityBased().setTranslation(0, 1, 0).setLinvel(2, 0, 0),
    );
    sim.physics.createCollider(ColliderDesc.cuboid(4, 0.2, 4), raft);
    const hero = sim.spawn({ character, position: { x: 0, y: 3, z: 0 } });
    const ragdoll = sim.ragdoll(hero, { maxSimulated: 0 });
    steps(sim, 10);
    const bytes = sim.snapshot();
    steps(sim, 70);
    const [places, offset] = [placesOf(ragdoll), hero.transform.position.x - raft.translation().x];
    ragdoll.settings.maxSimulated = 5;
    sim.restore(bytes);
    steps(sim, 70);
    expect(placesOf(ragdoll)).toEqual(places);
    expect(ragdoll.settings.maxSimulated).toBe(0);
    steps(sim, 30);
    expect(ragdoll.resting).toBe(true);
    expect(hero.transform.position.y).toBeCloseTo(1.2, 2);
    expect(hero.transform.position.x - raft.translation().x).toBeCloseTo(offset, 2);
  });
});
