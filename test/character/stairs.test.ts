import { Group } from 'three';
import { describe, expect, it } from 'vitest';
import {
  arena,
  BUILDS,
  BUILDS_AND_DRIVES,
  drive,
  FLOOR,
  heading,
  radians,
  record,
  run,
  trace,
  vector,
  type Block,
} from '../support/arena.js';

const STEPS = 5;

/** A flight that starts at z = 0 and ends on a long landing. */
function flight(rise: number, tread: number): Block[] {
  return Array.from({ length: STEPS }, (_, step) => ({
    size: [60, rise, 20 - step * tread],
    at: [0, (step + 0.5) * rise, 10 + (step * tread) / 2],
  }));
}

const ledge = (height: number): Block => ({ size: [60, height, 20], at: [0, height / 2, 10] });

describe.each(BUILDS_AND_DRIVES)('stairs of %s, by %s', (build, by) => {
  describe.each([
    [0.18, 0.28],
    [0.3, 0.3],
    [0.35, 0.22],
  ])('with steps %d m high and %d m deep', (rise, tread) => {
    it.each([0.3, 2, 8].flatMap((speed) => [0, 45].map((angle) => [speed, angle])))(
      'are taken up and down at %d m/s and %d°, on the ground and at full speed',
      async (speed, angle) => {
        const sim = await arena(build, [FLOOR, ...flight(rise, tread)]);
        const hero = sim.spawn({ position: vector(0, 0, -0.4) });
        const velocity = drive(sim, hero, by, heading(angle).multiplyScalar(speed));
        const seconds = Math.ceil(((STEPS * tread + 0.3) / velocity.z) * 60) / 60;
        for (const height of [STEPS * rise, 0]) {
          const ticks = trace(sim, hero, seconds);
          expect(ticks.filter(({ grounded }) => !grounded)).toEqual([]);
          const slowest = Math.min(...ticks.map(({ moved }) => (moved.dot(velocity) * 60) / speed ** 2));
          expect(slowest).toBeGreaterThan(0.99);
          expect(hero.transform.position.y).toBeCloseTo(height, 4);
          velocity.negate();
        }
      },
    );
  });

  it.each([0.3, 2, 8].flatMap((speed) => [0, 45].map((angle) => [speed, angle])))(
    'blocks at a 0.40 m step, at %d m/s and %d°',
    async (speed, angle) => {
      const sim = await arena(build, [FLOOR, ledge(0.4)]);
      const hero = sim.spawn({ position: vector(0, 0, -0.4) });
      drive(sim, hero, by, heading(angle).multiplyScalar(speed));
      expect(Math.max(...trace(sim, hero, 1.5).map(({ position }) => position.y))).toBeLessThan(1e-4);
      expect(hero.transform.position.z).toBeCloseTo(-0.3, 4);
    },
  );

  it.each([0.1, 0.2, 0.6])(
    'takes the same step, and no higher one, with a radius of %d m',
    async (radius) => {
      for (const [height, reached] of [
        [0.34, 0.34],
        [0.37, 0],
      ]) {
        const sim = await arena(build, [FLOOR, ledge(height)]);
        const hero = sim.spawn({ position: vector(0, 0, -1), controller: { radius } });
        drive(sim, hero, by, vector(0, 0, 2));
        run(sim, 1);
        expect(hero.transform.position.y).toBeCloseTo(reached, 4);
      }
    },
  );

  it('stays put half way up a step, and sets off again', async () => {
    const sim = await arena(build, [FLOOR, ledge(0.3)]);
    const hero = sim.spawn({ position: vector(0, 0, -0.77) });
    const velocity = drive(sim, hero, by, vector(0, 0, 1));
    run(sim, 0.5);
    velocity.z = 0;
    expect(trace(sim, hero, 1).filter(({ moved, grounded }) => !grounded || moved.length() > 1e-6)).toEqual(
      [],
    );
    velocity.z = 1;
    run(sim, 0.5);
    expect(hero.transform.position.z).toBeCloseTo(0.23, 4);
  });

  it('climbs while it brushes a wall', async () => {
    const sim = await arena(build, [FLOOR, ...flight(0.3, 0.3), { size: [1, 10, 40], at: [0.8, 5, 0] }]);
    const hero = sim.spawn({ position: vector(0, 0, -1) });
    drive(sim, hero, by, vector(1, 0, 2));
    run(sim, 1.5);
    expect(hero.transform.position.z).toBeCloseTo(2, 2);
  });

  it('steps over a sill under a low lintel, a thin rail and a bevelled kerb', async () => {
    const sim = await arena(build, [
      FLOOR,
      { size: [4, 0.1, 0.3], at: [0, 0.05, 1] },
      { size: [4, 1, 0.3], at: [0, 2.42, 1] },
      { size: [4, 0.25, 0.01], at: [0, 0.125, 2.5] },
      { size: [4, 0.4, 1], at: [0, -0.1, 4.2], turn: [radians(25), 0, 0] },
    ]);
    const hero = sim.spawn();
    drive(sim, hero, by, vector(0, 0, 2));
    expect(trace(sim, hero, 3).every(({ grounded }) => grounded)).toBe(true);
    expect(hero.transform.position.z).toBeGreaterThan(5.8);
  });

  it('does not step into a gap that is too low', async () => {
    const sim = await arena(build, [FLOOR, ledge(0.3), { size: [60, 1, 30], at: [0, 2.4, 10] }]);
    const hero = sim.spawn({ position: vector(0, 0, -1) });
    drive(sim, hero, by, vector(0, 0, 2));
    expect(Math.max(...trace(sim, hero, 2).map(({ position }) => position.y))).toBeLessThan(0.1001);
    expect(hero.transform.position.z).toBeLessThan(-0.25);
  });

  it.each([0.3, 2, 8])('falls off a ledge that is higher than a step at %d m/s, once', async (speed) => {
    const sim = await arena(build, [FLOOR, ledge(0.6)]);
    const hero = sim.spawn({ position: vector(0, 0.6, 0.1) });
    const [left, landed] = [record(sim, 'leftGround'), record(sim, 'landed')];
    drive(sim, hero, by, vector(0, 0, -speed));
    run(sim, 2);
    expect([left.length, landed.length]).toEqual([1, 1]);
    expect(hero.transform.position.y).toBeCloseTo(0, 5);
  });
});

