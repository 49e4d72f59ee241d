import fc from 'fast-check';
import { Animator, ClipSet, createGraph, Rig } from 'surefoot';
import { Bone, Group } from 'three';
import { describe, expect, it } from 'vitest';
import { animate, DT, gait, keyed, prepare, run, steppingFeet, still, turn } from '../support/puppet.js';

const hundredths = (min: number, max: number) =>
  fc.integer({ min: min * 100, max: max * 100 }).map((n) => n / 100);
const influences = (animator) =>
  Object.fromEntries(animator.playing.map(({ clip, influence }) => [clip.name, influence]));
const armAngle = (animator) => Math.asin((animator.getJointPosition('Hand').y - 1.5) / 0.6);

describe('blends of root motion', () => {
  it.each([[['Slow', 'Fast']], [['Fast', 'Slow']]])(
    'travel at 2 m/s from 1 and 3 m/s, both at 0.8, as %j',
    (order) => {
      const children = order.map((clip) => ({ type: 'clip', clip, weight: 0.8 }) as const);
      const animator = animate(prepare([gait('Slow', 1, 1), gait('Fast', 1, 3)]), {
        root: { type: 'blend', children },
      });
      expect(run(animator, 180).z).toBeCloseTo(6, 5);
    },
  );

  it('do not drift sideways from the straight tail of a 90° turn into a walk', () => {
    const bend = (t: number) => Math.min(t, 1) * (Math.PI / 2);
    const corner = keyed('Corner', 2, {
      'Root.position': (t) => [1 - Math.cos(bend(t)) + Math.max(0, t - 1), 0, Math.sin(bend(t))],
      'Root.quaternion': (t) => turn(0, bend(t)),
    });
    const animator = animate(prepare([corner, gait('Walk', 1, 1.4)]));
    animator.play('Corner', { fade: 0 });
    expect(run(animator, 75).yaw).toBeCloseTo(Math.PI / 2, 5);
    animator.play('Walk', { fade: 0.5, loop: true });
    const { x, z } = run(animator, 60);
    expect(Math.abs(x)).toBeLessThan(1e-3);
    expect(z).toBeGreaterThan(1);
  });

  it.each([false, true])('never step back from a walk into an idle, with inertialize %s', (inertialize) => {
    for (let wait = 1; wait < 70; wait += 7) {
      const animator = animate(prepare([gait('Walk', 1, 1.4), still('Idle')]), { root: 'Walk' });
      run(animator, wait);
      animator.play('Idle', { fade: 0.4, loop: true, inertialize });
      const { z } = run(animator, 40, DT, () =>
        expect(animator.rootDelta.translation.z).toBeGreaterThanOrEqual(0),
      );
      // Half of the walk's speed, for the length of the fade.
      expect(z).toBeCloseTo(0.27, 1);
    }
  });
});

describe('synced clips', () => {
  it('stay in phase for a minute: 30 and 24 frames at 50/50 make a cycle of 27', () => {
    const clips = prepare([gait('Walk', 1, 1.4), gait('Jog', 0.8, 3)]);
    const points = [
      { at: 0, node: 'Walk' },
      { at: 1, node: 'Jog' },
    ];
    const animator = animate(clips, {
      parameters: { pace: { type: 'float', value: 0.5 } },
      root: { type: 'blend1d', parameter: 'pace', points },
    });
    const [walk, jog] = animator.playing;
    const lapsOf = ({ completions, time, clip }) => completions + time / clip.duration;
    run(animator, 3600, DT, (tick) => {
      expect(Math.abs(lapsOf(walk) - lapsOf(jog))).toBeLessThan(0.01);
      if ((tick + 1) % 54 === 0) expect(lapsOf(walk)).toBeCloseTo((tick + 1) / 54, 6);
    });
  });

  it('plant the left foot together, though it lands at phases 0.1 and 0.6', () => {
    const clips = prepare([gait('Early', 1, 1.4, 0.1), gait('Late', 1, 2, 0.6)]);
    const animator = animate(clips, { root: { type: 'blend', sync: true, children: ['Early', 'Late'] } });
    const [early, late] = animator.playing;
    let planted = 0;
    run(animator, 600, DT, () => {
      expect((late.time - early.time + 1) % 1).toBeCloseTo(0.5, 1);
      if (animator.getJointPosition('LeftFoot').y < 0.055) planted++;
    });
    expect(planted / 600).toBeGreaterThan(0.47);
  });
});

