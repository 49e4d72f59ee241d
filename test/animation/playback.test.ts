import { describe, expect, it, vi } from 'vitest';
import { animate, DT, gait, keyed, labels, prepare, run, still, turn } from '../support/puppet.js';

const windows = [
  { name: 'hit', start: 0.2, end: 0.4 },
  { name: 'cancel', start: 0.5, end: 0.7 },
];
const raise = keyed('Raise', 1, {
  'Arm.position': (t) => [0.2, 0.1 + t, 0],
  'Root.position': (t) => [0, 0, 2 * t],
});
const clips = prepare(
  [
    still('Idle'),
    gait('Run', 0.6, 4),
    raise,
    still('A', 1),
    still('B', -1),
    still('C', 0.3),
    still('Pose', 1, 0),
    keyed('Blink', 1, { 'Head.quaternion': (t) => turn(t) }),
  ],
  { A: { windows } },
);
const overIdle = () => animate(clips, { root: 'Idle' });
/** The time of Raise, read from the pose. */
const shownTime = (animator) => animator.getJointPosition('Arm').y - 1.5;

describe('a playing clip', () => {
  it.each([
    [{}, 2.5, 1, 1, 2],
    [{ speed: 2 }, 0.25, 0.5, 0, 1],
    [{ speed: -1 }, 0.25, 0.75, 0, -0.5],
    [{ from: 0.5 }, 0.25, 0.75, 0, 0.5],
    [{ repeat: 3 }, 2.25, 0.25, 2, 4.5],
    [{ repeat: 3 }, 5, 1, 3, 6],
    [{ loop: true }, 7.25, 0.25, 7, 14.5],
    [{ loop: true, speed: -1 }, 2.25, 0.75, 2, -4.5],
    [{ loop: 'pingPong' }, 1.25, 0.75, 1, 1.5],
    [{ loop: 'pingPong' }, 2.25, 0.25, 2, 0.5],
    [{ loop: 'pingPong', repeat: 2 }, 5, 0, 2, 0],
  ] as const)(
    'with %j, after %f s, is at %f with %i passes made, and has gone %f m',
    (options, seconds, time, passes, z) => {
      const animator = overIdle();
      const action = animator.play('Raise', { fade: 0, hold: true, ...options });
      expect(run(animator, seconds * 60).z).toBeCloseTo(z, 5);
      expect(action.time).toBeCloseTo(time, 6);
      expect(shownTime(animator)).toBeCloseTo(time, 5);
      expect(action.completions).toBe(passes);
    },
  );

  it('says on which tick it finished, and then goes back to the graph unless it holds', () => {
    for (const hold of [false, true]) {
      const animator = overIdle();
      const action = animator.play('Raise', { fade: 0, hold, speed: 2 });
      const finishedAt: number[] = [];
      run(animator, 90, DT, (tick) => action.justFinished && finishedAt.push(tick + 1));
      expect(finishedAt).toEqual([30]);
      expect(action.elapsed).toBeCloseTo(0.5, 9);
      expect(shownTime(animator)).toBeCloseTo(hold ? 1 : 0, 5);
      expect([action.done, animator.isPlaying('Raise'), animator.isPlaying('Idle')]).toEqual([
        true,
        hold,
        !hold,
      ]);
    }
  });

  it('pauses, seeks, rewinds and replays', () => {
    const animator = overIdle();
    const action = animator.play('Raise', { fade: 0, repeat: 2 });
    run(animator, 75);
    action.pause();
    run(animator, 20);
    expect([action.time, action.elapsed]).toEqual([expect.closeTo(0.25), expect.closeTo(1.25)]);
    expect(shownTime(action.seek(0.6) && animator)).toBeCloseTo(0.6, 5);
    expect(action.rewind().resume()).toMatchObject({ time: 0, completions: 1 });
    expect(labels(run(animator, 100).events)).toEqual(['actionEnd finished']);
    expect(action.replay()).toMatchObject({ time: 0, completions: 0, elapsed: 0, outcome: undefined });
    expect(run(animator, 200).z).toBeCloseTo(4, 5);
  });

  it('plays back from the pose that it holds when it is reversed', () => {
    const animator = overIdle();
    const action = animator.play('Raise', { fade: 0, hold: true });
    run(animator, 90);
    action.speed = -1;
    expect([run(animator, 90).z, action.time, action.done]).toEqual([expect.closeTo(-2, 5), 0, true]);
  });

  it('fades in and out over the time asked for', () => {
    const animator = overIdle();
    const action = animator.play('Raise', { fade: 0.2 });
    const influence: number[] = [];
    run(animator, 62, DT, () => influence.push(action.influence));
    expect([6, 12, 48, 54, 60, 62].map((tick) => influence[tick - 1])).toEqual(
      [0.5, 1, 1, 0.5, 0, 0].map((weight) => expect.closeTo(weight, 6)),
    );
  });

  it('holds a single pose until it is stopped', () => {
    const animator = overIdle();
    const action = animator.play('Pose');
    run(animator, 60);
    expect(animator.getJointPosition('Hand').y).toBeCloseTo(1.5 + 0.6 * Math.sin(1), 5);
    action.stop();
    run(animator, 60);
    expect(animator.getJointPosition('Hand').y).toBeCloseTo(1.5, 5);
  });

  it('takes over the whole body, with its travel, when it moves the hips and little else', () => {
    const glide = keyed('Glide', 1, { 'Hips.position': (t) => [0, 1, 3 * t] });
    const animator = animate(prepare([gait('Run', 0.6, 4), glide]), { root: 'Run' });
    animator.play('Glide', { fade: 0 });
    expect(run(animator, 60).z).toBeCloseTo(3, 5);
  });

  it('leaves the joints that a partial clip has no track for to the graph', () => {
    const [plain, blinking] = [0, 1].map(() => animate(clips, { root: 'Run' }));
    blinking.play('Blink');
    expect(run(blinking, 20).z).toBe(run(plain, 20).z);
    expect(blinking.getJointPosition('Hand')).toEqual(plain.getJointPosition('Hand'));
    expect(blinking.getJointMatrix('Head')).not.toEqual(plain.getJointMatrix('Head'));
  });
});

