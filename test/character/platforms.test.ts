import { describe, expect, it } from 'vitest';
import {
  addBlocks,
  addMover,
  arena,
  BUILDS,
  BUILDS_AND_DRIVES,
  drive,
  FLOOR,
  radians,
  record,
  rotationOf,
  run,
  simulate,
  trace,
  vector,
  type Triple,
} from '../support/arena.js';

const DECK: Triple = [12, 0.4, 12];
/** Goes back and forth at unit speed, and reverses at once. */
const shuttle = (time: number) => 1 - Math.abs((time % 2) - 1);

const RIDES: Record<string, (time: number) => { at: Triple; turn?: Triple }> = {
  slides: (time) => ({ at: [8 * time, -0.2, 0] }),
  reverses: (time) => ({ at: [0, -0.2, 8 * shuttle(time)] }),
  'lifts and drops': (time) => ({ at: [0, 8 * shuttle(time) - 0.2, 0] }),
  spins: (time) => ({ at: [0, -0.2, 0], turn: [0, 2 * time, 0] }),
  'does all at once': (time) => ({
    at: [5 * shuttle(time), 5 * shuttle(time * 1.3) - 0.2, 0],
    turn: [0, -time, 0],
  }),
};

describe.each(BUILDS_AND_DRIVES)('a platform of %s, by %s', (build, by) => {
  it.each(Object.keys(RIDES))('holds its rider for 30 s as it %s', async (name) => {
    const sim = await simulate();
    addMover(sim, build, DECK, RIDES[name]);
    const hero = sim.spawn({ position: vector(4, 0, 0) });
    drive(sim, hero, by);
    expect(trace(sim, hero, 30).filter(({ grounded }) => !grounded)).toEqual([]);
    const end = { size: DECK, ...RIDES[name](30) };
    const expected = vector(4, 0.2, 0)
      .applyQuaternion(rotationOf(end))
      .add(vector(...end.at));
    expect(hero.transform.position.distanceTo(expected)).toBeLessThan(0.001);
    expect(hero.transform.rotation.angleTo(rotationOf(end))).toBeLessThan(radians(0.05));
  });

  it('is walked on at the speed asked for, and left with its velocity', async () => {
    const sim = await simulate();
    const { collider } = addMover(sim, build, DECK, RIDES.slides);
    const hero = sim.spawn({ position: vector(0, 0, 3) });
    drive(sim, hero, by, vector(0, 0, 2));
    run(sim, 1);
    expect(hero.transform.position.distanceTo(vector(8, 0, 5))).toBeLessThan(0.001);
    expect(hero.controller.ground.collider).toBe(collider);
    expect(hero.controller.ground.velocity.distanceTo(vector(8, 0, 0))).toBeLessThan(0.001);
    hero.controller.settings.airAcceleration = 0;
    run(sim, 1);
    expect(hero.controller.grounded).toBe(false);
    expect(hero.transform.position.x).toBeCloseTo(16, 2);
  });

  it('is stepped onto from still ground', async () => {
    const sim = await arena(build, [FLOOR]);
    addMover(sim, build, DECK, (time) => ({ at: [0, 0.1, 0], turn: [0, 0.05 * time, 0] }));
    const hero = sim.spawn({ position: vector(0, 0, -8) });
    drive(sim, hero, by, vector(0, 0, 3));
    expect(trace(sim, hero, 2).every(({ grounded }) => grounded)).toBe(true);
    expect(hero.transform.position.y).toBeCloseTo(0.3, 4);
  });
});

