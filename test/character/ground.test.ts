import { ColliderDesc } from '@dimforge/rapier3d-compat';
import { Mesh, PlaneGeometry } from 'three';
import { describe, expect, it } from 'vitest';
import {
  addBlocks,
  arena,
  BUILDS_AND_DRIVES,
  drive,
  DRIVES,
  FLOOR,
  heading,
  radians,
  run,
  simulate,
  trace,
  vector,
  type Block,
} from '../support/arena.js';

const FLAT_GROUNDS = {
  'a 1 km box': (sim, at) => addBlocks(sim, 'boxes', [{ size: [1000, 1, 1000], at: [at.x, -0.5, at.z] }]),
  'a 1 km box of triangles': (sim, at) =>
    addBlocks(sim, 'mesh', [{ size: [1000, 1, 1000], at: [at.x, -0.5, at.z] }]),
  'a mesh grid': (sim, at) => {
    const grid = new Mesh(new PlaneGeometry(100, 100, 60, 60));
    grid.position.copy(at);
    sim.addLevel(grid.rotateX(-Math.PI / 2));
  },
  'a heightfield': (sim, at) =>
    sim.physics.createCollider(
      ColliderDesc.heightfield(100, 100, new Float32Array(101 * 101), vector(100, 1, 100)).setTranslation(
        at.x,
        0,
        at.z,
      ),
    ),
  tiles: (sim, at) =>
    addBlocks(
      sim,
      'boxes',
      Array.from({ length: 30 }, (_, row) => ({ size: [100, 1, 2], at: [at.x, -0.5, at.z + 2 * row] })),
    ),
};

describe.each(DRIVES)('flat ground, by %s', (by) => {
  describe.each(Object.keys(FLAT_GROUNDS))('on %s', (name) => {
    it.each([
      { offset: 0, tickRate: 60, speed: 1.5 },
      { offset: 5000, tickRate: 60, speed: 1.5 },
      { offset: 5000, tickRate: 30, speed: 9 },
    ])('loses nothing at $speed m/s and $tickRate Hz, $offset m out', async ({ offset, tickRate, speed }) => {
      const sim = await simulate({ tickRate });
      const start = vector(offset, 0, offset);
      FLAT_GROUNDS[name](sim, start);
      const hero = sim.spawn({ position: start });
      drive(sim, hero, by, heading(25).multiplyScalar(speed));
      const ticks = trace(sim, hero, 5);
      const errors = ticks.map(({ moved }) => Math.abs((moved.dot(heading(25)) * tickRate) / speed - 1));
      expect(Math.max(...errors)).toBeLessThan(0.001);
      expect(Math.max(...ticks.map(({ position }) => Math.abs(position.y)))).toBeLessThan(0.001);
      expect(ticks.every(({ grounded }) => grounded)).toBe(true);
    });
  });
});

/** A slab whose top passes through the origin and rises along +Z. */
function slope(degrees: number): Block {
  const angle = radians(degrees);
  return { size: [60, 1, 60], at: [0, -0.5 * Math.cos(angle), 0.5 * Math.sin(angle)], turn: [-angle, 0, 0] };
}

