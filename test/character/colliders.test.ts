import { Ball, ColliderDesc, Cuboid, HalfSpace, Cylinder, RigidBodyDesc } from '@dimforge/rapier3d-compat';
import { BoxGeometry, Quaternion } from 'three';
import { describe, expect, it } from 'vitest';
import {
  addBlocks,
  arena,
  BUILDS,
  BUILDS_AND_DRIVES,
  drive,
  DRIVES,
  FLOOR,
  record,
  run,
  simulate,
  trace,
  vector,
  type Block,
} from '../support/arena.js';
import { hasRapier } from '../support/peers.js';

const WALL: Block = { size: [10, 4, 1], at: [0, 2, 2.5] };
const corners = (x: number, y: number, z: number) =>
  new BoxGeometry(2 * x, 2 * y, 2 * z).attributes.position.array as Float32Array;

/** Each makes a shape with these half extents, with a flat top. */
const SLABS: Record<string, (half: number, halfHeight: number) => ColliderDesc> = {
  cylinder: (half, halfHeight) => ColliderDesc.cylinder(halfHeight, half),
  'round cylinder': (half, halfHeight) => ColliderDesc.roundCylinder(halfHeight - 0.05, half - 0.05, 0.05),
  'round cuboid': (half, halfHeight) =>
    ColliderDesc.roundCuboid(half - 0.05, halfHeight - 0.05, half - 0.05, 0.05),
  'convex hull': (half, halfHeight) => ColliderDesc.convexHull(corners(half, halfHeight, half))!,
  'round convex hull': (half, halfHeight) =>
    ColliderDesc.roundConvexHull(corners(half - 0.05, halfHeight - 0.05, half - 0.05), 0.05)!,
  compound: (half, halfHeight) =>
    ColliderDesc.compound(
      [new Cuboid(half, halfHeight, half / 2), new Cylinder(halfHeight, half)],
      [vector(), vector()],
      [new Quaternion(), new Quaternion()],
    ),
};

describe.each(DRIVES)('other shapes, by %s', (by) => {
  const names = Object.keys(SLABS).filter((name) => name !== 'compound' || hasRapier(20));
  it.each(names)('a %s is a floor, a step and a wall', async (name) => {
    const sim = await simulate();
    sim.physics.createCollider(SLABS[name](30, 0.5).setTranslation(0, -0.5, 0));
    sim.physics.createCollider(SLABS[name](1, 0.15).setTranslation(0, 0.15, 3));
    sim.physics.createCollider(SLABS[name](1, 2).setTranslation(0, 2, 7.3));
    const hero = sim.spawn();
    drive(sim, hero, by, vector(0, 0, 2));
    const ticks = trace(sim, hero, 3.1);
    expect(ticks.filter(({ grounded }) => !grounded)).toEqual([]);
    expect(Math.min(...ticks.slice(0, 175).map(({ moved }) => moved.z * 30))).toBeGreaterThan(0.7);
    expect(ticks[89].position.y).toBeCloseTo(0.3, 2);
    expect(ticks[170].position.z / 5.7).toBeGreaterThan(0.98);
    expect(hero.transform.position.z).toBeCloseTo(6, 2);
    expect(hero.transform.position.y).toBeCloseTo(0, 2);
  });

  it('a half-space is a floor, and a log, a ball and a cone stand on it', async () => {
    const sim = await simulate();
    sim.physics.createCollider(new ColliderDesc(new HalfSpace(vector(0, 1, 0))));
    const lying = new Quaternion().setFromAxisAngle(vector(0, 0, 1), Math.PI / 2);
    sim.physics.createCollider(ColliderDesc.capsule(2, 0.15).setRotation(lying).setTranslation(0, 0.15, 2));
    sim.physics.createCollider(ColliderDesc.ball(1).setTranslation(0.3, 1, 5));
    sim.physics.createCollider(ColliderDesc.cone(2, 1).setTranslation(-1.5, 2, 8));
    const hero = sim.spawn();
    drive(sim, hero, by, vector(0, 0, 3));
    const ticks = trace(sim, hero, 5);
    expect(ticks.every(({ grounded }) => grounded)).toBe(true);
    expect(Math.max(...ticks.map(({ position }) => position.y))).toBeCloseTo(0.3, 2);
    expect(hero.transform.position.z).toBeGreaterThan(10);
  });

  it('voxels are a floor and a wall', async () => {
    const sim = await simulate();
    const cells = [-1, 0].flatMap((x) =>
      [
        [0, 2],
        [1, 2],
        [-1, -1],
        [-1, 0],
        [-1, 1],
        [-1, 2],
      ].flatMap(([y, z]) => [x, y, z]),
    );
    sim.physics.createCollider(ColliderDesc.voxels(new Int32Array(cells), vector(1, 1, 1)));
    const hero = sim.spawn({ position: vector(0.1, 0.5, 0) });
    run(sim, 0.5);
    drive(sim, hero, by, vector(0, 0, 3));
    expect(trace(sim, hero, 1).every(({ grounded }) => grounded)).toBe(true);
    expect(hero.transform.position.distanceTo(vector(0.1, 0, 1.7))).toBeLessThan(0.01);
  });
});