describe.each(BUILDS)('a moving world of %s', (build) => {
  it.each(['slides', 'lifts and drops'])(
    'lands a jump where it began, on a platform that %s',
    async (name) => {
      const sim = await simulate();
      const { body } = addMover(sim, build, DECK, RIDES[name]);
      const hero = sim.spawn();
      const landings = record(sim, 'landed');
      run(sim, 0.1);
      hero.control.jump = true;
      run(sim, 0.8);
      expect(landings).toHaveLength(1);
      expect(landings[0].speed).toBeGreaterThan(9.4);
      expect(landings[0].speed).toBeLessThan(10.6);
      expect(hero.transform.position.distanceTo(vector(0, 0.2, 0).add(body.translation()))).toBeLessThan(
        0.005,
      );
    },
  );

  it('turns a gliding velocity with the platform', async () => {
    const sim = await simulate();
    addMover(sim, build, DECK, (time) => ({ at: [0, -0.2, 0], turn: [0, (time * Math.PI) / 2, 0] }));
    const hero = sim.spawn({ controller: { groundedMovementSharpness: 0 } });
    hero.controller.velocity.set(0, 0, 1);
    run(sim, 1);
    expect(hero.controller.velocity.distanceTo(vector(1, 0, 0))).toBeLessThan(1e-4);
  });

  it('keeps its footing on a deck that tilts', async () => {
    const sim = await simulate();
    addMover(sim, build, DECK, (time) => ({
      at: [0, -0.2, 0],
      turn: [0, 0, 0.5 * Math.sin(Math.PI * time)],
    }));
    const hero = sim.spawn({ position: vector(4, 0, 0) });
    expect(trace(sim, hero, 10).every(({ grounded }) => grounded)).toBe(true);
    expect(hero.transform.position.distanceTo(vector(4, 0, 0))).toBeLessThan(0.001);
  });

  it('carries riders who touch each other', async () => {
    const sim = await simulate();
    addMover(sim, build, DECK, RIDES.reverses);
    const riders = [0, 0.6, 1.2].map((z) => sim.spawn({ position: vector(0, 0, z) }));
    run(sim, 4);
    riders.forEach(({ transform }, index) => expect(transform.position.z).toBeCloseTo(0.6 * index, 3));
  });

  it('lets a wall block the carry', async () => {
    const sim = await arena(build, [{ size: [0.05, 3, 10], at: [2.025, 1.6, 0] }]);
    addMover(sim, build, DECK, RIDES.slides);
    const hero = sim.spawn();
    expect(trace(sim, hero, 0.8).every(({ grounded }) => grounded)).toBe(true);
    expect(hero.transform.position.x).toBeCloseTo(1.7, 4);
  });

  it.each(['control', 'beforePhysics', 'afterPhysics'] as const)(
    'falls with its velocity when the platform is removed at the stage %s',
    async (stage) => {
      const sim = await simulate();
      const { body, stop } = addMover(sim, build, DECK, RIDES.slides);
      const hero = sim.spawn();
      run(sim, 0.5);
      const once = sim.addSystem(stage, () => {
        [once, stop].forEach((remove) => remove());
        sim.physics.removeRigidBody(body);
        // This takes the slot that the platform had.
        addBlocks(sim, build, [{ ...FLOOR, at: [0, -50, 0] }]);
      });
      run(sim, 0.5);
      expect(hero.controller.grounded).toBe(false);
      expect(hero.controller.velocity.x).toBeCloseTo(8, 2);
      expect(hero.transform.position.y).toBeLessThan(-3);
    },
  );

  it.each([1, 8, 30])('is pushed by a thin wall at %d m/s, up a kerb too', async (speed) => {
    const sim = await arena(build, [FLOOR, { size: [50, 0.2, 10], at: [25.7, 0.1, 0] }]);
    addMover(sim, build, [0.05, 4, 4], (time) => ({ at: [speed * time - 1.025, 2, 0] }));
    const hero = sim.spawn();
    const crushes = record(sim, 'crushed');
    let time = 0;
    run(sim, 3 / speed, () => {
      const expected = Math.max(speed * (time += sim.dt) - 0.7, 0);
      expect(hero.transform.position.x).toBeCloseTo(expected, 3);
    });
    expect(hero.transform.position.y).toBeCloseTo(0.2, 4);
    expect(crushes).toEqual([]);
  });

  it.each([0.5, 8])('raises one crush at %d m/s, and is never pressed through the wall', async (speed) => {
    const sim = await arena(build, [FLOOR, { size: [0.05, 6, 20], at: [1.025, 3, 0] }]);
    const press = addMover(sim, build, [6, 6, 20], (time) => ({
      at: [Math.min(speed * time, 1.9) - 4, 3, 0],
    }));
    const hero = sim.spawn();
    const crushes = record(sim, 'crushed');
    for (const { position } of trace(sim, hero, 2.5 / speed)) {
      expect(position.x).toBeLessThan(0.701);
      expect(position.y).toBeCloseTo(0, 3);
    }
    expect(crushes).toHaveLength(1);
    expect(crushes[0].collider).toBe(press.collider);
  });

  it('raises a crush under a press, stays on the floor, and walks on when it lifts', async () => {
    const sim = await arena(build, [{ size: [20, 0.05, 20], at: [0, -0.025, 0] }]);
    addMover(sim, build, [6, 2, 6], (time) => ({ at: [0, 3.5 - 2.3 * shuttle(time), 0] }));
    const hero = sim.spawn();
    const crushes = record(sim, 'crushed');
    for (const { position } of trace(sim, hero, 2)) expect(position.length()).toBeLessThan(0.001);
    expect(crushes).toHaveLength(1);
    hero.control.move.set(1, 0, 0);
    run(sim, 0.3);
    expect(hero.transform.position.x).toBeGreaterThan(2);
  });

  it('raises a crush on a lift, and is never pressed through the ceiling', async () => {
    const sim = await arena(build, [{ size: [20, 0.05, 20], at: [0, 3.025, 0] }]);
    addMover(sim, build, DECK, (time) => ({ at: [0, 2 * shuttle(time) - 0.2, 0] }));
    const hero = sim.spawn();
    const crushes = record(sim, 'crushed');
    for (const { position } of trace(sim, hero, 2)) expect(position.y).toBeLessThan(1.201);
    expect(crushes).toHaveLength(1);
    expect(hero.transform.position.length()).toBeLessThan(0.001);
  });
});