describe.each(BUILDS_AND_DRIVES)('slopes of %s, by %s', (build, by) => {
  it.each([10, 30, 45])(
    'keeps its speed along %d° in every direction, and stands still on it',
    async (degrees) => {
      const sim = await arena(build, [slope(degrees)]);
      const hero = sim.spawn();
      const velocity = drive(sim, hero, by);
      sim.step();
      for (const speed of [1, 8]) {
        for (const direction of [0, 180, 50, 230, 90, 270]) {
          velocity.copy(heading(direction)).multiplyScalar(speed);
          for (const { moved, grounded } of trace(sim, hero, 0.25)) {
            expect(Math.abs((moved.length() * 60) / speed - 1)).toBeLessThan(0.001);
            expect(moved.clone().setY(0).angleTo(velocity)).toBeLessThan(0.001);
            expect(grounded).toBe(true);
          }
        }
      }
      velocity.set(0, 0, 0);
      const stood = hero.transform.position.clone();
      run(sim, 10);
      expect(hero.transform.position.distanceTo(stood)).toBeLessThan(1e-5);
      expect(hero.controller.ground.normal.angleTo(vector(0, 1, 0))).toBeCloseTo(radians(degrees), 4);
    },
  );

  it('stays on the ground over a 44° roof at 9 m/s', async () => {
    const side = 3;
    const angle = radians(44);
    const halves = [1, -1].map((sign): Block => ({
      size: [10, 0.2, side],
      at: [
        0,
        (side / 2) * Math.sin(angle) - 0.1 * Math.cos(angle),
        -sign * ((side / 2) * Math.cos(angle) - 0.1 * Math.sin(angle)),
      ],
      turn: [-sign * angle, 0, 0],
    }));
    const sim = await arena(build, [FLOOR, ...halves]);
    const hero = sim.spawn({ position: vector(0, 0, -4) });
    drive(sim, hero, by, vector(0, 0, 9));
    const ticks = trace(sim, hero, 1.2);
    expect(ticks.every(({ grounded }) => grounded)).toBe(true);
    expect(Math.max(...ticks.map(({ position }) => position.y))).toBeGreaterThan(2);
    expect(hero.transform.position.z).toBeGreaterThan(4);
  });

  describe.each([47, 60, 80])('a face of %d°', (degrees) => {
    it.each([0, 45, 80])('is not climbed by running at it from %d°', async (direction) => {
      const sim = await arena(build, [FLOOR, slope(degrees)]);
      const hero = sim.spawn({ position: vector(-10, 0, -0.5) });
      drive(sim, hero, by, heading(direction).multiplyScalar(9));
      const ticks = trace(sim, hero, 2);
      expect(Math.max(...ticks.map(({ position }) => position.y))).toBeLessThan(0.001);
      expect(ticks.every(({ grounded }) => grounded)).toBe(true);
      expect(hero.transform.position.x).toBeCloseTo(-10 + 18 * heading(direction).x, 2);
    });

    it.each([true, false])('is not climbed by jumps, with the air guard %s', async (guard) => {
      const sim = await arena(build, [FLOOR, slope(degrees)]);
      const controller = { jumpHeight: 1, preventAirAccelerationAgainstUngroundedHits: guard };
      const hero = sim.spawn({ position: vector(0, 0, -2), controller });
      drive(sim, hero, by, vector(0, 0, 9));
      hero.controller.settings.airMaxSpeed = 100;
      sim.addSystem('control', () => {
        hero.control.move.set(0, 0, hero.controller.grounded ? 0.09 : 1);
        hero.control.jump = true;
      });
      const heights = trace(sim, hero, 6).map(({ position }) => position.y);
      expect(Math.max(...heights)).toBeLessThan(1.001);
      expect(Math.min(...heights.slice(-180))).toBeLessThan(0.001);
    });

    it('sheds a character that is put on it', async () => {
      const sim = await arena(build, [FLOOR, slope(degrees)]);
      const hero = sim.spawn({ position: vector(0, 4, 3 / Math.tan(radians(degrees)) - 0.2) });
      drive(sim, hero, by);
      const ticks = trace(sim, hero, 2);
      expect(ticks.filter(({ position, grounded }) => grounded && position.y > 0.001)).toEqual([]);
      expect(hero.controller.grounded).toBe(true);
    });
  });

  it('takes no step from the height at which its head is wedged', async () => {
    const overhang: Block = { size: [60, 6, 1], at: [0, 2, -0.8], turn: [radians(10), 0, 0] };
    const sim = await arena(build, [slope(60), overhang, { size: [4, 1.6, 8], at: [3, 0.8, 0] }]);
    const hero = sim.spawn({ position: vector(0, 1.2, 0.45) });
    const velocity = drive(sim, hero, by);
    run(sim, 1);
    const { y } = hero.transform.position;
    expect(hero.controller.ground.point.y).toBeCloseTo(y, 5);
    velocity.x = 2;
    run(sim, 1);
    expect(hero.transform.position.y).toBeCloseTo(y, 3);
    expect(hero.transform.position.x).toBeCloseTo(0.7, 3);
  });

  it('can jump out of a V between two steep faces', async () => {
    const other = slope(60);
    const sim = await arena(build, [
      slope(60),
      { ...other, at: [0, other.at[1], -other.at[2]], turn: [radians(60), 0, 0] },
    ]);
    const hero = sim.spawn({ position: vector(0, 2, 0.3) });
    const velocity = drive(sim, hero, by);
    run(sim, 2);
    expect(hero.controller.grounded).toBe(true);
    velocity.set(2, 0, 0);
    run(sim, 1);
    expect(hero.transform.position.x).toBeCloseTo(2, 3);
    hero.control.jump = true;
    run(sim, 0.3);
    expect(hero.transform.position.y).toBeGreaterThan(1.5);
  });
});

it('stands where Rapier says an uneven heightfield is', async () => {
  const sim = await simulate();
  const heights = Float32Array.from({ length: 9 * 13 }, (_, index) => Math.sin(index * index));
  const field = sim.physics.createCollider(
    ColliderDesc.heightfield(8, 12, heights, vector(36, 0.5, 20)).setTranslation(1, 2, 3),
  );
  const hero = sim.spawn({ position: vector(-8, 4, -4) });
  run(sim, 1);
  drive(sim, hero, 'input', vector(4, 0, 3));
  run(sim, 4, () => {
    const centre = hero.transform.position.clone().add(vector(0, 0.3, 0));
    expect(centre.distanceTo(field.projectPoint(centre, false)!.point)).toBeCloseTo(0.3, 4);
  });
});

describe.each(['a heightfield', 'a mesh'])('a character spawned under %s', (kind) => {
  it.each([0.2, 1.6, 3, 40])('by %d m comes up onto it', async (depth) => {
    const sim = await simulate();
    if (kind === 'a mesh') sim.addLevel(new Mesh(new PlaneGeometry(20, 20, 4, 4)).rotateX(-Math.PI / 2));
    else sim.physics.createCollider(ColliderDesc.heightfield(4, 4, new Float32Array(25), vector(20, 1, 20)));
    const hero = sim.spawn({ position: vector(0, -depth, 0) });
    sim.step();
    expect(hero.transform.position.length()).toBeLessThan(1e-5);
    expect(hero.controller.grounded).toBe(true);
  });
});
