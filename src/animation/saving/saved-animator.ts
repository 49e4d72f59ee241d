// An animator's state as plain data. These names are part of the snapshot format.
// They are types and not interfaces, so that they count as `SavedFields`.
import type { SavedFields } from '../../common/saved.js';
import type { ActionOutcome } from '../playback/action.js';
import type { Role } from '../playback/playback.js';

/** What tells a clip from the others of its rig. */
export type SavedClip = { name: string; duration: number; additive: boolean; windows: number };

export type SavedPlayback = {
  time: number;
  speed: number;
  weight: number;
  paused: boolean;
  elapsed: number;
  completions: number;
  justFinished: boolean;
  direction: number;
  isFresh: boolean;
  hasJumped: boolean;
  stride: number;
  influence: number;
  rootShare: number;
  role: Role;
  /** Indices into the clip's windows, in the order in which they opened. */
  openWindows: number[];
};

export type SavedAction = {
  serial: number;
  clip: SavedClip;
  layer: number;
  options: SavedFields;
  playback: SavedPlayback;
  outcome: ActionOutcome | null;
  envelope: number;
  opacity: number;
  lastOpacity: number;
};

export type SavedFade<Item> = {
  entries: { item: Item; weight: number; lastWeight: number }[];
  remaining: number;
};

/** Actions go by their serials. */
export type SavedLayer = { index: number; fade: SavedFade<number | null>; queue: number[]; inertia: number };

/** `own` is what its kind of node adds, children included. */
export type SavedNode = { share: number; lastShare: number; isAwake: boolean; own: SavedFields };

export type SavedBlend = {
  children: SavedNode[];
  weighted: number[];
  active: number[];
  phase: number | null;
};

export type SavedMachine = {
  /** `null` for a state that is empty, or has never been entered. */
  states: (SavedNode | null)[];
  fade: SavedFade<number>;
  guard: number;
  transitionLeft: number;
  progress: number;
  lastProgress: number;
};

export type SavedInertia = {
  offset: number[];
  velocity: number[];
  duration: number;
  dt: number;
  elapsed: number;
  lastElapsed: number;
};

export type SavedTick = {
  translation: number[];
  yaw: number;
  drive: number;
  heightWeight: number;
  steering: number;
};

export type SavedMixer = {
  tick: SavedTick;
  root: SavedNode | null;
  /** Those that are not idle. */
  layers: SavedLayer[];
  inertia: { pose: SavedInertia; travelGap: number[] } | null;
};

export type SavedParameters = { values: number[]; targets: number[] };

export type SavedAnimator = {
  /** Fingerprints of the rig's joints, and of the graph's shape and clips. */
  rig: number;
  graph: number | null;
  paused: boolean;
  timeScale: number;
  parameters: SavedParameters;
  /** What `setWeight` was given. */
  weights: [node: string, weight: number][];
  mixer: SavedMixer;
  actions: SavedAction[];
  nextSerial: number;
  /** As they were raised, with a `SavedClip` for each clip and a serial for each action. */
  events: SavedFields[];
};
