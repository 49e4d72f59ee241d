import type { Collider } from '@dimforge/rapier3d-compat';
import type { Vector3 } from 'three';
import type { Clip, Entity } from '../../core/index.js';
import type { Limb } from '../ragdoll/index.js';
import type { HitShape } from './hit-shape.js';

/** What the `strikeBlocked` event carries, beside the attacker as its `entity`. */
export interface StrikeBlocked {
  /** The shape that was swung. */
  shape: HitShape;
  /** The clip whose window is open. */
  clip: Clip;
  /** What the shape met. */
  collider: Collider;
  /** On that collider, where it is at the end of the tick. */
  point: Vector3;
  /** Of its surface there. */
  normal: Vector3;
  /** Of the part of the shape that met it, in m/s, relative to what it met. */
  velocity: Vector3;
}

/** What the `strike` event carries, beside the attacker as its `entity`. */
export interface Strike extends StrikeBlocked {
  /** The character or the prop that was struck. Undefined for a dynamic body that no entity follows. */
  target: Entity | undefined;
  /** The limb that was struck, if the target has hit boxes or is down. */
  limb: Limb | undefined;
}

declare module '../../core/index.js' {
  interface PluginEvents {
    /** A hit shape met a character or a dynamic body. */
    strike: Strike;
    /** A hit shape met a wall, for the first time in its window. */
    strikeBlocked: StrikeBlocked;
  }
}
