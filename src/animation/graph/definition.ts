import type { PlaybackOptions } from '../playback/playback-options.js';
import type { MaskDefinition, MaskLike } from '../rig/mask.js';
import type { CustomNodes } from './node-kind.js';
import type { BuiltInParameter, ParameterDefinitions } from './parameters.js';

/** The format that `graph.toJSON()` writes and `parseGraph` reads. */
export const GRAPH_VERSION = 1;

/** A graph as plain data, the same in code and in JSON. `createGraph` checks it and binds it to a character. */
export interface GraphDefinition<Parameters extends ParameterDefinitions = ParameterDefinitions> {
  /** Needed in JSON. */
  version?: typeof GRAPH_VERSION;
  /** Its own parameters, by name. */
  parameters?: Parameters;
  /** Masks that nodes and `play` can then name. */
  masks?: Readonly<Record<string, MaskDefinition>>;
  /** Nodes that `ref` nodes can then use, in any number of places. */
  nodes?: Readonly<Record<string, NodeDefinition<ParameterName<Parameters>>>>;
  /** The node whose pose and root motion are the graph's. */
  root: NodeDefinition<ParameterName<Parameters>>;
}

/** The name of one of a graph's own parameters, or of a built-in one. */
export type ParameterName<Parameters> = NoInfer<keyof Parameters & string> | BuiltInParameter;

/** A node, or a clip's name, which stands for that clip on a loop. `Name` is the graph's parameters. */
export type NodeDefinition<Name extends string = string> =
  | string
  | ClipDefinition<Name>
  | BlendDefinition<Name>
  | LayersDefinition<Name>
  | AddDefinition<Name>
  | Blend1dDefinition<Name>
  | Blend2dDefinition<Name>
  | LocomotionDefinition<Name>
  | MachineDefinition<Name>
  | RefDefinition
  | {
      [Type in keyof CustomNodes]: { type: Type } & NodeOptions<Name> & CustomNodes[Type];
    }[keyof CustomNodes];

export type BuiltInNodeDefinition = Exclude<NodeDefinition, string | { type: keyof CustomNodes }>;

/** What any node takes. */
export interface NodeOptions<Name extends string> {
  /** For `animator.setWeight` and `animator.state`. */
  name?: string;
  /** A number or a parameter. In a blend it is relative; elsewhere it is an opacity from 0 to 1. Default 1. */
  weight?: number | Name;
  /** The joints that it acts on. Default all. */
  mask?: MaskLike;
}

/** Plays one clip. Unlike `animator.play`, it loops and steers by default. */
export interface ClipDefinition<Name extends string>
  extends NodeOptions<Name>, Omit<PlaybackOptions, 'speed'> {
  /** The kind of node. */
  type: 'clip';
  /** Its name or index. */
  clip: string | number;
  /** A multiple of its own pace: a number or a parameter. Default 1. */
  speed?: number | Name;
}

/** What the nodes that can keep their loops in step share. */
interface SyncOptions {
  /** Keeps the looping clips beneath in step, by their footfalls. Default: false for `blend`, else true. */
  sync?: boolean;
}

/** The weighted mean of its children. */
export interface BlendDefinition<Name extends string> extends NodeOptions<Name>, SyncOptions {
  /** The kind of node. */
  type: 'blend';
  /** The nodes to mix, by their relative weights. */
  children: readonly NodeDefinition<Name>[];
}

/** Each child overrides those before it, as far as its weight and mask go. */
export interface LayersDefinition<Name extends string> extends NodeOptions<Name> {
  /** The kind of node. */
  type: 'layers';
  /** From the bottom up. */
  children: readonly NodeDefinition<Name>[];
}

/** Adds its other children to the first. A clip among them that is not additive is taken against its first pose. */
export interface AddDefinition<Name extends string> extends NodeOptions<Name> {
  /** The kind of node. */
  type: 'add';
  /** The base, and then what is added to it. */
  children: readonly NodeDefinition<Name>[];
}

/** Blends the two points on either side of a parameter. */
export interface Blend1dDefinition<Name extends string> extends NodeOptions<Name>, SyncOptions {
  /** The kind of node. */
  type: 'blend1d';
  /** The parameter that picks the place on the line. */
  parameter: Name;
  /** Each node, and the value at which it plays alone. */
  points: readonly { at: number; node: NodeDefinition<Name> }[];
}

/** Blends the points around two parameters. They may lie anywhere. */
export interface Blend2dDefinition<Name extends string> extends NodeOptions<Name>, SyncOptions {
  /** The kind of node. */
  type: 'blend2d';
  /** The parameters that give x and y. */
  parameters: readonly [Name, Name];
  /** Each node, and the position at which it plays alone. */
  points: readonly { at: readonly [number, number]; node: NodeDefinition<Name> }[];
}

/** Places gaits by their own velocities, and blends and paces them to travel at the velocity asked for. */
export interface LocomotionDefinition<Name extends string> extends NodeOptions<Name> {
  /** The kind of node. */
  type: 'locomotion';
  /** What plays at a standstill. With none, the slowest gait slows to a held frame. */
  idle?: NodeDefinition<Name>;
  /** Cycles that travel, in any order. */
  gaits: readonly (string | ClipDefinition<Name>)[];
  /** In metres per second. Default `speed`. */
  speed?: Name;
  /** In radians from ahead, positive to the left. Default `direction`. */
  direction?: Name;
}

/** A state machine: one state at a time, with fades between them. */
export interface MachineDefinition<Name extends string> extends NodeOptions<Name> {
  /** The kind of node. */
  type: 'machine';
  /** `null` is a state that plays nothing, so that what is beneath shows. */
  states: Readonly<Record<string, NodeDefinition<Name> | null>>;
  /** Default: the first state. */
  initial?: string;
  /** When it changes state. Default never. */
  transitions?: readonly TransitionDefinition<Name>[];
}

/** One of the graph's `nodes`. Each use keeps its own clocks. */
export interface RefDefinition {
  /** The kind of node. */
  type: 'ref';
  /** Its name in the graph's `nodes`. */
  node: string;
}

/** How a condition holds a parameter against a value. */
export type Comparison = '<' | '<=' | '==' | '!=' | '>=' | '>';

/** A comparison, or the name of a bool or trigger that must be set. */
export type Condition<Name extends string> = Name | readonly [Name, Comparison, number | boolean];

/** A way from one state of a machine to another. */
export interface TransitionDefinition<Name extends string = string> {
  /** One state, several, or `*` for any but `to` itself. */
  from: string | readonly string[];
  /** The state to enter. */
  to: string;
  /** All must hold. */
  when?: readonly Condition<Name>[];
  /** Waits for this share of the state's clip: 1 is its end. A loop is at it once in each lap. */
  exitTime?: number;
  /** In seconds. Default 0.15. */
  fade?: number;
  /** Cuts to the state and smooths the jump away over `fade`, instead of cross-fading. Default false. */
  inertialize?: boolean;
  /** Of those that are ready the highest wins, and then the first. Default 0. */
  priority?: number;
  /** Which transitions may start before this one is over: any, those of higher priority, or none. Default `any`. */
  interruption?: 'any' | 'higher' | 'none';
}