describe('a collider that its owner changes', () => {
  it.each([
    ['moved', (wall) => wall.setTranslation(vector(0, 2, 3.5)), 2.7],
    ['resized', (wall) => wall.setHalfExtents(vector(5, 2, 0.1)), 2.1],
    ['reshaped', (wall) => wall.setShape(new Cuboid(5, 2, 0.2)), 2],
    ['made a ball', (wall) => wall.setShape(new Ball(0.1)), 5.7],
    ['disabled', (wall) => wall.setEnabled(false), 5.7],
    ['made a sensor', (wall) => wall.setSensor(true), 5.7],
    ['regrouped', (wall) => wall.setCollisionGroups(0), 5.7],
    ['removed', (wall, sim) => sim.physics.removeCollider(wall, true), 5.7],
  ])('counts at once when %s', async (_, change, reached) => {
    const sim = await arena('boxes', [FLOOR]);
    const [wall] = addBlocks(sim, 'boxes', [WALL]);
    const hero = sim.spawn();
    drive(sim, hero, 'input', vector(0, 0, 4));
    run(sim, 1);
    change(wall, sim);
    run(sim, 1);
    expect(hero.transform.position.z).toBeCloseTo(reached, 4);
  });
});

describe.each(BUILDS_AND_DRIVES)('sensors of %s, by %s', (build, by) => {
  it.each([
    [0.5, 1],
    [3, 4],
    [50, 0.02],
  ])('never block at %d m/s, and give one enter and one exit if %d m deep', async (speed, depth) => {
    const sim = await arena(build, [FLOOR]);
    const [sensor] = addBlocks(sim, build, [{ size: [6, 6, depth], at: [0, 1, 1.25 + depth / 2] }]);
    sensor.setSensor(true);
    const hero = sim.spawn();
    const log = [];
    for (const type of ['sensorEnter', 'sensorExit'] as const) {
      sim.on(type, ({ entity, collider }) => log.push([type, entity === hero, collider === sensor]));
    }
    drive(sim, hero, by, vector(0, 0, speed));
    const ticks = trace(sim, hero, (depth + 4) / speed);
    expect(log).toEqual([
      ['sensorEnter', true, true],
      ['sensorExit', true, true],
    ]);
    expect(hero.transform.position.z).toBeCloseTo((ticks.length * speed) / 60, 5);
  });
});

describe.each(BUILDS)('among %s', (build) => {
  it.each(['a teleport', "the sensor's removal", "the character's removal"])(
    'leaves a sensor by %s',
    async (way) => {
      const sim = await arena(build, [FLOOR]);
      const [sensor] = addBlocks(sim, build, [{ size: [6, 6, 6], at: [0, 1, 0] }]);
      sensor.setSensor(true);
      const hero = sim.spawn();
      const [entries, exits] = [record(sim, 'sensorEnter'), record(sim, 'sensorExit')];
      run(sim, 0.1);
      expect(hero.controller.sensors).toEqual([sensor]);
      if (way === 'a teleport') hero.controller.teleport(vector(20, 0, 0));
      else if (way === "the sensor's removal") sim.physics.removeCollider(sensor, true);
      else sim.world.remove(hero);
      run(sim, 0.1);
      expect([entries.length, exits.length]).toEqual([1, 1]);
      expect(exits[0].entity).toBe(hero);
    },
  );

  it('passes what its collision groups or its filter leave out, and nothing else', async () => {
    const sim = await arena(build, [FLOOR]);
    const [wall] = addBlocks(sim, build, [WALL]);
    wall.setCollisionGroups(0x0002_0003);
    const cases = [
      { collisionGroups: 0x0001_ffff, passes: false },
      { collisionGroups: 0x0001_0001, passes: true },
      { collisionGroups: 0x0004_ffff, passes: true },
      { filter: () => true, passes: false },
      { filter: (collider) => collider !== wall, passes: true },
    ];
    const crowd = cases.map(({ collisionGroups, filter }, at) => {
      const entity = sim.spawn({ position: vector(at - 2, 0, 0), controller: { collisionGroups, filter } });
      entity.control.move.z = 0.5;
      return entity;
    });
    run(sim, 1);
    expect(crowd.map(({ transform }) => transform.position.z > 3)).toEqual(cases.map(({ passes }) => passes));
    expect(crowd.every(({ controller }) => controller.grounded)).toBe(true);
  });

  it('ignores colliders on its own body, and passes a disabled character', async () => {
    const sim = await arena(build, [FLOOR]);
    const [hero, ghost] = [sim.spawn(), sim.spawn({ position: vector(0, 0, 1) })];
    sim.physics.createCollider(ColliderDesc.ball(0.3).setTranslation(0, 1, 0.3), hero.controller.body);
    ghost.controller.enabled = false;
    ghost.control.move.x = 1;
    drive(sim, hero, 'input', vector(0, 0, 2));
    run(sim, 1);
    expect(hero.transform.position.z).toBeCloseTo(2, 5);
    expect(ghost.transform.position.toArray()).toEqual([0, 0, 1]);
    ghost.controller.enabled = true;
    run(sim, 0.5);
    expect(ghost.transform.position.x).toBeGreaterThan(3);
  });

  it('rides a body that Rapier moves by its velocity', async () => {
    const sim = await simulate();
    const body = sim.physics.createRigidBody(RigidBodyDesc.kinematicVelocityBased().setLinvel(3, 1, 0));
    addBlocks(sim, build, [{ size: [4, 1, 4], at: [0, -0.5, 0] }], body);
    const hero = sim.spawn();
    run(sim, 2);
    expect(hero.transform.position.distanceTo(vector(6, 2, 0))).toBeLessThan(0.001);
  });
});
