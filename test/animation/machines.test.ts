import type { TransitionDefinition } from 'surefoot';
import { describe, expect, it } from 'vitest';
import { animate, DT, gait, keyed, labels, prepare, run, still, turn } from '../support/puppet.js';

const swing = keyed('Swing', 2, { 'Arm.quaternion': (t) => turn(0, 0, t - 1) });
const clips = prepare([still('Idle'), still('Up', 1), still('Down', -1), gait('Walk', 1, 2), swing]);
const parameters = { go: 'trigger', hurt: 'trigger', level: 'int', aim: 'bool', power: 'float' } as const;
const STATES = { A: 'Idle', B: 'Up', C: 'Down' };

const machine = (transitions: TransitionDefinition[], states: object = STATES) =>
  animate(clips, { parameters, root: { type: 'machine', states: states as never, transitions } });
const armAngle = (animator) => Math.asin((animator.getJointPosition('Hand').y - 1.5) / 0.6);
function statesOver(animator, ticks: number) {
  const states: string[] = [];
  run(animator, ticks, DT, () => states.push(animator.state()));
  return states;
}

describe('a state machine', () => {
  it('waits for all of its conditions, and then cross-fades', () => {
    const animator = machine([
      { from: 'A', to: 'B', when: ['aim', ['level', '==', 2], ['power', '>', 0.5]], fade: 0.5 },
    ]);
    for (const [name, value] of [
      ['aim', true],
      ['level', 2],
      ['power', 0.6],
    ] as const) {
      expect(run(animator, 3).events).toEqual([]);
      animator.set(name, value);
    }
    expect(run(animator, 15).events).toEqual([
      { type: 'stateChange', machine: undefined, from: 'A', to: 'B' },
    ]);
    expect(armAngle(animator)).toBeCloseTo(0.5, 3);
  });

  it('keeps a trigger until a transition uses it, and only until then', () => {
    const animator = machine([
      { from: 'A', to: 'B', when: ['go', 'aim'] },
      { from: 'B', to: 'C', when: ['go'] },
    ]);
    animator.trigger('go');
    run(animator, 10);
    animator.set('aim', true);
    expect(labels(run(animator, 30).events)).toEqual(['stateChange B']);
    expect(animator.get('go')).toBe(false);
  });

  it('leaves at its exit time, which a loop reaches once a lap', () => {
    expect(statesOver(machine([{ from: 'A', to: 'B', exitTime: 0.5 }]), 40).indexOf('B')).toBe(30);
    expect(statesOver(machine([{ from: 'A', to: 'B', exitTime: 2 }]), 130).indexOf('B')).toBe(120);
    const late = machine([{ from: 'A', to: 'B', exitTime: 0.5, when: ['aim'] }]);
    run(late, 40);
    late.set('aim', true);
    expect(40 + statesOver(late, 60).indexOf('B')).toBe(90);
  });

  it('takes an any-state transition from every state but its own target', () => {
    const animator = machine([
      { from: '*', to: 'C', when: ['aim'] },
      { from: 'A', to: 'B', when: ['go'] },
    ]);
    animator.trigger('go');
    run(animator, 2);
    animator.set('aim', true);
    expect(labels(run(animator, 60).events)).toEqual(['stateChange C']);
  });

  it('prefers the higher priority, and then the first', () => {
    for (const [priority, winner] of [
      [0, 'B'],
      [1, 'C'],
    ] as const) {
      const animator = machine([
        { from: 'A', to: 'B', when: ['go'] },
        { from: 'A', to: 'C', when: ['go'], priority },
      ]);
      animator.trigger('go');
      expect(statesOver(animator, 1)).toEqual([winner]);
    }
  });

  it.each([
    ['any', 0, 5],
    ['higher', 0, 30],
    ['higher', 1, 5],
    ['none', 9, 30],
  ] as const)('with interruption %s, lets priority %i in at tick %i', (interruption, priority, tick) => {
    const animator = machine([
      { from: 'A', to: 'B', when: ['go'], fade: 0.5, interruption },
      { from: 'B', to: 'C', when: ['hurt'], priority },
    ]);
    animator.trigger('go');
    run(animator, 5);
    animator.trigger('hurt');
    expect(5 + statesOver(animator, 40).indexOf('C')).toBe(tick);
  });

  it('nests, and starts an inner machine afresh each time that it is entered', () => {
    const inner = {
      type: 'machine',
      name: 'inner',
      states: { Rise: 'Up', Sink: 'Down' },
      transitions: [{ from: 'Rise', to: 'Sink', exitTime: 0.25, fade: 0 }],
    };
    const toggle = [
      { from: 'A', to: 'B', when: ['go'], fade: 0 },
      { from: 'B', to: 'A', when: ['go'], fade: 0 },
    ];
    const animator = machine(toggle, { A: 'Idle', B: inner });
    for (let visit = 0; visit < 2; visit++) {
      animator.trigger('go');
      run(animator, 10);
      expect([animator.state('inner'), armAngle(animator)]).toEqual(['Rise', expect.closeTo(1, 4)]);
      run(animator, 10);
      expect([animator.state('inner'), armAngle(animator)]).toEqual(['Sink', expect.closeTo(-1, 4)]);
      animator.trigger('go');
      run(animator, 1);
    }
  });

  it('shows what is beneath through an empty state, root motion included', () => {
    const layer = {
      type: 'machine',
      states: { Off: null, On: 'Up' },
      transitions: [{ from: 'Off', to: 'On', when: ['aim'], fade: 1 }],
    };
    const animator = animate(clips, {
      parameters,
      root: { type: 'layers', children: ['Walk', layer as never] },
    });
    expect(run(animator, 60).z).toBeCloseTo(2, 5);
    animator.set('aim', true);
    run(animator, 30);
    expect(armAngle(animator)).toBeCloseTo(0.5, 3);
    expect(animator.rootDelta.translation.z).toBeCloseTo(DT, 6);
  });

  describe('with inertialization', () => {
    function anglesAround(transition: object, states: object) {
      const animator = machine([{ from: 'A', to: 'B', when: ['go'], fade: 0.4, ...transition }], states);
      const angles: number[] = [];
      run(animator, 70, DT, (tick) => {
        angles.push(armAngle(animator));
        if (tick === 39) animator.trigger('go');
        expect(animator.playing).toHaveLength(1);
      });
      return angles;
    }

    it('keeps the pose and its velocity at the cut, plays one clip only, and arrives on time', () => {
      const angles = anglesAround({ inertialize: true }, { A: 'Swing', B: 'Down' });
      // The swing rises at 1 rad/s, and still does just after the cut, though the new pose lies below.
      expect((angles[40] - angles[39]) / DT).toBeGreaterThan(0.6);
      const accelerations = angles
        .slice(2)
        .map((angle, tick) => Math.abs(angle - 2 * angles[tick + 1] + angles[tick]) / DT ** 2);
      expect(Math.max(...accelerations)).toBeLessThan(40);
      expect(angles[63]).toBeCloseTo(-1, 4);
    });

    it('starts a state over without a pop', () => {
      const angles = anglesAround({ to: 'A' }, { A: 'Swing' });
      expect(Math.max(...angles.slice(1).map((angle, tick) => Math.abs(angle - angles[tick])))).toBeLessThan(
        0.04,
      );
      expect(angles[69]).toBeCloseTo(0.5 - 1, 4);
    });
  });
});
