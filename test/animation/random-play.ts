import fc from 'fast-check';
import { Animator, createGraph, type Action, type GraphDefinition } from 'surefoot';
import { DT, gait, keyed, prepare, still, turn } from '../support/puppet.js';

const swing = (name: string, duration: number) =>
  keyed(name, duration, {
    'Arm.quaternion': (t) => turn(0, t, t - 0.5),
    'Spine.quaternion': (t) => turn(0.4 * t),
  });
const roll = keyed('Roll', 0.6, {
  'Root.position': (t) => [t * t, 0, 3 * t],
  'Root.quaternion': (t) => turn(0, t),
  'Hips.quaternion': (t) => turn(4 * t),
});

export const makeClips = () =>
  prepare(
    [
      ...[still('Idle'), still('Up', 1), still('Down', -1, 0.3)],
      ...[gait('Walk', 1, 1.5), gait('Run', 0.6, 4, 0.3)],
      ...[swing('Swing', 0.5), swing('Flinch', 0.3), roll],
    ],
    {
      Swing: {
        events: [{ name: 'whoosh', time: 0.1 }],
        windows: [
          { name: 'hit', start: 0.05, end: 0.4 },
          { name: 'cancel', start: 0.2, end: 0.45 },
        ],
      },
      Walk: { windows: [{ name: 'stride', start: 0.1, end: 0.8 }] },
      Flinch: { additive: true },
    },
  );

const aim = {
  type: 'blend1d',
  parameter: 'pitch',
  points: [
    { at: -1, node: 'Down' },
    { at: 0, node: { type: 'clip', clip: 'Swing', loop: 'pingPong', speed: 'sway' } },
    { at: 1, node: 'Up' },
  ],
};
const arms = {
  type: 'machine',
  name: 'arms',
  mask: 'arms',
  states: {
    Free: null,
    Aim: { type: 'ref', node: 'aim' },
    Hit: { type: 'clip', clip: 'Swing', loop: false },
  },
  transitions: [
    { from: 'Free', to: 'Aim', when: ['aiming'], fade: 0.2, interruption: 'higher' },
    { from: 'Aim', to: 'Free', when: [['aiming', '==', false]], interruption: 'none' },
    { from: '*', to: 'Hit', when: ['hit'], inertialize: true, priority: 1 },
    { from: 'Hit', to: 'Free', exitTime: 0.8 },
  ],
};
const legs = {
  type: 'machine',
  states: {
    Move: {
      type: 'locomotion',
      idle: 'Idle',
      gaits: ['Walk', 'Run', { type: 'clip', clip: 'Walk', speed: -1 }],
    },
    Mixed: {
      type: 'blend',
      sync: true,
      children: [{ type: 'clip', clip: 'Walk', name: 'limp' }, 'Run', { type: 'ref', node: 'arms' }],
    },
    Roll: { type: 'clip', clip: 'Roll', repeat: 2, steer: 0.5 },
  },
  transitions: [
    { from: 'Move', to: 'Mixed', when: [['sway', '>', 0.3]], fade: 0.3 },
    { from: 'Mixed', to: 'Move', when: [['sway', '<', 0.3]], exitTime: 0.2 },
    { from: '*', to: 'Roll', when: ['hit', 'aiming'], fade: 0.1 },
    { from: 'Roll', to: 'Move', exitTime: 0.7, inertialize: true },
  ],
};
const plane = {
  type: 'blend2d',
  weight: 'sway',
  parameters: ['pitch', 'speed'],
  points: [
    { at: [0, 0], node: 'Flinch' },
    { at: [1, 1], node: 'Swing' },
    { at: [-1, 2], node: 'Walk' },
  ],
};
const shared = {
  parameters: { aiming: 'bool', hit: 'trigger', pitch: { type: 'float', damping: 0.03 }, sway: 'float' },
  masks: { arms: { include: 'Chest', feather: 1 } },
  nodes: { aim, arms },
};
const layered = { type: 'layers', name: 'limp', children: [legs, { type: 'ref', node: 'arms' }] };

