import { addWater } from 'surefoot/traversal';
import { Mesh, PlaneGeometry } from 'three';
import { describe, expect, it } from 'vitest';
import { record, run, vector } from '../support/arena.js';
import { drawn, FLOOR, meshOf, onCourse } from '../support/course.js';

const BOTTOM = [-30, 30, -6, -5, -30, 30];
/** Open water whose surface is y = 0. */
const LAKE = { blocks: [BOTTOM], water: [-30, 30, -5, 0, -30, 30], start: [0, -1, 0] };
const pool = (bank: number) => ({ ...LAKE, blocks: [BOTTOM, [-30, 30, -5, bank, 3, 30]] });

describe('swimming', () => {
  it('floats with the head out and the chest under, and treads water', async () => {
    const { sim, hero, moves } = await onCourse(LAKE);
    run(sim, 5);
    sim.present();
    expect(moves.mode).toBe('swim');
    expect(drawn(hero, 'head').y).toBeGreaterThan(0.05);
    expect(drawn(hero, 'chest').y).toBeLessThan(0);
    expect(Math.abs(hero.controller.velocity.y)).toBeLessThan(0.01);
    expect(hero.animator.playing.map(({ clip }) => clip.name)).toEqual(['SwimIdle']);
  });

  it.each([30, 60, 120])(
    'swims at its speed and drifts with a current, at %i ticks a second',
    async (tickRate) => {
      const { hold, at, water } = await onCourse(LAKE, { tickRate, options: { swim: { speed: 3 } } });
      water.current.set(1, 0, 0);
      hold(0, 1, 3);
      const from = at.clone();
      hold(0, 1, 1);
      expect(
        at
          .clone()
          .sub(from)
          .distanceTo(vector(1, 0, 3)),
      ).toBeLessThan(0.02);
    },
  );

  it('dives along its way, head first, and comes up by itself', async () => {
    const { sim, hero, hold, at, until } = await onCourse(LAKE);
    run(sim, 2);
    const [under, up] = [record(sim, 'submerged'), record(sim, 'surfaced')];
    hero.control.crouch = true;
    hold(0, 1, 1.9);
    sim.present();
    const body = drawn(hero, 'head').sub(drawn(hero, 'hips'));
    // The level stroke holds its head 10° to 35° above its hips.
    const pitch = Math.atan2(body.y, body.z) - Math.atan2(-1.6, 2);
    expect(pitch).toBeGreaterThan(0.15);
    expect(pitch).toBeLessThan(0.65);
    expect(at.y).toBeLessThan(-3.5);
    hero.control.crouch = false;
    until(() => up.length > 0);
    expect([under.length, up.length]).toEqual([1, 1]);
  });

  it('takes a fall of 10 m with one splash, and does not reach the bottom', async () => {
    const { sim, at } = await onCourse({ ...LAKE, start: [0, 10, 0] });
    const [splashes, landings] = [record(sim, 'enteredWater'), record(sim, 'landed')];
    run(sim, 7);
    expect(splashes.length).toBe(1);
    expect(splashes[0].speed).toBeCloseTo(Math.sqrt(2 * 30 * 10), -0.2);
    expect(landings).toEqual([]);
    expect(at.y).toBeGreaterThan(-1.5);
  });

  it.each([
    ['a beach', [[-5, 5, -3.55, -2.55, 0, 20, 0.25]]],
    [
      'stairs',
      Array.from({ length: 14 }, (_, step) => [-5, 5, -5, -0.2 * step, 0.5 * step - 1, 0.5 * step + 1.5]),
    ],
  ])('wades down %s, swims and walks out again, and never flickers', async (_, blocks) => {
    const { sim, hero, moves, modes, at, until } = await onCourse({
      ...LAKE,
      blocks: [BOTTOM, ...blocks],
      start: [0, 0, 0.8],
    });
    const depths = {};
    for (const type of ['traversalStart', 'traversalEnd']) sim.on(type, () => (depths[type] = -at.y));
    hero.control.move.set(0, 0, 0.3);
    until(() => at.z > 9, 30);
    hero.control.move.set(0, 0, -0.3);
    until(() => at.z < 1, 30);
    expect(modes).toEqual(['swim']);
    expect(moves.mode).toBe(null);
    expect(depths.traversalStart).toBeGreaterThan(depths.traversalEnd + 0.1);
  });

  it('wades more slowly the deeper it is, by its gait and with its settings as they were', async () => {
    const speeds = [];
    for (const depth of [-1, 0.5, 1.1]) {
      const { hero, hold, at } = await onCourse({ blocks: [FLOOR], water: [-30, 30, -2, depth, -30, 30] });
      hold(0, 1, 1);
      const from = at.z;
      hold(0, 1, 1);
      speeds.push(at.z - from);
      expect(hero.controller.settings.groundMaxSpeed).toBeCloseTo(5);
    }
    expect(speeds[0]).toBeCloseTo(5, 1);
    expect(speeds[1]).toBeLessThan(4);
    expect(speeds[2]).toBeCloseTo(0.4 * 5, 0);
  });

  it.each([-0.7, 0, 0.2, 0.7])('climbs out onto a bank at %d m', async (bank) => {
    for (const character of [undefined, null]) {
      const { hero, modes, at, until } = await onCourse(pool(bank), { character });
      hero.control.move.set(0, 0, 1);
      until(() => at.z > 4);
      expect(at.y).toBeCloseTo(bank, 1);
      expect(modes.at(-1)).toBe('mantle');
    }
  });

  it('stays in the water at a bank that is out of reach', async () => {
    const { hold, moves } = await onCourse(pool(1.5));
    hold(0, 1, 4);
    expect(moves.mode).toBe('swim');
  });

  it('takes a flat plane as the surface, which may rise, and falls when it is drained', async () => {
    const { sim, moves, at } = await onCourse({ blocks: [BOTTOM], start: [0, -5, 0] });
    const plane = new Mesh(new PlaneGeometry(9, 9)).rotateX(-Math.PI / 2);
    const water = addWater(sim, plane);
    run(sim, 7);
    const floating = at.y;
    run(sim, 2, () => (plane.position.y += 0.5 * sim.dt));
    run(sim, 3);
    expect(floating).toBeGreaterThan(-1.6);
    expect(at.y).toBeCloseTo(floating + 1, 1);
    water.remove();
    run(sim, 1);
    expect([moves.mode, moves.depth]).toEqual([null, 0]);
    expect(at.y).toBeCloseTo(-5);
  });

  it('sinks slowly when it is knocked down, gets up on the bottom and comes up', async () => {
    const { sim, hero, at, moves, until } = await onCourse(LAKE);
    const ragdoll = sim.ragdoll(hero);
    sim.on('cameToRest', () => ragdoll.getUp());
    // A free fall of 3 m takes 0.8 s.
    expect(until(() => at.y < -4.5)).toBeGreaterThan(1.3);
    until(() => at.y > -1.6, 15);
    expect(moves.mode).toBe('swim');
  });

  it('is dry under a tank, and beside one that is turned', async () => {
    const { sim, moves } = await onCourse({ blocks: [FLOOR], water: [-2, 2, 3, 6, -2, 2] });
    addWater(sim, meshOf([1.2, 2.2, -1, 3, -2.5, 5.5]).rotateY(-Math.PI / 4));
    run(sim, 0.2);
    expect(moves.depth).toBe(0);
  });
});