describe('blend spaces', () => {
  const poses = prepare([still('A', 0), still('B', 0.4), still('C', 1), still('D', -0.5)]);

  it('blend the two neighbours on a line, in whatever order they were given, and clamp at its ends', () => {
    const points = [
      { at: 5, node: 'C' },
      { at: -1, node: 'A' },
      { at: 1, node: 'B' },
    ];
    const animator = animate(poses, {
      parameters: { x: 'float' },
      root: { type: 'blend1d', parameter: 'x', points },
    });
    for (const [x, angle] of [
      [-9, 0],
      [-0.5, 0.1],
      [1, 0.4],
      [4, 0.85],
      [70, 1],
    ]) {
      animator.set('x', x);
      animator.advance(DT);
      expect(armAngle(animator)).toBeCloseTo(angle, 3);
    }
  });

  it('are exact at each point of a plane, and continuous between', () => {
    const points = [
      [0, 0],
      [2, 0],
      [0.5, 1],
      [-1, -1],
    ].map((at, index) => ({ at, node: 'ABCD'[index] }));
    const animator = animate(poses, {
      parameters: { x: 'float', y: 'float' },
      root: { type: 'blend2d', parameters: ['x', 'y'], points } as never,
    });
    const angleAt = (x: number, y: number) => {
      animator.set('x', x);
      animator.set('y', y);
      animator.advance(DT);
      expect(Object.values<number>(influences(animator)).reduce((sum, weight) => sum + weight)).toBeCloseTo(
        1,
        9,
      );
      return armAngle(animator);
    };
    expect(points.map(({ at: [x, y] }) => angleAt(x, y))).toEqual(
      [0, 0.4, 1, -0.5].map((angle) => expect.closeTo(angle, 4)),
    );
    fc.assert(
      fc.property(
        hundredths(-3, 3),
        hundredths(-3, 3),
        (x, y) => Math.abs(angleAt(x, y) - angleAt(x + 0.001, y + 0.001)) < 0.01,
      ),
    );
  });

  it('travel at the velocity asked for, whichever gaits there are', () => {
    const heading = (name: string, frames: number, speed: number, degrees: number) =>
      keyed(name, frames / 30, {
        'Root.position': (t) => [
          Math.sin((degrees * Math.PI) / 180) * speed * t,
          0,
          Math.cos((degrees * Math.PI) / 180) * speed * t,
        ],
        ...steppingFeet(frames / 30, 0.5),
      });
    const gaits = [
      heading('Walk', 32, 1.3, 2),
      heading('Run', 20, 5, -1),
      heading('Left', 30, 1, 88),
      heading('Right', 26, 2, -60),
      heading('Back', 36, 0.9, 180),
    ];
    const clips = prepare([still('Idle'), ...gaits]);
    const some = fc.subarray(
      gaits.map(({ name }) => name),
      { minLength: 1 },
    );
    fc.assert(
      fc.property(
        some,
        fc.boolean(),
        hundredths(0, 7),
        hundredths(-4, 4),
        (names, hasIdle, speed, direction) => {
          const animator = animate(clips, {
            root: { type: 'locomotion', gaits: names, idle: hasIdle ? 'Idle' : undefined },
          });
          animator.set('speed', speed);
          animator.set('direction', direction);
          // Over many whole cycles, however slowly it steps.
          const seconds = 100 / (speed || 1);
          const { x, z } = run(animator, 100, seconds / 100);
          const miss = Math.hypot(
            x / seconds - speed * Math.sin(direction),
            z / seconds - speed * Math.cos(direction),
          );
          expect(miss).toBeLessThanOrEqual(0.005 * speed);
        },
      ),
    );
  });
});

