import { playPair } from 'surefoot/traversal';
import { describe, expect, it } from 'vitest';
import { addMover, record, run, vector } from '../../support/arena.js';
import { sharedMannequin } from '../../support/stage.js';
import { drawn, expectPrediction, expectReplay, yard } from '../../attachment/set-up.js';

const character = await sharedMannequin();
const SHAKE = ['Handshake', 'Handshake'] as const;

async function two({ blocks = [], tickRate = 60, y = 0, at = vector(1.2, y, -0.9) } = {}) {
  const sim = await yard(blocks, tickRate);
  return {
    sim,
    a: sim.spawn({ character, position: vector(0, y, 0) }),
    b: sim.spawn({ character, position: at }),
  };
}

const seenFrom = (from, other) =>
  other.transform.position
    .clone()
    .sub(from.transform.position)
    .applyQuaternion(from.transform.rotation.clone().invert());

describe('a paired action', () => {
  it.each([30, 60])(
    'aligns two on a turning deck and joins their hands, at %i ticks a second',
    async (tickRate) => {
      const { sim, a, b } = await two({ tickRate, y: 0.2 });
      addMover(sim, 'boxes', [20, 0.2, 20], (time) => ({ at: [3 * time, 0.1, 0], turn: [0, 0.5 * time, 0] }));
      const ends = record(sim, 'pairEnd');
      run(sim, 0.2);
      b.control.move.set(1, 0, 0);
      const pair = playPair(sim, a, b, SHAKE, { hands: ['right', 'right'], position: vector(0, 0, 1) });
      for (let frame = 0; frame < 50; frame++) sim.update(1 / 60);
      expect(seenFrom(a, b).distanceTo(vector(0, 0, 1))).toBeLessThan(0.01);
      expect(seenFrom(b, a).distanceTo(vector(0, 0, 1))).toBeLessThan(0.01);
      const palm = (one) => drawn(one, 'RightHand').lerp(drawn(one, 'RightFingers'), 0.8);
      expect(palm(a).distanceTo(palm(b))).toBeLessThan(0.03);
      run(sim, 1.1);
      expect([pair.outcome, ...ends.map(({ outcome }) => outcome)]).toEqual([
        'finished',
        'finished',
        'finished',
      ]);
      expect(b.controller.mover).toBe('default');
    },
  );

  it('lets two roll through each other, each by the whole of its clip', async () => {
    const { sim, a, b } = await two({ at: vector(0, 0, 2) });
    const pair = playPair(sim, a, b, ['Roll', 'Roll'], { position: vector(0, 0, 2) });
    while (!pair.outcome) sim.step();
    expect(a.transform.position.distanceTo(vector(0, 0, 3))).toBeLessThan(0.02);
    expect(b.transform.position.distanceTo(vector(0, 0, -1))).toBeLessThan(0.02);
  });

  it('has the partner make up for a leader with its back to a wall', async () => {
    const { sim, a, b } = await two({
      blocks: [{ size: [9, 3, 1], at: [0, 1.5, -0.82] }],
      at: vector(0, 0, 0.7),
    });
    playPair(sim, a, b, SHAKE, { position: vector(0, 0, 1.5) });
    run(sim, 0.8);
    expect(seenFrom(a, b).distanceTo(vector(0, 0, 1.5))).toBeLessThan(0.01);
  });

  it('stays in step while one animator is slowed or paused', async () => {
    const { sim, a, b } = await two();
    playPair(sim, a, b, SHAKE);
    a.animator.timeScale = 0.5;
    run(sim, 0.4);
    b.animator.paused = true;
    run(sim, 0.2);
    expect(a.pairing.action.time).toBeCloseTo(0.2, 9);
    expect(b.pairing.action.time).toBeCloseTo(0.2, 9);
  });

  it.each([
    ['cancel', ({ b }) => b.pairing.cancel()],
    ['another action', ({ b }) => b.animator.play('Flinch')],
    ['a teleport', ({ b }) => b.controller.teleport(vector(5, 0, 0))],
    ['a fall', ({ sim, b }) => sim.ragdoll(b)],
    ['a despawn', ({ sim, b }) => sim.world.remove(b)],
    ['a change of model', ({ sim, b }) => sim.setCharacter(b, character)],
  ])('frees both within a tick of %s', async (_, interrupt) => {
    const game = await two();
    const { sim, a, b } = game;
    const pair = playPair(sim, a, b, SHAKE);
    run(sim, 0.2);
    interrupt(game);
    sim.step();
    expect([pair.outcome, pair.action.outcome, a.controller.mover, a.pairing]).toEqual([
      'interrupted',
      'interrupted',
      'default',
      undefined,
    ]);
    expect(b.controller.mover).not.toBe('pair');
  });

  it('replays and predicts exactly', async () => {
    const { sim, a, b } = await two();
    playPair(sim, a, b, ['Attack2', 'Flinch']);
    run(sim, 0.1);
    await expectReplay(sim, 65);
    expectPrediction(sim, [a], 45);
    expectPrediction(sim, [b], 20);
  });

  it('does not begin from afar or with bad input', async () => {
    const { sim, a, b } = await two({ at: vector(9, 0, 0) });
    expect(playPair(sim, a, b, SHAKE)).toBeUndefined();
    expect(() => playPair(sim, a, b, ['Handshake', 'Handshak'], { maxDistance: 20 })).toThrow('Did you mean');
    expect(() => playPair(sim, a, a, SHAKE)).toThrow('twice');
    expect(a.animator.isPlaying('Handshake')).toBe(false);
  });
});
