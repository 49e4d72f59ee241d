import type { Clip } from '../clip/clip.js';
import type { Action, ActionOutcome } from './action.js';

/** What an animator reports, by type. `weight` is the clip's share of the pose at the time. */
export interface AnimatorEvents {
  /** Playback crossed one of a clip's `events`. */
  clipEvent: { name: string; clip: Clip; weight: number };
  /** Playback entered one of a clip's `windows`. */
  windowStart: { name: string; clip: Clip; weight: number };
  /** Follows every `windowStart`, whatever happens to the clip. */
  windowEnd: { name: string; clip: Clip; interrupted: boolean };
  /** A foot came down, in the clip that has the most weight on the legs. */
  footstep: { foot: 'left' | 'right'; clip: Clip; weight: number };
  /** Something started by `play` is over. */
  actionEnd: { action: Action; outcome: ActionOutcome };
  /** A state machine began a transition. `machine` is its node's name, if it has one. */
  stateChange: { machine: string | undefined; from: string; to: string };
}

export const ANIMATOR_EVENT_TYPES: readonly (keyof AnimatorEvents)[] = [
  'clipEvent',
  'windowStart',
  'windowEnd',
  'footstep',
  'actionEnd',
  'stateChange',
];

/** One event, with its `type`, as `animator.advance` returns it. */
export type AnimatorEvent = {
  [Type in keyof AnimatorEvents]: { type: Type } & AnimatorEvents[Type];
}[keyof AnimatorEvents];
