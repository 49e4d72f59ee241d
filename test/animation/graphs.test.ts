import { readFileSync } from 'node:fs';
import { Animator, createGraph, parseGraph } from 'surefoot';
import { describe, expect, it } from 'vitest';
import { animate, gait, prepare, run, still } from '../support/puppet.js';

const clips = prepare([still('Idle'), still('Up', 1), still('Down', -1), gait('Walk', 1, 2)]);
const VERSION_1 = readFileSync(new URL('graph-v1.json', import.meta.url), 'utf8');

describe('a graph in JSON', () => {
  it.each([
    ['as it was stored', VERSION_1],
    ['with a byte-order mark and CRLF', `\uFEFF${VERSION_1.replaceAll('\n', '\r\n')}`],
    ['already parsed', JSON.parse(VERSION_1)],
    ['after a round trip', JSON.stringify(parseGraph(clips, VERSION_1))],
  ])('opens version 1 %s', (_, json) => {
    const animator = new Animator(clips, parseGraph(clips, json));
    animator.set('speed', -1);
    animator.set('aiming', true);
    animator.set('pitch', 0.5);
    expect(run(animator, 120).z).toBeCloseTo(-2, 3);
    expect(animator.state('arms')).toBe('Aim');
    expect(animator.getJointPosition('Hand').y).toBeCloseTo(1.5 + 0.6 * Math.sin(0.5), 3);
  });

  it.each([
    [VERSION_1.slice(0, 200), /not JSON.*whole file/],
    ['<!doctype html>', /not JSON/],
    ['[]', /it is a list. Give an object/],
    ['{ "root": "Idle" }', /no version. Add "version": 1/],
    ['{ "version": 2, "root": "Idle", "future": 1 }', /at version: it is 2.*Upgrade surefoot/],
    ['{ "version": 1 }', /at root: it is undefined/],
  ])('refuses text %#', (json, message) => expect(() => parseGraph(clips, json)).toThrow(message));
});

describe('a faulty graph is refused when it is built, with the path and the nearest name', () => {
  const inState = (node, transitions = []) => ({
    type: 'machine',
    states: { Move: node, Rest: 'Idle' },
    transitions,
  });
  const loop = { type: 'blend', children: ['Idle'] as unknown[] };
  loop.children.push({ type: 'layers', children: [loop] });
  const doubling = Object.fromEntries(
    Array.from({ length: 30 }, (_, n) => [
      `n${n}`,
      n ? { type: 'blend', children: [0, 1].map(() => ({ type: 'ref', node: `n${n - 1}` })) } : 'Idle',
    ]),
  );
  const leave = (more) => ({
    root: inState('Idle', [{ from: 'Move', to: 'Rest', when: ['grounded'], ...more }] as never),
  });

  it.each([
    [
      { root: inState({ type: 'blend', children: ['Idle', 'Wlk'] }) },
      /root.states.Move.children\[1\]: Puppet has no clip "Wlk". Did you mean "Walk"/,
    ],
    [
      { root: { type: 'clip', clip: 'Idle', mask: { include: 'Spin' } } },
      /root.mask: Puppet has no joint "Spin". Did you mean "Spine"/,
    ],
    [{ masks: { arms: { joints: ['Hnd'] } }, root: 'Idle' }, /masks.arms: .* Did you mean "Hand"/],
    [
      { root: { type: 'blend1d', parameter: 'sped', points: [] } },
      /root.parameter: .* no parameter "sped". Did you mean "speed"/,
    ],
    [leave({ when: [['airtime', '>', 1]] }), /root.transitions\[0\].when\[0\]: .* Did you mean "airTime"/],
    [leave({ when: [['grounded', '>', 1]] }), /The bool "grounded" has no comparison ">"/],
    [leave({ when: ['speed'] }), /What the float "speed" is compared with is true/],
    [leave({ when: [] }), /no condition and no exitTime/],
    [leave({ to: 'Rst' }), /root.transitions\[0\].to: .* Did you mean "Rest"/],
    [leave({ fade: -1 }), /root.transitions\[0\]: fade is -1/],
    [{ root: loop }, /root.children\[1\].children\[0\]: it is the node at root again, which makes a cycle/],
    [
      {
        nodes: { a: { type: 'ref', node: 'b' }, b: inState({ type: 'ref', node: 'a' }) },
        root: { type: 'ref', node: 'a' },
      },
      /\(a\).\(b\).states.Move.\(a\).*cycle/,
    ],
    [{ nodes: { spare: 'Wlk' }, root: 'Idle' }, /nodes.spare: .* Did you mean "Walk"/],
    [{ nodes: doubling, root: { type: 'ref', node: 'n29' } }, /may have 10000 nodes/],
    [{ root: { type: 'layer', children: [] } }, /no type "layer". Did you mean "layers"/],
    [{ root: { type: 'clip', clip: 'Idle', wieght: 1 } }, /Did you mean "weight"/],
    [{ root: { type: 'locomotion', gaits: ['Walk', 'Up'] } }, /root.gaits\[1\]: "Up" does not travel/],
    [
      { parameters: { count: { type: 'int', value: 0.5 } }, root: 'Idle' },
      /parameters.count: .* Give a whole number/,
    ],
  ])('case %#', (definition, message) =>
    expect(() => createGraph(clips, definition as never)).toThrow(message),
  );
});

describe('a built graph', () => {
  it('does not change with its definition', () => {
    const definition = { root: { type: 'clip' as const, clip: 'Walk', speed: 1 } };
    const graph = createGraph(clips, definition);
    definition.root.speed = 5;
    expect(run(new Animator(clips, graph), 60).z).toBeCloseTo(2, 5);
  });

  it('writes down its initial state, which would otherwise hang on the order of keys', () => {
    const graph = createGraph(clips, { root: { type: 'machine', states: { Z: 'Up', A: 'Down' } } });
    expect(graph.toJSON().root).toMatchObject({ initial: 'Z' });
  });

  it('checks the names and types of parameters, at run time', () => {
    const animator = new Animator(clips, createGraph(clips, { parameters: { aim: 'bool' }, root: 'Idle' }));
    expect(() => animator.set('aimm' as never, true as never)).toThrow('Did you mean "aim"?');
    expect(() => animator.set('aim', 1 as never)).toThrow('The bool parameter "aim" cannot be 1');
    expect(() => animator.set('speed', NaN)).toThrow('cannot be NaN');
    expect(animator.inspect().parameters).toMatchObject({ aim: false, speed: 0 });
  });

  it("is refused by another rig's animator", () => {
    const { graph } = animate(clips, { root: 'Idle' });
    expect(() => new Animator(prepare([still('Idle')]), graph)).toThrow('was not built for Puppet');
  });
});
