import { describe, expect, it } from 'vitest';
import {
  arena,
  BUILDS,
  BUILDS_AND_DRIVES,
  drive,
  FLOOR,
  record,
  run,
  trace,
  vector,
} from '../support/arena.js';

const highest = (ticks) => Math.max(...ticks.map(({ position }) => position.y));

describe.each(BUILDS)('a jump from %s', (build) => {
  it.each([
    [30, 30],
    [60, 9.81],
    [144, 50],
  ])('reaches the height asked for at %d Hz under gravity %d', async (tickRate, gravity) => {
    const sim = await arena(build, [FLOOR], { tickRate });
    const hero = sim.spawn({ controller: { jumpHeight: 1.25 } });
    hero.controller.settings.gravity = { x: 0, y: -gravity, z: 0 };
    hero.control.jump = true;
    expect(highest(trace(sim, hero, 1.2))).toBeCloseTo(1.25, 2);
    hero.controller.settings.jumpSpeed = 4;
    hero.control.jump = true;
    expect(highest(trace(sim, hero, 1.2))).toBeCloseTo(16 / (2 * gravity), 2);
  });

  it('raises jumped, leftGround and landed, once each and in order', async () => {
    const sim = await arena(build, [FLOOR]);
    const hero = sim.spawn();
    const log = [];
    for (const type of ['jumped', 'leftGround', 'landed'] as const)
      sim.on(type, (event) => log.push([type, event['speed']]));
    sim.addSystem('animation', () => hero.controller.jumped && log.push('seen'));
    hero.control.jump = true;
    run(sim, 2);
    expect(log).toEqual([
      ['jumped', 10],
      ['leftGround', undefined],
      'seen',
      ['landed', expect.closeTo(10, 1)],
    ]);
    expect(hero.control.jump).toBe(false);
  });

  it('is lower the sooner it is let go', async () => {
    const sim = await arena(build, [FLOOR]);
    const hero = sim.spawn();
    for (const held of [0.05, 0.2, 0.5]) {
      hero.control.jump = hero.control.jumpHeld = true;
      const ticks = trace(sim, hero, held);
      hero.control.jumpHeld = false;
      ticks.push(...trace(sim, hero, 1));
      const time = Math.min(held, 1 / 3);
      expect(highest(ticks)).toBeCloseTo(10 * time - 15 * time ** 2 + ((10 - 30 * time) / 2) ** 2 / 60, 2);
    }
  });

  it.each([
    [0, 0, 1],
    [0.1, 5, 2],
    [0.1, 8, 1],
  ])(
    'with a buffer of %d s, asked for %d ticks before landing, jumps %d times',
    async (jumpBufferTime, early, count) => {
      const sim = await arena(build, [FLOOR]);
      const hero = sim.spawn({ controller: { jumpBufferTime, jumpSpeed: 9.9 } });
      const jumps = record(sim, 'jumped');
      hero.control.jump = true;
      // The flight ends during its 40th tick.
      run(sim, (39 - early) / 60);
      hero.control.jump = true;
      run(sim, 2);
      expect(jumps).toHaveLength(count);
    },
  );

  it('gives no second jump just after the first', async () => {
    const sim = await arena(build, [FLOOR]);
    const hero = sim.spawn({ controller: { coyoteTime: 0.5 } });
    const jumps = record(sim, 'jumped');
    hero.control.jump = true;
    run(sim, 0.4, () => (hero.control.jump = true));
    expect(jumps).toHaveLength(1);
  });
});

describe.each(BUILDS_AND_DRIVES)('a ledge of %s, by %s', (build, by) => {
  it.each([
    [0, 0, 0],
    [0.1, 5, 1],
    [0.1, 6, 0],
  ])('with a coyote time of %d s, %d ticks after it, gives %d jumps', async (coyoteTime, late, count) => {
    const sim = await arena(build, [{ size: [4, 1, 4], at: [0, -0.5, 0] }]);
    const hero = sim.spawn({ controller: { coyoteTime } });
    const jumps = record(sim, 'jumped');
    drive(sim, hero, by, vector(0, 0, 4));
    do sim.step();
    while (hero.controller.grounded);
    run(sim, late / 60);
    hero.control.jump = true;
    run(sim, 0.5);
    expect(jumps).toHaveLength(count);
    expect(hero.controller.velocity.z).toBeCloseTo(4, 1);
  });

  it('is jumped onto from hard against it', async () => {
    const sim = await arena(build, [FLOOR, { size: [10, 1, 10], at: [0, 0.5, 5.3] }]);
    const hero = sim.spawn();
    drive(sim, hero, by, vector(0, 0, 3));
    sim.addSystem('control', () => hero.controller.grounded || hero.control.move.set(0, 0, 1));
    hero.controller.settings.airMaxSpeed = 3;
    hero.control.jump = true;
    run(sim, 1);
    expect(hero.transform.position.y).toBeCloseTo(1, 5);
  });
});
