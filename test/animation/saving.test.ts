import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { ClipSet, createGraph, Rig } from 'surefoot';
import { Bone } from 'three';
import { describe, expect, it, vi } from 'vitest';
import { prepareLoad } from '../../src/animation/saving/load-animator.js';
import { saveAnimator } from '../../src/animation/saving/save-animator.js';
import { animate, labels, prepare, puppet, run, still } from '../support/puppet.js';
import {
  graphWith,
  NEW_GRAPH,
  newClips,
  OLD_GRAPH,
  oldClips,
  playOn,
  playUntilSaved,
} from './growing-graph.js';
import { commands, GRAPHS, look, makeAnimator, makeClips, obey } from './random-play.js';

const clips = makeClips();
const numRuns = Number(process.env.SUREFOOT_RUNS ?? 25);

describe('a saved animator', () => {
  it.each(GRAPHS.map((graph, index) => [index, graph] as const))(
    'goes on bit for bit, where it was and in a fresh one (graph %i)',
    (_, graph) => {
      const otherClips = makeClips();
      const property = fc.property(commands, commands, commands, (before, after, detour) => {
        const [unbroken, rewound] = [makeAnimator(clips, graph), makeAnimator(clips, graph)];
        for (const animator of [unbroken, rewound]) obey(animator, before);
        const saved = structuredClone(saveAnimator(rewound));
        const expected = [look(unbroken), ...obey(unbroken, after)];
        obey(rewound, detour);
        for (const animator of [rewound, makeAnimator(otherClips, graph)]) {
          prepareLoad(animator, saved)();
          expect(saveAnimator(animator)).toEqual(saved);
          expect([look(animator), ...obey(animator, after)]).toEqual(expected);
          expect(saveAnimator(animator)).toEqual(saveAnimator(unbroken));
        }
      });
      fc.assert(property, { numRuns });
    },
  );

  it('brings back an action that has ended since, which ends again', async () => {
    const animator = makeAnimator(clips, GRAPHS[1]);
    const onEnd = vi.fn();
    const swing = animator.play('Swing', { onEnd });
    run(animator, 10);
    const saved = saveAnimator(animator);
    run(animator, 60);
    for (let count = 0; count < 100; count++) animator.play('Roll');
    prepareLoad(animator, saved)();
    expect([swing.outcome, animator.playing.at(-1) === swing]).toEqual([undefined, true]);
    expect(animator.findAction(swing.serial)).toBe(swing);
    const { finished } = swing;
    expect(labels(run(animator, 20).events, 'actionEnd')).toEqual(['actionEnd finished']);
    expect(onEnd.mock.calls).toEqual([0, 1].map(() => ['finished', swing]));
    expect(await finished).toBe('finished');
  });

  it('drops later actions in silence, and tells them from those of another timeline', async () => {
    const animator = makeAnimator(clips, GRAPHS[1]);
    const early = saveAnimator(animator);
    const over = animator.play('Roll');
    run(animator, 60);
    const onEnd = vi.fn();
    const swing = animator.play('Swing', { onEnd });
    const { finished } = swing;
    run(animator, 10);
    const late = saveAnimator(animator);
    prepareLoad(animator, early)();
    expect([over.outcome, swing.outcome, await finished]).toEqual(Array(3).fill('interrupted'));
    expect(run(animator, 60).events).toEqual([]);
    expect(onEnd).not.toHaveBeenCalled();

    const others = [animator.play('Flinch'), animator.play('Roll')];
    prepareLoad(animator, late)();
    expect(animator.playing.at(-1)).toBe(swing);
    expect(others.map(({ outcome }) => outcome)).toEqual(['interrupted', 'interrupted']);
  });

  it('keeps an action that is over for whoever says that they hold it', () => {
    const [animator, fresh] = [0, 1].map(() => makeAnimator(clips, GRAPHS[1]));
    const roll = animator.play('Roll');
    run(animator, 60);
    prepareLoad(fresh, saveAnimator(animator, [roll]))();
    expect(fresh.findAction(roll.serial)).toMatchObject({ outcome: 'finished', time: 0.6 });
  });

  it('refuses by name a state, a clip or an open window that is gone, and changes nothing', () => {
    const source = animate(oldClips(), OLD_GRAPH);
    playUntilSaved(source);
    const without = (name: string) => {
      const kept = oldClips();
      return prepare([...kept].filter((clip) => clip.name !== name).map((clip) => clip['source']));
    };
    for (const [animator, message] of [
      [animate(oldClips()), /The graph has no state "Move"/],
      [animate(oldClips(), { root: { type: 'machine', states: { Move: 'Walk' } } }), /no state "Fall"/],
      [animate(without('Run'), graphWith(['Walk'])), /plays a clip that is gone.*no clip "Run"/],
      [animate(without('Swing'), OLD_GRAPH), /no clip "Swing"/],
      [animate(without(''), OLD_GRAPH), /Clip "Swing" has no window "hit"/],
    ] as const) {
      const action = animator.play('Fall');
      run(animator, 5);
      const before = saveAnimator(animator);
      expect(() => prepareLoad(animator, saveAnimator(source))).toThrow(message);
      expect([saveAnimator(animator), action.outcome]).toEqual([before, undefined]);
    }
  });

  it('refuses a newer format', () => {
    const animator = animate(clips);
    expect(() => prepareLoad(animator, { ...saveAnimator(animator), format: 3 })).toThrow(/Upgrade surefoot/);
  });

  it('does not miss a clip or a state that was not in use', () => {
    const source = animate(newClips(), NEW_GRAPH);
    playUntilSaved(source);
    const animator = animate(oldClips(), OLD_GRAPH);
    prepareLoad(animator, saveAnimator(source))();
    expect(playOn(animator)).toEqual(playOn(source));
  });

  it('starts a state afresh, with a pose, if the graph now plays other clips there', () => {
    const poses = prepare([still('Up', 1), still('Down', -1)]);
    const [source, animator] = ['Up', 'Down'].map((clip) =>
      animate(poses, { root: { type: 'machine', states: { Stand: clip } } }),
    );
    run(source, 10);
    const hand = animator.getJointPosition('Hand');
    prepareLoad(animator, saveAnimator(source))();
    expect(animator.getJointPosition('Hand')).toEqual(hand);
  });

  it('goes on bit for bit from within a change of graph, and can go back to the graph before', () => {
    const [first, second] = [GRAPHS[0]!, { root: 'Up' }].map((graph) => createGraph(clips, graph));
    const [source, fresh] = [animate(clips), animate(clips)];
    source.setGraph(first);
    source.play('Swing', { mask: 'arms' });
    run(source, 5);
    const [early, earlyLook] = [saveAnimator(source), look(source)];
    source.setGraph(second, { fade: 0.5 });
    prepareLoad(fresh, structuredClone(saveAnimator(source)), { graph: second })();
    expect([look(fresh), ...obey(fresh, [['wait', 40]])]).toEqual([
      look(source),
      ...obey(source, [['wait', 40]]),
    ]);
    prepareLoad(source, early, { graph: first })();
    expect([source.graph === first, look(source)]).toEqual([true, earlyLook]);
  });
});

