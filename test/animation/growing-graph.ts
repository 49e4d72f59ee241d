// A graph as a game had it when `format-1.json` was saved, and as it is after the game has gained clips.
import type { GraphDefinition } from 'surefoot';
import { gait, prepare, still } from '../support/puppet.js';

const HIT = { name: 'hit', start: 0.1, end: 0.8 };

export const oldClips = () =>
  prepare(
    [still('Idle'), gait('Walk', 1, 1.5), gait('Run', 0.6, 4, 0.3), still('Fall', 1), still('Swing', -1)],
    {
      Swing: { windows: [HIT] },
    },
  );

/** The new clips stand first, so that nothing keeps its index. */
export const newClips = () =>
  prepare(
    [
      ...[gait('Sprint', 0.5, 7), still('Jump', 0.5), still('Idle'), gait('Walk', 1, 1.5)],
      ...[gait('Run', 0.6, 4, 0.3), still('Fall', 1), still('Swing', -1)],
    ],
    {
      Swing: { windows: [{ name: 'late', start: 0.9, end: 1 }, HIT], events: [{ name: 'grunt', time: 0.7 }] },
      Walk: { events: [{ name: 'jingle', time: 0.5 }] },
    },
  );

export const graphWith = (gaits: string[], states = {}) =>
  ({
    parameters: { lean: { type: 'float', damping: 0.5 }, falling: 'bool' },
    masks: { arms: { include: 'Chest' } },
    root: {
      type: 'machine',
      states: { Move: { type: 'locomotion', idle: 'Idle', gaits }, ...states, Fall: 'Fall' },
      transitions: [{ from: 'Move', to: 'Fall', when: ['falling'], fade: 0.5 }],
    },
  }) as GraphDefinition;

export const OLD_GRAPH = graphWith(['Walk', 'Run']);
export const NEW_GRAPH = graphWith(['Sprint', 'Walk', 'Run'], { Jump: 'Jump' });

/** Leaves it between a walk and a run, a fifth of the way into a fall, and within the swing's window. */
export function playUntilSaved(animator): void {
  const wait = (ticks: number) => Array.from({ length: ticks }, () => animator.advance(1 / 60));
  animator.set('speed', 2.5);
  animator.set('lean', 1);
  wait(20);
  animator.play('Swing', { mask: 'arms', inertialize: true, fade: 0.4 });
  wait(10);
  animator.set('falling', true);
  wait(6);
}

/** What is seen in the next 10 ticks, and then the windows that end. */
export function playOn(animator) {
  const ticks = Array.from({ length: 10 }, () => {
    animator.advance(1 / 60);
    const values = [
      animator.rootDelta.translation.z,
      animator.get('lean'),
      animator.getJointPosition('Hand').y,
    ];
    return values.map((value) => Number(value.toFixed(5)) + 0);
  });
  const playing = animator.playing.map(({ clip, time }) => `${clip.name} ${time.toFixed(5)}`);
  const ended = animator.advance(0.4).flatMap(({ type, name }) => (type === 'windowEnd' ? name : []));
  return { state: animator.state(), ticks, playing, ended };
}
