import { loadCharacter, naturalMotion } from 'surefoot';
import { loadMannequin } from 'surefoot/mannequin';
import { moveTo } from 'surefoot/traversal';
import { describe, expect, it } from 'vitest';
import { addMover, arena, FLOOR, heading, run, vector, type Block } from '../support/arena.js';
import { corpusPath, hasCorpus, QUATERNIUS } from '../support/corpus.js';
import { sharedMannequin } from '../support/stage.js';
import { finish, levelDistance, measureWalk } from '../support/walks.js';

const character = await sharedMannequin();
const FEELS = [undefined, 'arcade', 'responsive', 'natural', 'heavy'] as const;

function expectOnMark(walk: ReturnType<typeof measureWalk>) {
  expect(walk.outcome).toBe('arrived');
  expect(walk.miss).toBeLessThan(0.05);
  expect(walk.degrees).toBeLessThan(1);
  expect(walk.overshoot).toBeLessThan(0.02);
}

/** Near and far, ahead, beside and behind, at a walk and flat out. */
async function expectEveryWalk(spawn: object, feel?: (typeof FEELS)[number], tickRate = 60) {
  const sim = await arena('boxes', [FLOOR], { tickRate });
  const hero = sim.spawn(spawn);
  if (feel) naturalMotion(sim, hero, { feel });
  const { turnRadius } = hero.controller.settings;
  let count = 0;
  for (const speed of [undefined, Infinity]) {
    for (const [distance, angle] of [0.1, 0.5, 5].flatMap((far) =>
      [0, 100, 180].map((turn) => [far, turn]),
    )) {
      hero.controller.teleport(vector(), { x: 0, y: 0, z: 0, w: 1 });
      const facing = count++ % 4 ? heading(77 * count) : undefined;
      const walk = measureWalk(sim, hero, heading(angle).multiplyScalar(distance), { speed, facing });
      expectOnMark(walk);
      // No more than half its circle, so it has not orbited.
      expect(walk.detour).toBeLessThan(0.25 + Math.PI * turnRadius);
      if (turnRadius === 0) expect(walk.creeping).toBeLessThan(1);
    }
  }
}

it.each(FEELS)('stops the mannequin on its mark with the feel %s', (feel) =>
  expectEveryWalk({ character }, feel),
);
it.each([20, 144])('does so at %i ticks a second', async (rate) => {
  await expectEveryWalk({ character }, undefined, rate);
  await expectEveryWalk({ character }, 'heavy', rate);
});
it('does so with no root motion, on ice and for a giant', async () => {
  await expectEveryWalk({ character, rootMotion: false });
  await expectEveryWalk({ controller: { groundedMovementSharpness: 3 } });
  const giant = await loadMannequin({ height: 9 });
  for (const feel of [undefined, 'natural'] as const) await expectEveryWalk({ character: giant }, feel);
});

describe.skipIf(!hasCorpus)('corpus characters', () => {
  const FILES = [
    QUATERNIUS,
    'kaykit-knight.glb',
    'pab-locomotions.fbx',
    'm2m-horse.glb',
    'quaternius-wolf.glb',
  ];
  it.each(FILES)('stops %s on its mark', async (file) => {
    const asset = await loadCharacter(corpusPath(file), { onWarning() {} });
    for (const feel of [undefined, 'natural'] as const)
      await expectEveryWalk({ character: asset, longBody: !asset.humanoid }, feel);
  });
});

describe.each([undefined, 'natural', 'heavy'] as const)('with the feel %s', (feel) => {
  async function setUp(blocks: Block[], position = vector()) {
    const sim = await arena('mesh', [FLOOR, ...blocks]);
    const hero = sim.spawn({ character, position });
    if (feel) naturalMotion(sim, hero, { feel });
    return { sim, hero };
  }

  it('stops on stairs and on a slope, going up and going down', async () => {
    const stairs = Array.from({ length: 12 }, (_, step): Block => ({
      size: [3, 0.18 * (step + 1), 0.3],
      at: [0, 0.09 * (step + 1), 1 + 0.3 * step],
    }));
    const { sim, hero } = await setUp([
      ...stairs,
      { size: [3, 0.01, 12], at: [0, 0, -2], turn: [0.6, 0, 0] },
    ]);
    const onSlope = (z: number) => vector(0.5, (-2 - z) * Math.tan(0.6), z);
    const marks = [vector(0, 1.8, 3.7), vector(0.5, 0.72, 1.78), vector(0, 0, 0), onSlope(-6), onSlope(-3)];
    for (const speed of [undefined, Infinity])
      for (const mark of marks) expectOnMark(measureWalk(sim, hero, mark, { speed, facing: heading(90) }));
  });

  it('runs round the corners of a narrow bridge without falling off', async () => {
    const spans: Block[] = [
      { size: [1, 3, 9], at: [0, 1.5, 4] },
      { size: [7, 3, 1], at: [3, 1.5, 8] },
      { size: [1, 3, 9], at: [6, 1.5, 4] },
    ];
    const { sim, hero } = await setUp(spans, vector(0, 3, 0));
    const move = moveTo(sim, hero, [vector(0, 3, 8), vector(6, 3, 8), vector(6, 3, 0)], { speed: Infinity });
    expect(finish(sim, move, 15, () => expect(hero.transform.position.y).toBeGreaterThan(2.9))).toBeLessThan(
      9,
    );
    expect(move.outcome).toBe('arrived');
  });

  it('steps from the shore to a mark on a passing raft', async () => {
    const { sim, hero } = await setUp([]);
    const { body } = addMover(sim, 'boxes', [12, 0.2, 4], (time) => ({ at: [0.7 * time, 0.1, 3] }));
    run(sim, 0.5);
    const onRaft = () => vector(1, 0.1, 0).add(body.translation());
    const move = moveTo(sim, hero, onRaft());
    finish(sim, move);
    expect(move.outcome).toBe('arrived');
    expect(levelDistance(hero.transform.position, onRaft())).toBeLessThan(0.05);
  });

  it('goes on after a drop and after being knocked down', async () => {
    const { sim, hero } = await setUp([{ size: [2, 3, 2], at: [0, 1.5, 0] }], vector(0, 3, 0));
    const move = moveTo(sim, hero, vector(0, 0, 8));
    run(sim, 2.5);
    const ragdoll = sim.ragdoll(hero);
    run(sim, 5);
    expect(move.outcome).toBeUndefined();
    ragdoll.getUp();
    finish(sim, move);
    expect(move.outcome).toBe('arrived');
    expect(levelDistance(hero.transform.position, vector(0, 0, 8))).toBeLessThan(0.05);
  });
});
