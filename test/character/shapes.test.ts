import { Ball, ColliderDesc, Cone, Cuboid } from '@dimforge/rapier3d-compat';
import { Euler, Quaternion } from 'three';
import { describe, expect, it } from 'vitest';
import { arena, drive, FLOOR, run, vector } from '../support/arena.js';
import { hasRapier } from '../support/peers.js';
import { seededRandom } from '../support/random-room.js';

const cloud = (random) => Float32Array.from({ length: 60 }, () => random(-1, 1));
const anyTurn = (random) =>
  new Quaternion().setFromEuler(new Euler(random(0, 6), random(0, 6), random(0, 6)));

const SHAPES: Record<string, (random) => ColliderDesc> = {
  ball: () => ColliderDesc.ball(1),
  capsule: () => ColliderDesc.capsule(1, 0.6),
  cylinder: () => ColliderDesc.cylinder(1, 0.7),
  cone: () => ColliderDesc.cone(1.2, 1),
  'round cuboid': () => ColliderDesc.roundCuboid(1, 0.5, 0.7, 0.2),
  'round cylinder': () => ColliderDesc.roundCylinder(1, 0.5, 0.2),
  'round cone': () => ColliderDesc.roundCone(1, 0.8, 0.2),
  hull: (random) => ColliderDesc.convexHull(cloud(random))!,
  'round hull': (random) => ColliderDesc.roundConvexHull(cloud(random), 0.2)!,
  compound: (random) =>
    ColliderDesc.compound(
      [new Cuboid(1, 0.3, 0.5), new Ball(0.6), new Cone(0.8, 0.5)],
      [vector(), vector(0.8, 0.3, 0), vector(-0.5, 0, 0.4)],
      [anyTurn(random), anyTurn(random), anyTurn(random)],
    ),
};

/** Rapier's own measure of the gap, from balls along the capsule's axis. */
function gapTo(collider, feet) {
  const gaps = Array.from({ length: 61 }, (_, at) => {
    const centre = vector(0, 0.3 + at * 0.02, 0).add(feet);
    return centre.distanceTo(collider.projectPoint(centre, true).point) - 0.3;
  });
  return Math.min(...gaps);
}

const NAMES = Object.keys(SHAPES).filter((name) => name !== 'compound' || hasRapier(20));

describe.each(NAMES)('a tilted %s', (name) => {
  it('stops the capsule exactly where Rapier says that they touch', async () => {
    const random = seededRandom(5);
    const sim = await arena('boxes', [FLOOR]);
    const hero = sim.spawn();
    const { position } = hero.transform;
    const velocity = drive(sim, hero, 'input');
    let touches = 0;
    for (let round = 0; round < 10; round++) {
      const description = SHAPES[name](random)
        .setRotation(anyTurn(random))
        .setTranslation(0, random(0, 2.2), 0);
      const collider = sim.physics.createCollider(description);
      hero.controller.teleport(vector(random(-0.5, 0.5), round % 2 ? 4.5 : 0, round % 2 ? 0 : -3));
      velocity.set(0, 0, round % 2 ? 0.2 : 5);
      run(sim, 0.7, () => {
        const gap = gapTo(collider, position);
        expect(gap).toBeGreaterThan(-0.002);
        if (hero.controller.ground.collider === collider) expect(gap).toBeLessThan(0.002);
        if (gap < 0.002) touches++;
      });
      sim.physics.removeCollider(collider, true);
    }
    expect(touches).toBeGreaterThan(30);
  });

  it('lets out a character that is spawned inside it', async () => {
    const random = seededRandom(5);
    const sim = await arena('boxes', [FLOOR]);
    const collider = sim.physics.createCollider(
      SHAPES[name](random).setRotation(anyTurn(random)).setTranslation(0, 0.9, 0),
    );
    const hero = sim.spawn();
    sim.step();
    expect(gapTo(collider, hero.transform.position)).toBeGreaterThan(-0.002);
    expect(hero.transform.position.length()).toBeLessThan(2.5);
  });
});
