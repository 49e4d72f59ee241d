import { Euler, Quaternion, type KeyframeTrack } from 'three';
import {
  createInterpolant,
  InterpolateDiscrete,
  InterpolateLinear,
  InterpolateSmooth,
  ZeroSlopeEnding,
} from '../../compat/three-tracks.js';
import { LANES, ROTATION, valueIndex, weightIndex } from '../pose/pose-layout.js';
import { findProperty, type RigProperty } from '../rig/properties.js';
import type { Rig } from '../rig/rig.js';
import type { TransformTarget } from '../rig/track-target.js';
import { isKeyed, type Track } from './clip-source.js';

/** A track's values over time. */
interface Signal {
  /** What happens between keys. */
  shape: 'step' | 'linear' | 'curved';
  /** Empty for a function, which has none. */
  keyTimes: ArrayLike<number>;
  /** The result may be overwritten by the next call. */
  at(time: number): ArrayLike<number>;
}

/** A track, bound to its place in a rig's pose. */
export interface Curve extends Signal {
  name: string;
  /** Where each of its components goes in a pose. */
  indices: number[];
  /** The entries of a mask that it belongs to. */
  channels: number[];
  /** The joint that it moves, or -1. */
  joint: number;
  isQuaternion: boolean;
}

const range = (count: number, start: number, step: number): number[] =>
  Array.from({ length: count }, (_, index) => start + index * step);

function keyedSignal(track: KeyframeTrack): Signal {
  const interpolation = track.getInterpolation();
  const interpolant = createInterpolant(track);
  if (interpolation === InterpolateSmooth)
    interpolant.settings = { endingStart: ZeroSlopeEnding, endingEnd: ZeroSlopeEnding };
  const shape =
    interpolation === InterpolateDiscrete
      ? 'step'
      : interpolation === InterpolateLinear
        ? 'linear'
        : 'curved';
  const isConstant = shape !== 'curved' && track.values.every(repeatsFirstKey(track));
  return { shape, keyTimes: isConstant ? [0] : track.times, at: (time) => interpolant.evaluate(time) };
}

function repeatsFirstKey({ values, times }: KeyframeTrack): (value: number, index: number) => boolean {
  return (value, index) => value === values[index % (values.length / times.length)];
}

function signalOf(track: Track): Signal {
  if (isKeyed(track)) return keyedSignal(track);
  const at = (time: number): ArrayLike<number> => {
    const value = track.value(time);
    return (typeof value === 'object' ? value : [value]) as ArrayLike<number>;
  };
  return { shape: 'curved', keyTimes: [], at };
}

function propertyCurve(rig: Rig, name: string, signal: Signal, property: RigProperty): Curve {
  const { offset, rest, choices, isQuaternion } = property;
  const curve = {
    ...signal,
    name,
    indices: range(rest.length, rig.layout.firstProperty + offset, 1),
    channels: range(rest.length, rig.layout.firstPropertyWeight + offset, 1),
    joint: -1,
    isQuaternion,
  };
  // The kernel lerps properties, so a quaternion's arc needs frames along it.
  if (isQuaternion && signal.shape === 'linear') curve.shape = 'curved';
  if (choices) {
    curve.at = (time) => {
      const chosen = signal.at(time)[0];
      return choices.map((choice) => (choice === chosen ? 1 : 0));
    };
  }
  return curve;
}

function jointCurve(name: string, signal: Signal, joint: number, target: TransformTarget): Curve {
  const { channel, component, euler } = target;
  const all = range(channel === ROTATION ? 4 : 3, valueIndex(joint, channel), LANES);
  const indices = component < 0 || euler ? all : [all[component]];
  const channels = [weightIndex(joint, channel)];
  return { ...signal, name, indices, channels, joint, isQuaternion: indices.length === 4 };
}

/** Joins the tracks that set one node's Euler angles, whole or one by one, into a quaternion's signal. */
function eulerSignal(parts: [Signal, TransformTarget][]): Signal {
  const rest = parts[0][1].node.rotation.clone();
  const euler = new Euler();
  const quaternion = new Quaternion();
  return {
    shape: parts.every(([{ shape }]) => shape === 'step') ? 'step' : 'curved',
    keyTimes: parts.flatMap(([{ keyTimes }]) => Array.from(keyTimes)).sort((a, b) => a - b),
    at(time) {
      const angles = [rest.x, rest.y, rest.z];
      for (const [signal, { component }] of parts) {
        const values = Array.from(signal.at(time));
        angles.splice(Math.max(component, 0), values.length, ...values);
      }
      return quaternion.setFromEuler(euler.set(angles[0], angles[1], angles[2], rest.order)).toArray();
    },
  };
}

/** Binds tracks to a rig, and lists the names of those that point at nothing in it. */
export function bindCurves(rig: Rig, tracks: readonly Track[]): { curves: Curve[]; unbound: string[] } {
  const curves: Curve[] = [];
  const unbound: string[] = [];
  const eulerParts = new Map<number, [Signal, TransformTarget][]>();
  for (const track of tracks) {
    if (isKeyed(track) && track.times.length === 0) continue;
    const target = rig.targetOf(track.name);
    const property = target && 'path' in target && findProperty(rig.properties, target.node, target.path);
    const joint = target ? rig.jointOf(target.node) : -1;
    if (property) curves.push(propertyCurve(rig, track.name, signalOf(track), property));
    else if (!target || 'path' in target || joint < 0) unbound.push(track.name);
    else if (target.euler)
      eulerParts.set(joint, [...(eulerParts.get(joint) ?? []), [signalOf(track), target]]);
    else curves.push(jointCurve(track.name, signalOf(track), joint, target));
  }
  for (const [joint, parts] of eulerParts) {
    curves.push(jointCurve(`${rig.jointNames[joint]}.rotation`, eulerSignal(parts), joint, parts[0][1]));
  }
  return { curves, unbound };
}
