import { describe, expect, it } from 'vitest';
import { animate, DT, gait, labels, prepare, run, still } from '../support/puppet.js';

/** A clip of some frames at 24 fps, with its length rounded as a file rounds it. */
function marked(frames: number) {
  const events = [
    { name: 'start', time: 0 },
    { name: 'end', time: frames / 24 },
  ];
  return prepare([still('Idle'), still('Clip', 1, Math.fround(frames / 24))], { Clip: { events } });
}
const names = (events) => labels(events, 'clipEvent').map((label) => label.split(' ')[1]);
const LENGTHS = Array.from({ length: 60 }, (_, index) => index + 1);
const laps = (count: number, lap: string[]) => Array.from({ length: count }, () => lap).flat();

describe('events at the very start and end', () => {
  const sets = LENGTHS.map(marked);

  it.each([
    [{}, ['start', 'end']],
    [{ fade: 0 }, ['start', 'end']],
    [{ speed: -1 }, ['end', 'start']],
    [{ repeat: 3 }, laps(3, ['start', 'end'])],
    [{ repeat: 3, speed: -1.7 }, laps(3, ['end', 'start'])],
    [{ repeat: 3, loop: 'pingPong' }, ['start', 'end', 'start', 'end']],
  ] as const)('fire exactly once a pass with %j, at every length', (options, expected) => {
    for (const clips of sets) {
      const animator = animate(clips, { root: 'Idle' });
      animator.play('Clip', options);
      expect(names(run(animator, 470).events)).toEqual(expected);
    }
  });

  it('fire for each of several loops in one tick, in a graph too', () => {
    sets.forEach((clips, index) => {
      const seconds = (5.5 * LENGTHS[index]) / 24;
      const expected = [...laps(5, ['start', 'end']), 'start'];
      expect(names(animate(clips, { root: 'Clip' }).advance(seconds))).toEqual(expected);
      const synced = animate(clips, { root: { type: 'blend', sync: true, children: ['Clip'] } });
      expect(names(run(synced, 33, seconds / 33).events)).toEqual(expected);
    });
  });

  it.each([0, 0.15])('fire once each when the handler starts the next clip, with a fade of %f', (fade) => {
    for (const clips of sets) {
      const animator = animate(clips, { root: 'Idle' });
      animator.play('Clip', { fade });
      const heard: string[] = [];
      for (let tick = 0; tick < 470; tick++) {
        for (const name of names(animator.advance(DT))) {
          heard.push(name);
          if (name === 'end' && heard.length < 6) animator.play('Clip', { fade });
        }
      }
      expect(heard).toEqual(laps(3, ['start', 'end']));
    }
  });

  it('do not fire for a seek', () => {
    const animator = animate(marked(24));
    const action = animator.play('Clip', { loop: true });
    run(animator, 2);
    for (const time of [0.9, 0, 0.5, 0.1]) {
      action.seek(time);
      expect(animator.advance(DT)).toEqual([]);
    }
  });
});

describe('a clip at zero weight', () => {
  it('fires nothing', () => {
    const clips = marked(12);
    const silent = { type: 'clip', clip: 'Clip', weight: 0 } as const;
    expect(run(animate(clips, { root: { type: 'blend', children: ['Idle', silent] } }), 90).events).toEqual(
      [],
    );
    expect(run(animate(clips, { root: { type: 'layers', children: ['Clip', 'Idle'] } }), 90).events).toEqual(
      [],
    );
    const hidden = animate(clips, { root: 'Clip' });
    hidden.play('Idle', { fade: 0, loop: true });
    hidden.play('Clip', { weight: 0, layer: 1, loop: true });
    expect(run(hidden, 90).events).toEqual([]);
  });
});

describe('footsteps', () => {
  const clips = prepare([gait('Walk', 1, 1.5, 0.1), gait('Run', 0.8, 4, 0.75), still('Idle')]);

  it('are found with no mark-up, when each foot lands', () => {
    const { footfalls } = clips.get('Walk');
    expect(footfalls.map(({ foot }) => foot)).toEqual(['left', 'right']);
    expect(Math.abs(footfalls[0].time - 0.1) + Math.abs(footfalls[1].time - 0.6)).toBeLessThan(1 / 30);
    expect(clips.get('Idle').footfalls).toEqual([]);
  });

  it.each([true, false])('come twice a cycle from a 50/50 walk and run, with sync %s', (sync) => {
    const animator = animate(clips, { root: { type: 'blend', sync, children: ['Walk', 'Run'] } });
    const { events } = run(animator, 10 * (sync ? 54 : 60));
    expect(labels(events)).toEqual(laps(10, ['footstep left', 'footstep right']));
  });

  it('go on under a masked action', () => {
    const animator = animate(clips, { root: 'Walk' });
    animator.play('Run', { mask: 'upperBody', loop: true });
    expect(run(animator, 180).events.map((event) => 'clip' in event && event.clip.name)).toEqual(
      laps(6, ['Walk']),
    );
  });
});

describe('a window', () => {
  const clips = prepare([still('Idle'), still('Attack', 1)], {
    Attack: { windows: [{ name: 'hit', start: 0.2, end: 0.6 }] },
  });
  const OPEN_AND_SHUT = ['windowStart hit', 'windowEnd hit'];

  it.each([
    [1, DT],
    [-1, DT],
    [1, 2],
  ])('opens and closes at speed %i with ticks of %f s', (speed, dt) => {
    const animator = animate(clips);
    animator.play('Attack', { speed });
    const events = run(animator, 70, dt).events.slice(0, -1);
    expect(labels(events)).toEqual(OPEN_AND_SHUT);
    expect(events[1]).toMatchObject({ interrupted: false });
  });

  it.each([
    ['another clip', (animator) => animator.play('Idle', { fade: 1 })],
    ['a higher layer', (animator) => animator.play('Idle', { fade: 0, layer: 3, loop: true })],
    ['a stop', (_, action) => action.stop()],
    ['a seek', (_, action) => action.seek(0.9)],
    ['zero weight', (_, action) => (action.weight = 0)],
  ])('closes once when %s interrupts it', (_, interrupt) => {
    const animator = animate(clips, { root: 'Idle' });
    const action = animator.play('Attack');
    expect(labels(run(animator, 20).events)).toEqual(['windowStart hit']);
    interrupt(animator, action);
    expect(animator.advance(DT).filter(({ type }) => type === 'windowEnd')).toMatchObject([
      { interrupted: true },
    ]);
    expect(labels(run(animator, 90).events, 'windowStart', 'windowEnd')).toEqual([]);
  });

  it.each([0, 0.05])('closes when its state is left with a fade of %f', (fade) => {
    const animator = animate(clips, {
      parameters: { leave: 'trigger' },
      root: {
        type: 'machine',
        states: { A: 'Attack', B: 'Idle' },
        transitions: [{ from: 'A', to: 'B', when: ['leave'], fade }],
      },
    });
    const { events } = run(animator, 25, DT, (tick) => tick === 15 && animator.trigger('leave'));
    expect(labels(events, 'windowStart', 'windowEnd')).toEqual(OPEN_AND_SHUT);
  });
});
