import { describe, expect, it } from 'vitest';
import { arena, BUILDS, FLOOR, heading, radians, run, trace, vector } from '../support/arena.js';

const HORSE = { radius: 0.35, height: 2, front: 1.5, back: 1.1, turnRadius: 2, groundMaxSpeed: 6 };
const endsOf = ({ transform: { position, rotation } }) =>
  [HORSE.front - HORSE.radius, HORSE.radius - HORSE.back].map((z) =>
    vector(0, 0, z).applyQuaternion(rotation).add(position),
  );

describe.each(BUILDS)('among %s, a long body', (build) => {
  it.each([0, 35, 70])(
    'keeps out of a thin wall that it runs at from %i°, and as it turns away',
    async (degrees) => {
      const sim = await arena(build, [FLOOR, { size: [200, 4, 0.05], at: [0, 2, 4.025] }]);
      const horse = sim.spawn({ controller: HORSE });
      let farthest = 0;
      const watch = () => (farthest = Math.max(farthest, ...endsOf(horse).map(({ z }) => z + HORSE.radius)));
      horse.control.move.copy(heading(degrees));
      run(sim, 2.5, watch);
      expect(farthest).toBeCloseTo(4, 1);
      horse.control.move.copy(heading(170));
      run(sim, 5, watch);
      expect(farthest).toBeLessThan(4.01);
      expect(horse.transform.position.z).toBeLessThan(0);
    },
  );

  it.each([
    ['a fence', { size: [9, 0.7, 0.1], at: [0, 0.35, 4.05] }],
    ['a beam', { size: [9, 0.6, 0.1], at: [0, 1.95, 4.05] }],
  ])('stops with its nose at %s', async (_, obstacle) => {
    const sim = await arena(build, [FLOOR, obstacle]);
    const horse = sim.spawn({ controller: HORSE });
    horse.control.move.z = 1;
    run(sim, 2);
    expect(horse.transform.position.z + HORSE.front).toBeCloseTo(4, 1);
  });

  it('cannot turn round in a passage that is narrower than it is long', async () => {
    const sim = await arena(build, [FLOOR, ...[-1, 1].map((x) => ({ size: [0.4, 4, 80], at: [x, 2, 0] }))]);
    const horse = sim.spawn({ controller: HORSE });
    horse.control.face = heading(160);
    run(sim, 4, () =>
      expect(Math.max(...endsOf(horse).map(({ x }) => Math.abs(x)))).toBeLessThan(0.8 - HORSE.radius + 0.01),
    );
  });

  it('climbs stairs and a ramp at its full speed', async () => {
    const stairs = Array.from({ length: 12 }, (_, step) => ({
      size: [3, 0.2 * (step + 1), 9],
      at: [0, 0.1 * (step + 1), 6.5 + 0.28 * step],
    }));
    const sim = await arena(build, [
      FLOOR,
      ...stairs,
      { size: [3, 0.2, 30], at: [9, 0, 2], turn: [-radians(35), 0, 0] },
    ]);
    const settings = { ...HORSE, height: 0.8, radius: 0.38, groundMaxSpeed: 2 };
    const [onStairs, onRamp] = [0, 9].map((x) => sim.spawn({ position: vector(x), controller: settings }));
    onStairs.control.move.z = onRamp.control.move.z = 1;
    run(sim, 3.2);
    expect(onStairs.transform.position.y).toBeCloseTo(2.4, 2);
    expect(onRamp.transform.position.y).toBeGreaterThan(2.2);
  });
});

describe('a long body', () => {
  it('turns on its arc', async () => {
    const sim = await arena('boxes', [FLOOR]);
    const horse = sim.spawn({ controller: { ...HORSE, groundedMovementSharpness: Infinity } });
    horse.control.move.z = 0.5;
    run(sim, 0.5);
    horse.control.move.copy(heading(179).multiplyScalar(0.5));
    expect(Math.max(...trace(sim, horse, 3).map(({ position }) => position.x))).toBeCloseTo(
      2 * HORSE.turnRadius,
      0,
    );
  });

  it('blocks characters and rays along its length, until that is taken away', async () => {
    const sim = await arena('boxes', [FLOOR]);
    const horse = sim.spawn({ controller: HORSE });
    const walker = sim.spawn({ position: vector(-2, 0, 0.9), controller: { groundMaxSpeed: 2 } });
    walker.control.move.x = 1;
    run(sim, 1.5);
    const shoot = () => sim.raycast(vector(5, 1.2, -0.7), vector(-1, 0, 0))?.entity;
    expect(walker.transform.position.x).toBeCloseTo(-0.65, 2);
    expect(horse.transform.position.length()).toBeLessThan(0.01);
    expect(shoot()).toBe(horse);
    Object.assign(horse.controller.settings, { front: 0, back: 0 });
    run(sim, 1.5);
    expect([walker.transform.position.x > 1, shoot()]).toEqual([true, undefined]);
  });

  it('gets out of a wall that it is put in, and replays exactly', async () => {
    const sim = await arena('mesh', [FLOOR, { size: [20, 4, 3], at: [0, 2, 2.2] }]);
    const horse = sim.spawn({ controller: HORSE });
    run(sim, 1);
    expect(horse.transform.position.z).toBeCloseTo(0.7 - HORSE.front, 2);
    horse.control.move.copy(heading(60));
    const [whole, own] = [sim.snapshot(), sim.snapshotCharacter(horse)];
    const path = trace(sim, horse, 1);
    sim.restore(whole);
    expect(trace(sim, horse, 1)).toEqual(path);
    sim.restoreCharacter(horse, own);
    for (let tick = 0; tick < 60; tick++) sim.stepCharacter(horse);
    expect(horse.transform.position).toEqual(path.at(-1)!.position);
  });

  it('needs a model to be measured', async () => {
    const sim = await arena('boxes', [FLOOR]);
    expect(() => sim.spawn({ longBody: true })).toThrow(/"front" and "back"/);
  });
});
