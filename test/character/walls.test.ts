import { describe, expect, it } from 'vitest';
import {
  addBlocks,
  arena,
  BUILDS,
  BUILDS_AND_DRIVES,
  drive,
  FLOOR,
  heading,
  radians,
  record,
  run,
  simulate,
  trace,
  vector,
  type Block,
  type Triple,
} from '../support/arena.js';
import { depthGauge } from '../support/random-room.js';

describe.each(BUILDS_AND_DRIVES)('walls of %s, by %s', (build, by) => {
  it.each([10, 45, 85])('slides along a wall of many panels, met at %d°, with no stall', async (angle) => {
    const panels = Array.from({ length: 16 }, (_, at): Block => ({ size: [1, 3, 1], at: [at, 1.5, 0.8] }));
    const sim = await arena(build, [FLOOR, ...panels]);
    const hero = sim.spawn();
    const velocity = drive(sim, hero, by, heading(angle).multiplyScalar(6));
    for (const { moved, position } of trace(sim, hero, 2)) {
      expect(moved.x * 60).toBeCloseTo(velocity.x, 3);
      expect(position.z).toBeLessThan(1e-4);
    }
  });

  it.each([10, 30, 60, 90])('holds still in a corner of %d°, and walks out again', async (degrees) => {
    const walls = [1, -1].map((side): Block => {
      const angle = (side * degrees) / 2;
      const centre = heading(180 - angle)
        .multiplyScalar(5)
        .addScaledVector(heading(90 - angle), side * 0.1);
      return { size: [0.2, 3, 12], at: [centre.x, 1.5, centre.z], turn: [0, -radians(angle), 0] };
    });
    const sim = await arena(build, [FLOOR, ...walls]);
    const hero = sim.spawn({ position: vector(0, 0, -5) });
    const velocity = drive(sim, hero, by, heading(4).multiplyScalar(6));
    run(sim, 1.5);
    expect(Math.max(...trace(sim, hero, 1).map(({ moved }) => moved.length()))).toBeLessThan(1e-5);
    expect(hero.transform.position.z).toBeCloseTo(-0.3 / Math.sin(radians(degrees / 2)), 3);
    expect(hero.controller.velocity.length()).toBeLessThan(1e-3);
    velocity.set(0, 0, -6);
    expect(trace(sim, hero, 1 / 60)[0].moved.z).toBeCloseTo(-0.1, 5);
  });

  it.each([0, 30])('does not cross a 1 cm wall at 50 m/s, from a height of %d m', async (height) => {
    const sim = await arena(build, [FLOOR, { size: [100, 100, 0.01], at: [0, 50, 10.3] }]);
    const hero = sim.spawn({ position: vector(0, height, 0) });
    drive(sim, hero, by, vector(0, 0, 50));
    hero.controller.velocity.z = 50;
    run(sim, 1);
    expect(hero.transform.position.z).toBeCloseTo(9.995, 4);
  });

  it('stops under a ceiling that slopes down to meet it', async () => {
    const blocks: Block[] = [FLOOR, { size: [10, 0.2, 10], at: [0, 2, 3], turn: [radians(10), 0, 0] }];
    const sim = await arena(build, blocks);
    const hero = sim.spawn();
    drive(sim, hero, by, vector(0, 0, 5));
    run(sim, 1);
    expect(trace(sim, hero, 0.5).filter(({ moved, grounded }) => !grounded || moved.length() > 1e-5)).toEqual(
      [],
    );
    expect(depthGauge(blocks)(hero.transform.position)).toBeLessThan(1e-4);
    expect(hero.transform.position.z).toBeGreaterThan(3);
  });

  it('raises one hit for a wall, with its point, normal and speed', async () => {
    const sim = await arena(build, [FLOOR]);
    const [wall] = addBlocks(sim, build, [{ size: [10, 3, 1], at: [0, 1.5, 2.5] }]);
    const hero = sim.spawn();
    const hits = record(sim, 'hit');
    drive(sim, hero, by, vector(1, 0, 4));
    run(sim, 2);
    expect(hits).toHaveLength(1);
    expect(hits[0].entity).toBe(hero);
    expect(hits[0].collider).toBe(wall);
    expect(hits[0].speed).toBeCloseTo(4, 5);
    expect(hits[0].point.z).toBeCloseTo(2, 5);
    expect(hits[0].normal.z).toBeCloseTo(-1, 5);
    expect(hero.controller.contacts.map(({ collider }) => collider)).toEqual([wall]);
  });
});

