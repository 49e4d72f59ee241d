import fc from 'fast-check';
import { describe, expect, it, vi } from 'vitest';
import { labels, prepare, run, still } from '../support/puppet.js';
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
        const saved = structuredClone(rewound.save());
        const expected = [look(unbroken), ...obey(unbroken, after)];
        obey(rewound, detour);
        for (const animator of [rewound, makeAnimator(otherClips, graph)]) {
          animator.load(saved);
          expect(animator.save()).toEqual(saved);
          expect([look(animator), ...obey(animator, after)]).toEqual(expected);
          expect(animator.save()).toEqual(unbroken.save());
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
    const saved = animator.save();
    run(animator, 60);
    for (let count = 0; count < 100; count++) animator.play('Roll');
    animator.load(saved);
    expect([swing.outcome, animator.playing.at(-1) === swing]).toEqual([undefined, true]);
    expect(animator.findAction(swing.serial)).toBe(swing);
    const { finished } = swing;
    expect(labels(run(animator, 20).events, 'actionEnd')).toEqual(['actionEnd finished']);
    expect(onEnd.mock.calls).toEqual([0, 1].map(() => ['finished', swing]));
    expect(await finished).toBe('finished');
  });

  it('drops later actions in silence, and tells them from those of another timeline', async () => {
    const animator = makeAnimator(clips, GRAPHS[1]);
    const early = animator.save();
    const over = animator.play('Roll');
    run(animator, 60);
    const onEnd = vi.fn();
    const swing = animator.play('Swing', { onEnd });
    const { finished } = swing;
    run(animator, 10);
    const late = animator.save();
    animator.load(early);
    expect([over.outcome, swing.outcome, await finished]).toEqual(Array(3).fill('interrupted'));
    expect(run(animator, 60).events).toEqual([]);
    expect(onEnd).not.toHaveBeenCalled();

    const others = [animator.play('Flinch'), animator.play('Roll')];
    animator.load(late);
    expect(animator.playing.at(-1)).toBe(swing);
    expect(others.map(({ outcome }) => outcome)).toEqual(['interrupted', 'interrupted']);
  });

  it('keeps an action that is over for whoever says that they hold it', () => {
    const [animator, fresh] = [0, 1].map(() => makeAnimator(clips, GRAPHS[1]));
    const roll = animator.play('Roll');
    run(animator, 60);
    fresh.load(animator.save([roll]));
    expect(fresh.findAction(roll.serial)).toMatchObject({ outcome: 'finished', time: 0.6 });
  });

  it('refuses the state of another graph or other clips, and changes nothing', () => {
    const source = makeAnimator(clips, GRAPHS[1]);
    source.play('Flinch');
    const [shortWalk, shortFlinch] = ['Walk', 'Flinch'].map((name) => {
      const edited = makeClips();
      edited.edit(name, { end: 0.2, windows: [] });
      return edited;
    });
    for (const [animator, message] of [
      [makeAnimator(clips, GRAPHS[0]), /another graph/],
      [makeAnimator(clips, undefined), /another graph/],
      [makeAnimator(shortWalk, GRAPHS[1]), /other clips/],
      [makeAnimator(shortFlinch, GRAPHS[1]), /clip "Flinch" of 0.300 s/],
      [makeAnimator(prepare([still('Swing')]), { root: 'Swing' }), /another graph/],
    ] as const) {
      const swing = animator.play('Swing');
      run(animator, 5);
      const before = animator.save();
      expect(() => animator.load(source.save())).toThrow(message);
      expect([animator.save(), swing.outcome]).toEqual([before, undefined]);
    }
  });
});
