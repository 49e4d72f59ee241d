import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import {
  addBlocks,
  arena,
  BUILDS,
  drive,
  DRIVES,
  FLOOR,
  record,
  run,
  trace,
  vector,
  type Block,
} from '../support/arena.js';
import { addDoubleJump } from './recipes/double-jump.js';
import { addIce } from './recipes/ice.js';
import { addJumpPad } from './recipes/jump-pad.js';
import { addLadder } from './recipes/ladder.js';
import { addSwimming } from './recipes/swimming.js';

const highest = (ticks) => Math.max(...ticks.map(({ position }) => position.y));

function addSensor(sim, build, block: Block) {
  const [sensor] = addBlocks(sim, build, [block]);
  sensor.setSensor(true);
  return sensor;
}

it('has the very same recipes in the docs', () => {
  const read = (path: string) => readFileSync(new URL(path, import.meta.url), 'utf8').replaceAll('\r', '');
  const printed = [...read('../../docs/controller.md').matchAll(/```ts\n([^]*?)```/g)]
    .map(([, code]) => code)
    .filter((code) => code.includes('export function'));
  // The others are users' programs from a released manual, which must go on working.
  const tested = ['ice', 'jump-pad'].map((name) => read(`recipes/${name}.ts`));
  expect(printed.sort()).toEqual(tested.sort());
});

describe.each(BUILDS)('recipes on %s', (build) => {
  it('double jump: jumps once more in the air, and not twice', async () => {
    const sim = await arena(build, [FLOOR]);
    const hero = sim.spawn({ controller: { jumpHeight: 1, jumpBufferTime: 0 } });
    addDoubleJump(sim, hero);
    const jumps = record(sim, 'jumped');
    for (let round = 1; round <= 2; round++) {
      const ticks = [0.25, 0.25, 1].flatMap((seconds) => {
        hero.control.jump = true;
        return trace(sim, hero, seconds);
      });
      expect(highest(ticks)).toBeCloseTo(2, 1);
      expect(jumps).toHaveLength(2 * round);
    }
  });

  it.each(DRIVES)('jump pad: throws a walker up, by %s', async (by) => {
    const sim = await arena(build, [FLOOR]);
    addJumpPad(sim, addSensor(sim, build, { size: [1, 0.2, 1], at: [0, 0.1, 2] }), 18);
    const hero = sim.spawn();
    hero.control.jumpHeld = false;
    drive(sim, hero, by, vector(0, 0, 3));
    expect(highest(trace(sim, hero, 2))).toBeCloseTo(18 ** 2 / 60, 2);
    expect(hero.transform.position.z).toBeCloseTo(6, 2);
  });

  it.each(DRIVES)('ice: slides on after the stick is let go, by %s', async (by) => {
    const sim = await arena(build, [{ size: [10, 1, 10], at: [0, -0.5, -3] }]);
    const [ice] = addBlocks(sim, build, [{ size: [10, 1, 40], at: [0, -0.5, 22] }]);
    const hero = sim.spawn();
    const velocity = drive(sim, hero, by, vector(0, 0, 4));
    addIce(sim, hero, ice);
    run(sim, 1);
    velocity.z = 0;
    run(sim, 6);
    // A sharpness of 1 leaves one second's worth of travel.
    expect(hero.transform.position.z).toBeCloseTo(4 + 4, 1);
  });

  it('ladder: climbs, hangs, comes down, jumps off and gets over the top', async () => {
    const sim = await arena(build, [FLOOR, { size: [10, 5, 10], at: [0, 2.5, 7] }]);
    const hero = sim.spawn({ controller: { groundMaxSpeed: 3, airMaxSpeed: 3 } });
    const { position } = hero.transform;
    addLadder(sim, hero, addSensor(sim, build, { size: [1, 5, 0.2], at: [0, 2.5, 1.9] }), vector(0, 0, 1));
    const hold = (z: number, seconds: number) => {
      hero.control.move.z = z;
      run(sim, seconds);
    };
    hold(1, 1.5);
    const height = position.y;
    expect(height).toBeGreaterThan(2);
    hold(0, 1);
    expect(position.y).toBeCloseTo(height, 6);
    hold(-1, 1.5);
    expect(position.y).toBeCloseTo(0, 6);
    expect(position.z).toBeLessThan(1);
    hold(1, 1.5);
    hero.control.jump = true;
    hold(0, 1);
    expect(position.z).toBeLessThan(0);
    hold(1, 5);
    expect(position.y).toBeCloseTo(5, 5);
    expect([hero.controller.grounded, hero.controller.mode]).toEqual([true, null]);
  });

  it('swimming: floats, dives, swims across and leaps out', async () => {
    const banks = [-1, 1].map((side): Block => ({ size: [20, 5, 20], at: [0, 2.5, side * 15] }));
    const sim = await arena(build, [FLOOR, ...banks]);
    const hero = sim.spawn({ position: vector(0, 6, 0), controller: { groundMaxSpeed: 3, airMaxSpeed: 3 } });
    const { position } = hero.transform;
    addSwimming(sim, hero, addSensor(sim, build, { size: [20, 4.9, 10], at: [0, 2.45, 0] }), 4.9);
    run(sim, 4);
    expect(position.y).toBeCloseTo(4.9 - 1.35, 2);
    hero.control.crouch = true;
    run(sim, 3);
    expect(position.y).toBeCloseTo(0, 4);
    hero.control.crouch = false;
    hero.control.move.z = 1;
    run(sim, 4);
    expect(position.distanceTo(vector(0, 3.55, 4.7))).toBeLessThan(0.02);
    hero.control.jump = true;
    run(sim, 1.5);
    expect(position.y).toBeCloseTo(5, 5);
    expect(hero.controller.mode).toBe(null);
  });
});
