import { describe, expect, it } from 'vitest';
import { heading, radians, record, run, trace } from '../support/arena.js';
import { FLOOR, onCourse } from '../support/course.js';

const OPEN = { blocks: [FLOOR] };
/** A jump of 10 m/s under a gravity of 30 m/s². */
const JUMP_HEIGHT = 100 / 60;
const highest = (ticks) => Math.max(...ticks.map(({ position }) => position.y));

describe('a wall run', () => {
  const wallOn = (side: number) => (side > 0 ? [0.45, 1, 0, 9, 0, 30] : [-1, -0.45, 0, 9, 0, 30]);
  async function running(side: number, degrees = 0, blocks = [], setUp = {}) {
    const game = await onCourse({ blocks: [FLOOR, wallOn(side), ...blocks] }, setUp);
    game.hold(0, 1, 0.6);
    game.hero.control.jump = true;
    game.hero.control.move.copy(heading(side * degrees));
    game.until(() => game.moves.mode === 'wallRun', 0.5);
    return game;
  }

  it.each([
    [1, 0],
    [-1, 0],
    [1, 35],
  ])('keeps a run off the ground for its time, on side %i with the stick %i° in', async (side, degrees) => {
    const { sim, hero, at, moves, modes, until } = await running(side, degrees);
    const from = at.clone();
    run(sim, 0.5);
    expect(hero.animator.playing.map(({ clip }) => clip.name)).toEqual(['Run']);
    expect(until(() => moves.mode === null)).toBeCloseTo(0.9, 1);
    expect(at.z - from.z).toBeCloseTo(1.4 * 5, 0);
    expect(Math.abs(at.y - from.y)).toBeLessThan(0.2);
    until(() => hero.controller.grounded);
    expect(modes).toEqual(['wallRun']);
  });

  it.each([
    ['the stick is let go', [], ({ control }) => control.move.set(0, 0, 0)],
    ['something is in the way', [[-3, 3, 0, 9, 6, 7]], () => {}],
  ])('ends when %s', async (_, blocks, change) => {
    const { hero, moves, until } = await running(1, 0, blocks);
    change(hero);
    expect(until(() => moves.mode === null)).toBeLessThan(0.7);
  });

  it('leaps to a wall opposite, and runs on along that', async () => {
    const { sim, hero, at, modes, until } = await running(1, 0, [[-2.5, -1.8, 0, 9, 0, 30]]);
    run(sim, 0.5);
    hero.control.jump = true;
    until(() => modes.length === 3, 1);
    expect(modes).toEqual(['wallRun', 'wallJump', 'wallRun']);
    expect(at.y).toBeGreaterThan(2.5);
  });

  it('is not begun by a walk, or head on', async () => {
    for (const [x, z] of [
      [0, 0.25],
      [1, 0],
    ]) {
      const { hero, hold, modes } = await onCourse({ blocks: [FLOOR, wallOn(1)], start: [0, 0, 3] });
      hold(x, z, 0.6);
      hero.control.jump = true;
      hold(x, z, 1);
      expect(modes).toEqual([]);
    }
  });
});

describe('a wall jump', () => {
  async function kickAbout(blocks) {
    const game = await onCourse({ blocks }, { options: { airJump: false } });
    const { sim, hero } = game;
    sim.addSystem('control', () => {
      hero.control.move.set(0, 0, blocks.length > 2 && game.modes.length % 2 ? -1 : 1);
      hero.control.jump = hero.controller.velocity.y <= 0;
    });
    return highest(trace(sim, hero, 3));
  }

  it('goes up a shaft from wall to wall, and not up one wall', async () => {
    const [ahead, behind] = [
      [-3, 3, 0, 40, 0.8, 2],
      [-3, 3, 0, 40, -2, -0.8],
    ];
    expect(await kickAbout([FLOOR, ahead, behind])).toBeGreaterThan(5 * JUMP_HEIGHT);
    expect(await kickAbout([FLOOR, ahead])).toBeCloseTo(2 * JUMP_HEIGHT, 1);
  });
});

