import { PropertyBinding, type Interpolant, type KeyframeTrack, type Object3D } from 'three';
import { checkMembers } from './check-members.js';

export {
  AdditiveAnimationBlendMode,
  InterpolateDiscrete,
  InterpolateLinear,
  InterpolateSmooth,
  ZeroSlopeEnding,
} from 'three';

/** A track's own interpolant. Only this undocumented method gives that of a glTF spline. */
export function createInterpolant(track: KeyframeTrack): Interpolant {
  checkMembers('three', track, ['createInterpolant']);
  return (track as unknown as { createInterpolant(): Interpolant }).createInterpolant();
}

/** three's `PropertyBinding`, with the two methods that its typings leave out. */
export interface Binding {
  getValue(values: unknown[], offset: number): void;
  setValue(values: ArrayLike<unknown>, offset: number): void;
}

export function bindProperty(node: Object3D, path: string): Binding {
  const binding = new PropertyBinding(node, path);
  checkMembers('three', binding, ['getValue', 'setValue']);
  return binding as unknown as Binding;
}