/** Between them they use every type of node. */
export const GRAPHS = [
  { ...shared, root: { type: 'add', children: [layered, plane] } },
  { ...shared, root: legs },
  undefined,
] as unknown as (GraphDefinition | undefined)[];

const between = (min: number, max: number) =>
  fc.integer({ min: min * 100, max: max * 100 }).map((n) => n / 100);
const options = fc.record(
  {
    fade: between(0, 0.4),
    inertialize: fc.boolean(),
    weight: between(0, 1),
    mask: fc.constantFrom('Chest', { include: 'Spine', joints: { Head: 0.5 } }),
    hold: fc.boolean(),
    queue: fc.constantFrom(true, 'hit'),
    loop: fc.constantFrom(true, 'pingPong'),
    speed: between(-2, 2),
    rootMotion: fc.boolean(),
  },
  { requiredKeys: [] },
);
const command = <Name extends string>(name: Name, ...values: fc.Arbitrary<unknown>[]) =>
  fc.tuple(fc.constant(name), ...values);
const wait = command('wait', fc.integer({ min: 1, max: 25 }));

export const commands = fc.array(
  fc.oneof(
    ...[wait, wait, wait, wait],
    command('play', fc.constantFrom('Swing', 'Roll', 'Flinch', 'Walk'), options),
    command('stop', between(0, 0.3)),
    command('set', fc.constantFrom('pitch', 'sway'), between(-1, 1)),
    command('set', fc.constantFrom('speed', 'direction'), between(0, 5)),
    command('set', fc.constantFrom('aiming', 'hit'), fc.boolean()),
    command('weigh', between(0, 2)),
    command('scale', fc.constantFrom(1, 1, 0, 0.5, 3, -1)),
    command('pause', fc.constantFrom(true, false, false)),
    command('touch', fc.nat(9), fc.constantFrom('seek', 'speed', 'weight', 'pause', 'replay'), between(0, 1)),
  ),
  { minLength: 10, maxLength: 40 },
);

export const makeAnimator = (clips, graph: GraphDefinition | undefined) =>
  new Animator(clips, graph && createGraph(clips, graph));

const nameOf = (value) => value?.name ?? (value as Action)?.serial ?? value;

/** All that can be seen of an animator between ticks. Poses are compared as text, bit for bit. */
export function look(animator) {
  const { motion, drive, heightWeight, steering } = animator.mixer.tick;
  const pose = (alpha: number) => Buffer.from(animator.mixer.pose(alpha).slice().buffer).toString('base64');
  return JSON.stringify([
    [motion, drive, heightWeight, steering, animator.inspect(), pose(0), pose(0.4), pose(1)],
    animator.playing.map((p) => [p.clip.name, p.time, p.influence, p.elapsed, p.completions, p.outcome]),
  ]);
}

/** Carries the commands out, and returns what was seen after each tick. */
export function obey(animator, script: readonly unknown[][], beforeTick = () => {}) {
  const seen: string[] = [];
  for (const [name, a, b, c] of script as [string, never, never, never][]) {
    if (name === 'play') animator.play(a, b);
    if (name === 'stop') animator.stop(a);
    if (name === 'set' && animator.graph) animator.set(a, b);
    if (name === 'weigh' && animator.graph) animator.setWeight('limp', a);
    if (name === 'scale') animator.timeScale = a;
    if (name === 'pause') animator.paused = a;
    const playback = name === 'touch' && animator.playing[a % animator.playing.length];
    if (playback && (b === 'speed' || b === 'weight')) playback[b] = c;
    else if (playback) playback[b](c);
    for (let tick = 0; name === 'wait' && tick < a; tick++) {
      beforeTick();
      const events = animator.advance(DT).map((event) => Object.values(event).map(nameOf));
      seen.push(JSON.stringify(events) + look(animator));
    }
  }
  return seen;
}
