import { Animator, createGraph, parseGraph, type NodeKind } from 'surefoot';
import { describe, expect, it, vi } from 'vitest';
import { prepareLoad } from '../../src/animation/saving/load-animator.js';
import { saveAnimator } from '../../src/animation/saving/save-animator.js';
import { DT, gait, prepare, run, still } from '../support/puppet.js';
import { look, obey } from './random-play.js';

declare module 'surefoot' {
  interface CustomNodes {
    cycle: { clips: string[]; ticks: number };
  }
}

const cycle: NodeKind<{ clips: string[]; ticks: number }, { ticks: number }> = {
  clips: (options) => options.clips,
  state: () => ({ ticks: 0 }),
  update({ options, state, clips, dt }) {
    const current = Math.floor(state.ticks / options.ticks) % clips.length;
    clips.forEach((clip, index) => (clip.weight = index === current ? 1 : 0));
    if (dt > 0) state.ticks++;
  },
};

const clips = prepare([still('Idle'), gait('Walk', 1, 1.5), gait('Run', 0.6, 4)]);
const root = { type: 'cycle' as const, clips: ['Walk', 'Run'], ticks: 30 };
const withKind = (kind: NodeKind) =>
  new Animator(clips, createGraph(clips, { root }, { nodes: { cycle: kind } }));
const travel = (animator: Animator, ticks: number) =>
  Array.from({ length: ticks }, () => (animator.advance(DT), animator.rootDelta.translation.z)).reduce(
    (a, b) => a + b,
  );

describe('a custom node', () => {
  it('moves the character by the clips that it weighs', () => {
    const animator = withKind(cycle);
    expect([travel(animator, 30), travel(animator, 30)]).toEqual([0.75, 2].map((z) => expect.closeTo(z, 4)));
  });

  it('reads parameters, and sets times and speeds', () => {
    const animator = withKind({
      clips: () => ['Walk'],
      update(node) {
        node.clips[0].speed = 0;
        node.clips[0].time = node.parameter('airTime');
      },
    });
    animator.set('airTime', 0.4);
    expect([travel(animator, 3), animator.playing[0].time]).toEqual([0, 0.4]);
  });

  it('goes on bit for bit from saved state, in a graph read from JSON', () => {
    const source = withKind(cycle);
    run(source, 40);
    const copy = new Animator(clips, parseGraph(clips, JSON.stringify(source.graph), { nodes: { cycle } }));
    prepareLoad(copy, structuredClone(saveAnimator(source)))();
    expect([look(copy), obey(copy, [['wait', 60]])]).toEqual([look(source), obey(source, [['wait', 60]])]);
  });

  it('starts over when a machine enters it', () => {
    const animator = new Animator(clips);
    animator.nodeKinds = new Map([['cycle', cycle]]);
    const transitions = [{ from: 'A', to: 'A', when: ['jumped' as const], fade: 0 }];
    animator.setGraph({ root: { type: 'machine', states: { A: root }, transitions } });
    run(animator, 40);
    animator.set('jumped', true);
    expect(travel(animator, 1)).toBeCloseTo(1.5 * DT, 5);
  });

  it.each([
    ['a throw', () => JSON.parse('{'), /cycle node failed/],
    ['a weight that is no number', (node) => (node.clips[1].weight = NaN), /weight of "Run"/],
  ])('reports %s once, and plays on', (_, update, message) => {
    const animator = withKind({ ...cycle, update });
    const onError = (animator.onError = vi.fn());
    expect(travel(animator, 60)).toBeCloseTo(1.5, 4);
    expect(onError.mock.calls).toEqual([
      [expect.objectContaining({ message: expect.stringMatching(message) })],
    ]);
  });

  it('is refused by name if its type, its clips, its state or its kind is wrong', () => {
    expect(() => createGraph(clips, { root }, { nodes: { cycles: cycle } })).toThrow(
      /no type "cycle".*ref, cycles/,
    );
    expect(() => withKind({ ...cycle, clips: () => ['Wlak'] })).toThrow(/root\.clips\[0\].*"Walk"/);
    expect(() => withKind({ ...cycle, state: () => ({ seen: new Set() }) })).toThrow(
      /state\.seen is no plain/,
    );
    expect(() => withKind({} as never)).toThrow(/functions clips and update/);
    expect(() => createGraph(clips, { root: 'Idle' }, { nodes: { blend: cycle } })).toThrow(/built-in/);
  });
});