describe('an animator', () => {
  it('plays several clips at once, and scales, pauses and stops them all', () => {
    const animator = animate(clips, { root: 'Run' });
    const actions = [animator.play('A', { mask: 'Arm' }), animator.play('Blink', { layer: 5 })];
    animator.timeScale = 0.5;
    expect(run(animator, 30).z).toBeCloseTo(1, 5);
    animator.pause();
    run(animator, 30);
    animator.resume();
    expect(animator.playing.map(({ clip, time }) => [clip.name, time])).toEqual(
      ['Run', 'A', 'Blink'].map((name) => [name, expect.closeTo(0.25, 6)]),
    );
    animator.stop(0);
    run(animator, 1);
    expect(actions.map(({ outcome }) => outcome)).toEqual(['interrupted', 'interrupted']);
    expect(animator.playing.map(({ clip }) => clip.name)).toEqual(['Run']);
  });

  it('keeps the pose continuous and the weights summing to 1, switching every 50 ms with 300 ms fades', () => {
    const animator = overIdle();
    let hand = animator.getJointPosition('Hand');
    for (let tick = 0; tick < 600; tick++) {
      if (tick % 3 === 0) animator.play('ABC'[(tick / 3) % 3], { fade: 0.3, loop: true });
      animator.advance(DT);
      expect(animator.playing.reduce((sum, { influence }) => sum + influence, 0)).toBeCloseTo(1, 9);
      expect(animator.playing.length).toBeLessThanOrEqual(8);
      // No faster than one fade across the 2 rad between the farthest poses of a 0.6 m arm.
      expect(animator.getJointPosition('Hand').distanceTo(hand)).toBeLessThanOrEqual((2 * 0.6 * DT) / 0.3);
      hand = animator.getJointPosition('Hand');
    }
  });

  it('changes nothing when asked on every tick for the loop that is already playing', () => {
    const [once, always] = [overIdle(), overIdle()];
    const action = always.play('Run', { loop: true });
    once.play('Run', { loop: true });
    const end = run(always, 100, DT, () => expect(always.play('Run', { loop: true })).toBe(action));
    expect(end).toEqual(run(once, 100));
    expect(always.getJointMatrix('Hand')).toEqual(once.getJointMatrix('Hand'));
  });

  it("gives exactly a masked attack's arms, and exactly the run's legs and root motion", () => {
    const [running, attacking, both] = ['Run', 'Idle', 'Run'].map((root) => animate(clips, { root }));
    attacking.play('Raise', { fade: 0 });
    both.play('Raise', { fade: 0, mask: 'upperBody' });
    for (let tick = 0; tick < 50; tick++) {
      for (const animator of [running, attacking, both]) animator.advance(DT);
      expect(both.rootDelta).toEqual(running.rootDelta);
      expect(both.getJointMatrix('LeftFoot')).toEqual(running.getJointMatrix('LeftFoot'));
      expect(both.getJointMatrix('Hand')).toEqual(attacking.getJointMatrix('Hand'));
    }
  });

  it('refuses bad options by name, and goes on as it was', () => {
    const animator = overIdle();
    const action = animator.play('A');
    expect(() => animator.play('Rn')).toThrow('Did you mean "Run"?');
    expect(() => animator.play('B', { fade: NaN })).toThrow('fade is NaN');
    expect(() => animator.play('B', { fadeIn: 1 } as never)).toThrow('Did you mean "fade"?');
    expect(() => animator.play('B', { mask: 'upperbod' })).toThrow('Did you mean "upperBody"?');
    expect(() => animator.play('B', { loop: 3 } as never)).toThrow('repeat takes a count');
    expect(() => (action.speed = Infinity)).toThrow('The speed of "A" is Infinity');
    expect(() => action.seek(NaN)).toThrow('NaN');
    expect(labels(run(animator, 70).events, 'actionEnd')).toEqual(['actionEnd finished']);
  });
});

