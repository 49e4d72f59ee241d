import { createGraph, type GraphDefinition } from 'surefoot';
import { describe, expect, it } from 'vitest';
import type { MachineNode } from '../../src/animation/graph/nodes/machine-node.js';
import { animate, DT, gait, keyed, labels, prepare, run, turn } from '../support/puppet.js';

const armAt = (name: string, angle: number) => keyed(name, 1, { 'Arm.quaternion': () => turn(0, 0, angle) });
const clips = prepare([armAt('Up', 1), armAt('Down', -1), gait('Walk', 1, 1.5)], {
  Up: { windows: [{ name: 'guard', start: 0, end: 0.9 }] },
});
/** The arm starts at a height of 1.5 m, and is 0.6 m long. */
const armAngle = (animator) => Math.asin((animator.getJointPosition('Hand').y - 1.5) / 0.6);

describe('setGraph', () => {
  it('fades from the old pose to the new one in the time given', () => {
    const animator = animate(clips, { root: 'Up' });
    run(animator, 5);
    animator.setGraph({ root: 'Down' }, { fade: 0.5 });
    const angles = [0, 15, 15].map((ticks) => (run(animator, ticks), armAngle(animator)));
    expect(angles).toEqual([1, 0, -1].map((angle) => expect.closeTo(angle, 3)));
  });

  it('cuts with no fade, and fades to the rest pose with no graph', () => {
    const animator = animate(clips, { root: 'Up' });
    const graph = createGraph(clips, { root: 'Down' });
    animator.setGraph(graph, { fade: 0 });
    expect([animator.graph === graph, armAngle(animator)]).toEqual([true, expect.closeTo(-1, 3)]);
    animator.setGraph(undefined);
    expect([animator.graph, armAngle(animator)]).toEqual([undefined, expect.closeTo(-1, 3)]);
    run(animator, 10);
    expect(armAngle(animator)).toBeCloseTo(0, 3);
  });

  it('keeps actions, and parameters of the same name and type', () => {
    const animator = animate(clips, {
      parameters: { aim: 'float', mode: 'float', gone: 'int' },
      root: 'Down',
    });
    for (const name of ['aim', 'mode', 'speed']) animator.set(name, 1.5);
    const action = animator.play('Up', { mask: 'Chest' });
    run(animator, 6);
    const next = animator.setGraph({
      parameters: { added: { type: 'int', value: 7 }, mode: 'bool', aim: { type: 'float', damping: 1 } },
      root: { type: 'locomotion', gaits: ['Walk'] },
    });
    run(next, 6);
    expect([next.get('aim'), next.get('mode'), next.get('added')]).toEqual([1.5, false, 7]);
    expect(next.rootDelta.translation.z).toBeCloseTo(1.5 * DT, 5);
    expect([action.outcome, action.time]).toEqual([undefined, expect.closeTo(0.2, 6)]);
  });

  it("ends the old graph's open windows", () => {
    const animator = animate(clips, { root: 'Up' });
    expect(labels(run(animator, 5).events, 'windowStart')).toHaveLength(1);
    animator.setGraph({ root: 'Down' });
    expect(run(animator, 90).events).toMatchObject([{ type: 'windowEnd', name: 'guard', interrupted: true }]);
  });

  it('changes nothing if it throws', () => {
    const animator = animate(clips, { root: 'Up' });
    const { graph } = animator;
    run(animator, 5);
    const foreign = createGraph(prepare([armAt('Up', 1)]), { root: 'Up' });
    expect(() => animator.setGraph({ root: 'Dwon' })).toThrow(/Did you mean "Down"/);
    expect(() => animator.setGraph(foreign)).toThrow(/was not built for/);
    expect(() => animator.setGraph({ root: 'Down' }, { fade: -1 })).toThrow(/fade/);
    expect([animator.graph === graph, run(animator, 1).events]).toEqual([true, []]);
    expect(armAngle(animator)).toBeCloseTo(1, 3);
  });
});

it('cuts a machine to a state, with no fade and no stateChange', () => {
  const graph: GraphDefinition = { root: { type: 'machine', states: { A: 'Up', B: 'Down' } } };
  const animator = animate(clips, graph);
  run(animator, 5);
  (animator.mixer.root as MachineNode).cutTo(1, animator.mixer.tick);
  animator.mixer.reweigh();
  expect([animator.state(), armAngle(animator)]).toEqual(['B', expect.closeTo(-1, 3)]);
  expect(run(animator, 1).events.map(({ type }) => type)).toEqual(['windowEnd']);
});
