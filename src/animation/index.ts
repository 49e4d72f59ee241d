export { ClipSet, type ClipLike } from './clip/clip-set.js';
export type { ClipSource, FaceTracks, FunctionTrack, Track } from './clip/clip-source.js';
export type { Clip, ClipOptions } from './clip/clip.js';
export type { ClipEvent, ClipWindow } from './clip/markers.js';
export { defaultMachine } from './graph/default-graph.js';
export type {
  AddDefinition,
  Blend1dDefinition,
  Blend2dDefinition,
  BlendDefinition,
  ClipDefinition,
  Condition,
  GraphDefinition,
  LayersDefinition,
  LocomotionDefinition,
  MachineDefinition,
  NodeDefinition,
  RefDefinition,
  TransitionDefinition,
} from './graph/definition.js';
export type { GaitPlayer, Locomotion } from './graph/gait-player.js';
export { createGraph, parseGraph, type Graph, type GraphOptions } from './graph/graph.js';
export type { CustomNodes, NodeClip, NodeKind, NodeKinds, NodeUpdate } from './graph/node-kind.js';
export type { BuiltInParameter, ParameterDefinition, ParameterDefinitions } from './graph/parameters.js';
export { poseNode, type NodePose, type PoseKind, type PoseNodeUpdate } from './graph/pose-kind.js';
export type { ClipRoles } from './graph/roles.js';
export type { RootMotionOptions } from './motion/extract-motion.js';
export type { Footfall } from './motion/feet.js';
export { addTurned, RootDelta, wrapAngle } from './motion/root-delta.js';
export type { MotionChannels, MotionSource, RootMotion } from './motion/root-motion.js';
export { Action, type ActionOutcome, type Blockable, type PlayOptions } from './playback/action.js';
export { Animator, type SetGraphOptions } from './playback/animator.js';
export type { AnimatorEvent, AnimatorEvents } from './playback/events.js';
export type { PlaybackOptions } from './playback/playback-options.js';
export type { Playback } from './playback/playback.js';
export type { RootMotionOutput } from './playback/root-motion-output.js';
export { TIME_TOLERANCE } from './playback/tick.js';
export { createJointTransform, type JointTransform } from './pose/pose-layout.js';
export type { JointLike, Pose, PoseStep } from './pose/pose.js';
export type { MaskDefinition, MaskLike } from './rig/mask.js';
export { Rig, type RigOptions } from './rig/rig.js';