describe('an action', () => {
  it('says once, through onEnd and through its promise, whether it finished or was interrupted', async () => {
    const animator = overIdle();
    const onEnd = vi.fn();
    const first = animator.play('A', { onEnd });
    const pending = first.finished;
    run(animator, 10);
    const second = animator.play('B', { onEnd });
    expect(onEnd).not.toHaveBeenCalled();
    run(animator, 100);
    expect(onEnd.mock.calls).toEqual([
      ['interrupted', first],
      ['finished', second],
    ]);
    expect(await Promise.all([pending, second.finished])).toEqual(['interrupted', 'finished']);
  });

  it('waits in the queue for the cancel window of the one before', () => {
    const animator = overIdle();
    const first = animator.play('A');
    run(animator, 5);
    const second = animator.play('B', { queue: true });
    run(animator, 24);
    expect([first.outcome, second.time]).toEqual([undefined, 0]);
    run(animator, 3);
    expect(first.outcome).toBe('interrupted');
    expect(second.time).toBeGreaterThan(0);
  });

  it.each([0, 0.15])(
    'follows the end of the one before when it missed the window, with a fade of %f',
    (fade) => {
      const animator = overIdle();
      const first = animator.play('A', { fade });
      run(animator, 45);
      const queued = [animator.play('B', { queue: true, fade }), animator.play('C', { queue: true, fade })];
      run(animator, 100, DT, () => {
        // The graph never shows between the clips of a combo.
        expect(animator.playing.find(({ clip }) => clip.name === 'Idle')?.influence ?? 0).toBeLessThan(1e-6);
      });
      run(animator, 100);
      expect([first, ...queued].map(({ outcome }) => outcome)).toEqual(['finished', 'finished', 'finished']);
    },
  );

  it('is dropped from the queue by a clip that does not wait', () => {
    const animator = overIdle();
    animator.play('A');
    const queued = animator.play('B', { queue: true });
    animator.play('C');
    run(animator, 100);
    expect(queued).toMatchObject({ outcome: 'interrupted', elapsed: 0 });
  });
});