describe.each(BUILDS)('the linked object on stairs of %s', (build) => {
  it.each([1, 2, 4])('glides up and down at %d m/s, and then catches up', async (speed) => {
    const sim = await arena(build, [FLOOR, ...flight(0.3, 0.5)]);
    const hero = sim.spawn({ position: vector(0, 0, -0.5) });
    const object3d = new Group();
    sim.world.addComponent(hero, 'object3d', object3d);
    const velocity = drive(sim, hero, 'input');
    for (const sign of [1, -1]) {
      const jolts = { feet: 0, object: 0 };
      const last = { feet: hero.transform.position.y, object: object3d.position.y };
      velocity.z = sign * speed;
      run(sim, 3 / speed, () => {
        sim.present();
        const now = { feet: hero.transform.position.y, object: object3d.position.y };
        for (const key of ['feet', 'object'])
          jolts[key] = Math.max(jolts[key], Math.abs(now[key] - last[key]));
        Object.assign(last, now);
        expect(Math.abs(now.feet - now.object)).toBeLessThan(0.3);
      });
      // A ramp over the same stairs would rise by this much on each tick.
      expect(jolts.object).toBeLessThan(2 * ((speed / 60) * (0.3 / 0.5)));
      expect(jolts.object).toBeLessThan(0.5 * jolts.feet);
      velocity.z = 0;
      run(sim, 1);
      sim.present();
      expect(object3d.position.distanceTo(hero.transform.position)).toBeLessThan(1e-4);
    }
  });
});