describe('an air jump', () => {
  it.each([
    [false, 1],
    [true, 2],
    [{ count: 3 }, 4],
  ])('as %j makes %i jumps in all, each time', async (airJump, jumps) => {
    const { sim, hero, until } = await onCourse(OPEN, { options: { airJump } });
    const events = record(sim, 'airJumped');
    const stop = sim.addSystem('control', () => (hero.control.jump = hero.controller.velocity.y <= 0));
    expect(highest(trace(sim, hero, 5))).toBeCloseTo(jumps * JUMP_HEIGHT, 1);
    expect(events.length).toBeGreaterThanOrEqual(2 * (jumps - 1));
    stop();
    until(() => hero.controller.grounded);
    run(sim, 0.2);
    expect(hero.animator.playing.map(({ clip }) => clip.name)).not.toContain('JumpFlip');
  });

  it('leaves a press just before a landing to the buffer', async () => {
    const { sim, hero, at, until } = await onCourse({ ...OPEN, start: [0, 3, 0] });
    const [inAir, all] = [record(sim, 'airJumped'), record(sim, 'jumped')];
    until(() => at.y < 0.6);
    hero.control.jump = true;
    run(sim, 0.2);
    expect([inAir.length, all.length]).toEqual([0, 1]);
  });
});

describe('a dash', () => {
  it.each([24, 60, 144])('goes its distance along the stick at %i ticks a second', async (tickRate) => {
    const { sim, hero, at, moves, until } = await onCourse(OPEN, {
      tickRate,
      controller: { groundMaxSpeed: 0 },
    });
    hero.control.move.copy(heading(70));
    hero.control.dash = true;
    sim.step();
    until(() => moves.mode === null);
    expect(at.distanceTo(heading(70).multiplyScalar(4))).toBeLessThan(0.02);
    expect(hero.control.dash).toBe(false);
  });

  it('stops at a wall, and waits for its cooldown', async () => {
    const { sim, hero, at, modes } = await onCourse({ blocks: [FLOOR, [-3, 3, 0, 9, 2, 2.1]] });
    sim.addSystem('control', () => (hero.control.dash = true));
    run(sim, 2);
    expect(at.z).toBeCloseTo(1.7, 1);
    expect(modes.length).toBe(Math.ceil(2 / (0.3 + 0.4)));
  });

  it('is level in the air, and comes once there', async () => {
    const { sim, hero, modes } = await onCourse({ ...OPEN, start: [0, 60, 0] });
    sim.addSystem('control', () => (hero.control.dash = true));
    const ticks = trace(sim, hero, 1.5);
    expect(ticks.slice(0, 18).every(({ moved }) => Math.abs(moved.y) < 1e-9)).toBe(true);
    expect(modes).toEqual(['dash']);
  });
});

describe('a slide', () => {
  const slope = (degrees: number) => ({
    blocks: [FLOOR, [-9, 9, 9, 10, -20, 20, radians(degrees)]],
    start: [0, 11.8, 0],
  });

  it.each([50, 60, 72])(
    'goes down %i° with its own clip, under its top speed, and ends standing',
    async (degrees) => {
      const { sim, hero, moves, modes, until } = await onCourse(slope(degrees), {
        options: { slide: { maxSpeed: 7 } },
      });
      until(() => moves.mode === 'slide', 1);
      run(sim, 0.8);
      expect(hero.animator.playing.map(({ clip }) => clip.name)).toEqual(['Slide']);
      expect(hero.controller.velocity.length()).toBeCloseTo(7, -0.3);
      until(() => hero.controller.grounded);
      run(sim, 0.1);
      expect([moves.mode, modes]).toEqual([null, ['slide']]);
    },
  );

  it('is steered across the slope, and does not begin on ground that can be walked', async () => {
    const steep = await onCourse(slope(55));
    steep.until(() => steep.moves.mode === 'slide', 1);
    steep.hold(1, 0, 1);
    expect(steep.at.x).toBeGreaterThan(1.5);
    const gentle = await onCourse(slope(40));
    gentle.hold(0, 1, 2);
    expect(gentle.modes).toEqual([]);
  });

  it('cannot be climbed by jumping', async () => {
    const { sim, hero } = await onCourse({ ...slope(55), start: [0, 0, 9] }, { options: { airJump: false } });
    hero.control.move.set(0, 0, -1);
    sim.addSystem('control', () => (hero.control.jump = true));
    expect(highest(trace(sim, hero, 6))).toBeLessThan(2.5 * JUMP_HEIGHT);
  });
});