describe.each(BUILDS)('among %s', (build) => {
  it('ends a jump at a ceiling at once', async () => {
    const sim = await arena(build, [FLOOR, { size: [10, 1, 10], at: [0, 2.7, 0] }]);
    const hero = sim.spawn();
    hero.control.jump = true;
    const heights = trace(sim, hero, 0.5).map(({ position }) => position.y);
    expect(Math.max(...heights)).toBeCloseTo(0.4, 5);
    expect(heights.filter((height) => height > 0.399)).toHaveLength(1);
    expect(hero.controller.grounded).toBe(true);
  });

  it('jumps to its full height while it presses on a wall', async () => {
    const sim = await arena(build, [FLOOR, { size: [10, 9, 1], at: [0, 4.5, 0.8] }]);
    const hero = sim.spawn({ controller: { jumpHeight: 1.5 } });
    hero.control.move.set(0, 0, 1);
    hero.control.jump = true;
    expect(Math.max(...trace(sim, hero, 1).map(({ position }) => position.y))).toBeCloseTo(1.5, 2);
  });

  it('lands on a thin floor from a great height', async () => {
    const sim = await arena(build, [{ size: [10, 0.01, 10], at: [0, -0.005, 0] }]);
    const hero = sim.spawn({ position: vector(0, 300, 0) });
    run(sim, 5);
    expect(hero.transform.position.y).toBeCloseTo(0, 5);
  });

  const TRAPS: [string, Block[], Triple][] = [
    ['0.2 m into a wall', [{ size: [10, 3, 1], at: [0, 1.5, 0.6] }], [0, 0, 0]],
    ['in the middle of a thin wall', [{ size: [10, 3, 0.05], at: [0, 1.5, 0] }], [0, 0, 0]],
    ['to the waist in the floor', [], [0, -0.9, 0]],
    ['to the neck in the floor', [], [0, -1.6, 0]],
    ['in the middle of a great block', [{ size: [6, 6, 6], at: [0, 3, 0] }], [0, 0, 0]],
    ['deep in a tilted block', [{ size: [5, 5, 5], at: [0, 1, 0], turn: [0.4, 0.5, 0.3] }], [0.2, 0.5, 0]],
    [
      'in a slot that is too narrow',
      [-1, 1].map((side) => ({ size: [1, 3, 2], at: [side * 0.7, 1.5, 0] })),
      [0, 0, 0],
    ],
    ['under a table that is too low', [{ size: [3, 0.1, 3], at: [0, 1.7, 0] }], [0, 0, 0]],
  ];

  describe.each(['spawned', 'teleported'])('gets out when %s', (how) => {
    it.each(TRAPS)('%s', async (_, blocks, at) => {
      const sim = await arena(build, [FLOOR, ...blocks]);
      const hero = sim.spawn({ position: how === 'spawned' ? vector(...at) : vector(20, 0, 0) });
      if (how === 'teleported') {
        sim.step();
        hero.controller.teleport(vector(...at));
      }
      sim.step();
      const { position } = hero.transform;
      expect(depthGauge([FLOOR, ...blocks])(position)).toBeLessThan(0.001);
      expect(position.distanceTo(vector(...at))).toBeLessThan(4.5);
      run(sim, 1.5);
      expect(hero.controller.grounded).toBe(true);
      expect(position.y).toBeGreaterThan(-0.001);
    });
  });

  it('gets out of a wall that is built through it', async () => {
    const wall: Block = { size: [10, 3, 0.2], at: [0, 1.5, 0.05] };
    const sim = await arena(build, [FLOOR]);
    const hero = sim.spawn();
    sim.step();
    addBlocks(sim, build, [wall]);
    sim.step();
    expect(depthGauge([FLOOR, wall])(hero.transform.position)).toBeLessThan(0.001);
    expect(hero.transform.position.length()).toBeLessThan(0.6);
  });

  it('stands on ground that was added after it, before any system runs, with no landing', async () => {
    const sim = await simulate();
    const hero = sim.spawn();
    addBlocks(sim, build, [FLOOR]);
    const landings = record(sim, 'landed');
    const seen = [];
    sim.addSystem('control', () => seen.push(hero.controller.grounded));
    sim.step();
    expect(seen).toEqual([true]);
    expect(landings).toEqual([]);
  });
});
