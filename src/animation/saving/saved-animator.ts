// An animator's state as plain data. These names are part of the snapshot format, and `format-1.ts` reads older ones.
// Things go by name and not by index, so that the state still fits after clips, states or parameters are added.
// They are types and not interfaces, so that they count as `SavedFields`.
import type { SavedFields } from '../../common/saved.js';
import type { ActionOutcome } from '../playback/action.js';
import type { MotionRole } from '../playback/playback.js';

export const ANIMATOR_FORMAT = 2;

export type SavedClip = { name: string; duration: number; additive: boolean };

export type SavedWindow = { name: string; start: number; end: number };

export type SavedPlayback = {
  time: number;
  speed: number;
  weight: number;
  paused: boolean;
  elapsed: number;
  completions: number;
  justFinished: boolean;
  pingPongSign: number;
  atPassStart: boolean;
  seeked: boolean;
  stride: number;
  influence: number;
  rootShare: number;
  motion: MotionRole;
  /** Left out when false. */
  hasGaitPlayer?: boolean;
  /** In the order in which they opened. */
  openWindows: SavedWindow[];
};

export type SavedAction = {
  serial: number;
  clip: SavedClip;
  layer: number;
  options: SavedFields;
  /** What the name in its `mask` option stood for, if it was one of a graph's masks. */
  maskDefinition: SavedFields | null;
  playback: SavedPlayback;
  outcome: ActionOutcome | null;
  fadeOut: number;
  fadedWeight: number;
  previousFadedWeight: number;
};

export type SavedFade<Key> = {
  items: { key: Key; weight: number; previousWeight: number }[];
  secondsLeft: number;
};

/** Actions go by their serials. */
export type SavedLayer = {
  layer: number;
  fade: SavedFade<number | null>;
  queued: number[];
  inertializeSeconds: number;
};

export type SavedNode = {
  /** `clip`, `blend` (any blend space too), `layers`, `machine`, or a custom node's type. */
  type: string;
  /** For a clip node, its clip's name. */
  name: string | null;
  weight: number;
  previousWeight: number;
  running: boolean;
  /** What its type adds, children included. */
  data: SavedFields;
};

export type SavedLayers = { nodes: SavedNode[] };

/** The lists of numbers are indices into `nodes`. */
export type SavedBlend = SavedLayers & { withWeight: number[]; visited: number[]; syncPhase: number | null };

export type SavedCustomNode = SavedBlend & { weights: number[]; state: SavedFields };

export type SavedMachine = {
  /** The states that play something and have been entered. */
  entered: [state: string, node: SavedNode][];
  fade: SavedFade<string>;
  interruptAbove: number;
  transitionSecondsLeft: number;
  laps: number;
  previousLaps: number;
};

export type SavedInertia = {
  poseOffset: number[];
  poseVelocity: number[];
  seconds: number;
  tickSeconds: number;
  time: number;
  previousTime: number;
};

export type SavedTick = {
  translation: number[];
  yaw: number;
  weight: number;
  heightWeight: number;
  steering: number;
  /** What the actions left to the graph: everywhere, and at the root. */
  graphWeight: number;
  graphRootWeight: number;
};

export type SavedMixer = {
  output: SavedTick;
  graph: SavedNode | null;
  /** Those that are not idle. */
  actionLayers: SavedLayer[];
  inertialization: { pose: SavedInertia; travelOffset: number[] } | null;
};

type ByName = Record<string, number | boolean>;

export type SavedParameters = {
  builtIn: ByName;
  declared: ByName;
  /** What each damped parameter was set to. */
  dampedTo: ByName;
};

export type SavedAnimator = {
  format: typeof ANIMATOR_FORMAT;
  /** A fingerprint of the rig's joints. */
  rig: number;
  paused: boolean;
  timeScale: number;
  parameters: SavedParameters;
  /** What `setWeight` was given. */
  nodeWeights: [node: string, weight: number][];
  playing: SavedMixer;
  actions: SavedAction[];
  actionsStarted: number;
  /** As they were raised, with a `SavedClip` for each clip and a serial for each action. */
  events: SavedFields[];
};