describe('masks and weights', () => {
  const bent = keyed(
    'Bent',
    1,
    Object.fromEntries(['Spine', 'Chest', 'Head', 'Arm'].map((joint) => [`${joint}.scale`, () => [2, 2, 2]])),
  );
  const clips = prepare([still('Idle'), bent, still('Up', 1), still('Down', -0.5)]);
  /** How far each joint takes the layer's doubled scale. */
  function weightsUnder(mask) {
    const animator = animate(clips, {
      masks: { named: { include: 'Chest' } },
      root: { type: 'layers', children: ['Idle', { type: 'clip', clip: 'Bent', mask }] },
    });
    const scale = (joint: string) => animator.getJointMatrix(joint).getMaxScaleOnAxis();
    return [
      ['Spine', 'Hips'],
      ['Chest', 'Spine'],
      ['Head', 'Chest'],
      ['Arm', 'Chest'],
    ].map(([joint, parent]) => +(scale(joint) / scale(parent) - 1).toFixed(3));
  }

  it.each([
    ['Chest', [0, 1, 1, 1]],
    ['named', [0, 1, 1, 1]],
    ['lowerBody', [0, 0, 0, 0]],
    [{ exclude: 'Arm' }, [1, 1, 1, 0]],
    [{ joints: ['Spine', 'Arm'] }, [1, 0, 0, 1]],
    [{ include: 'Spine', joints: { Head: 0.2 } }, [1, 1, 0.2, 1]],
    [{ include: 'Spine', feather: 3 }, [0.25, 0.5, 0.75, 0.75]],
  ])('picks joints by %j', (mask, expected) => expect(weightsUnder(mask)).toEqual(expected));

  it('takes a hundred named masks in one graph', () => {
    const names = Array.from({ length: 100 }, (_, index) => `J${index}`);
    const scene = new Group().add(...names.map((name) => Object.assign(new Bone(), { name })));
    const lift = keyed(
      'Lift',
      1,
      Object.fromEntries(names.map((name) => [`${name}.position`, () => [0, 1, 0]])),
    );
    const set = new ClipSet(new Rig(scene, [lift]));
    set.add(lift);
    const masks = Object.fromEntries(names.map((name) => [`only${name}`, { joints: [name] }]));
    const children = names.map(
      (name, index) => ({ type: 'clip', clip: 'Lift', mask: `only${name}`, weight: index / 100 }) as const,
    );
    const animator = new Animator(set, createGraph(set, { masks, root: { type: 'layers', children } }));
    names.forEach((name, index) => expect(animator.getJointPosition(name).y).toBeCloseTo(index / 100, 5));
  });

  it('normalises each joint of a blend over the children whose masks hold it', () => {
    const children = [
      'Up',
      { type: 'clip', clip: 'Down', weight: 3, mask: 'LeftFoot' },
      { type: 'clip', clip: 'Idle', mask: 'Arm' },
    ];
    expect(armAngle(animate(clips, { root: { type: 'blend', children } as never }))).toBeCloseTo(0.5, 3);
  });

  it('shares a graph, and keeps weights and parameters for each character', () => {
    const graph = createGraph(clips, {
      parameters: { down: { type: 'float', damping: 0.5 } },
      nodes: { idle: 'Idle' },
      root: {
        type: 'layers',
        children: [
          { type: 'ref', node: 'idle' },
          { type: 'clip', clip: 'Up', name: 'up', weight: 0 },
          { type: 'clip', clip: 'Down', weight: 'down' },
        ],
      },
    });
    const [first, second] = [new Animator(clips, graph), new Animator(clips, graph)];
    first.setWeight('up', 0.3);
    second.set('down', 1);
    for (const animator of [first, second]) run(animator, 30);
    expect(armAngle(first)).toBeCloseTo(0.3, 3);
    expect(second.get('down')).toBeCloseTo(1 - Math.exp(-1), 6);
    expect(armAngle(second)).toBeCloseTo(-0.5 * (1 - Math.exp(-1)), 3);
  });
});
