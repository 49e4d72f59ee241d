import { ColliderDesc, RigidBodyDesc } from '@dimforge/rapier3d-compat';
import { loadCharacter, mantle } from 'surefoot';
import { describe, expect, it } from 'vitest';
import { arena, FLOOR, heading, run, simulate, trace, vector } from '../support/arena.js';
import { MANNEQUIN_PATH } from '../support/stage.js';

describe.each([0.2, 12])('a character %f m tall', (height) => {
  let loaded;
  async function before(share: number) {
    const block = {
      size: [9 * height, share * height, 20 * height],
      at: [0, (share * height) / 2, 10.3 * height],
    };
    const sim = await arena('boxes', share > 0 ? [FLOOR, block] : [FLOOR]);
    const character = await (loaded ??= loadCharacter(MANNEQUIN_PATH, { height, onWarning() {} }));
    const hero = sim.spawn({ character });
    run(sim, 0.1);
    return { sim, hero };
  }

  it.each([
    [0.1, 0.1],
    [0.5, 0],
  ])('that walks at a ledge of %f of its height ends at %f', async (share, expected) => {
    const { sim, hero } = await before(share);
    hero.control.move.z = 0.4;
    run(sim, 2);
    expect(hero.transform.position.y / height).toBeCloseTo(expected, 2);
  });

  it('jumps to between a third of its height and twice it', async () => {
    const { sim, hero } = await before(0);
    hero.control.jump = true;
    const peak = Math.max(...trace(sim, hero, 2).map(({ position }) => position.y / height));
    expect(peak).toBeGreaterThan(1 / 3);
    expect(peak).toBeLessThan(2);
  });

  it('mantles a ledge at its chest', async () => {
    const { sim, hero } = await before(0.7);
    const climb = mantle(sim, hero);
    run(sim, 4);
    expect(climb?.outcome).toBe('arrived');
    expect(hero.transform.position.y / height).toBeCloseTo(0.7, 2);
  });
});

it.each([
  [0.1, 3, 0],
  [0.05, 2, 20],
  [0.25, 1, -15],
])('stairs of %f m voxels, %i to a tread, climb at %i° as cuboids do', async (size, tread, angle) => {
  const [rows, half] = [Math.round(3 / size), Math.round(1.5 / size)];
  const topOf = (row: number) => Math.floor(row / tread) + 1;
  const cuboids = Array.from({ length: rows }, (_, row) => ({
    size: [3, topOf(row) * size, size],
    at: [0, (topOf(row) * size) / 2, (row + 0.5) * size],
  }));
  const cells: number[] = [];
  for (let row = 0; row < rows; row++)
    for (let x = -half; x < half; x++) for (let y = 0; y < topOf(row); y++) cells.push(x, y, row);
  const sims = [await arena('boxes', [FLOOR, ...cuboids]), await arena('boxes', [FLOOR])];
  sims[1].physics.createCollider(ColliderDesc.voxels(new Int32Array(cells), vector(size, size, size)));
  const [expected, got] = sims.map((sim) => {
    const hero = sim.spawn({ position: vector(0, 0, -0.5), controller: { groundMaxSpeed: 2.5 } });
    hero.control.move.copy(heading(angle));
    return trace(sim, hero, 1).at(-1)!.position;
  });
  expect(expected.y).toBeGreaterThan(0.4);
  expect(got.distanceTo(expected)).toBeLessThan(0.05);
});

it('a NaN in a heightfield is only a hole', async () => {
  const sim = await simulate();
  const heights = new Float32Array(81).fill(0.5);
  heights[40] = NaN;
  sim.physics.createCollider(ColliderDesc.heightfield(8, 8, heights, vector(24, 2, 24)));
  const [beside, over] = [vector(5, 2, 4), vector(0.3, 2, 0.2)].map((position) => sim.spawn({ position }));
  run(sim, 1.5);
  expect(beside.transform.position.y).toBeCloseTo(1, 3);
  expect(over.transform.position.y).toBeLessThan(-3);
});

it.each([40, 150, 400])('a ball with CCD at %i m/s does not pass through a character', async (speed) => {
  const sim = await arena('boxes', [FLOOR]);
  const balls = Array.from({ length: 8 }, (_, lane) => {
    sim.spawn({ position: vector(10 * lane, 0, 0) });
    const start = RigidBodyDesc.dynamic().setTranslation(10 * lane, 1.2, -8 - (lane * speed) / 480);
    const ball = sim.physics.createRigidBody(start.setLinvel(0, 0, speed).setCcdEnabled(true));
    sim.physics.createCollider(ColliderDesc.ball(0.04), ball);
    return ball;
  });
  run(sim, 0.35);
  expect(Math.max(...balls.map((ball) => ball.translation().z))).toBeLessThan(0);
});