describe('state from before a game gained clips, states, events and windows', () => {
  // Saved by 4e19fc5, with what that commit did next.
  const { saved, next } = JSON.parse(
    readFileSync(new URL('format-1.json', import.meta.url), 'utf8'),
    (_, value) => (value === '-Infinity' ? -Infinity : value),
  );

  it.each([
    ['unchanged', oldClips, OLD_GRAPH, undefined],
    ['grown, given the old definition', newClips, NEW_GRAPH, OLD_GRAPH],
    ['grown, given none', newClips, NEW_GRAPH, undefined],
  ])('goes on as it did from format 1, in a game that is %s', (_, makeSet, graph, definition) => {
    const animator = animate(makeSet(), graph);
    prepareLoad(animator, saved, { definition })();
    expect(playOn(animator)).toEqual(next);
    expect(next.ended).toEqual(['hit']);
  });

  it('opens on a rig that has gained joints and another height', () => {
    const sources = [...oldClips()].map((clip) => clip['source']);
    const scene = puppet();
    scene.getObjectByName('Head')!.add(...Array.from({ length: 5 }, () => new Bone()));
    const grown = new ClipSet(new Rig(scene, sources, { height: 1.8 }));
    for (const source of sources) grown.add(source, { windows: oldClips().get(source.name).windows });
    const animator = animate(grown, OLD_GRAPH);
    prepareLoad(animator, saved)();
    expect(playOn(animator)).toMatchObject({ state: next.state, playing: next.playing, ended: ['hit'] });
  });

  it("goes on as it did from today's format", () => {
    const [source, animator] = [animate(oldClips(), OLD_GRAPH), animate(newClips(), NEW_GRAPH)];
    playUntilSaved(source);
    prepareLoad(animator, saveAnimator(source))();
    expect(playOn(animator)).toEqual(next);
  });
});
