import type { Collider } from '@dimforge/rapier3d-compat';
import type { Vector3 } from 'three';
import type { Saved } from '../../common/saved.js';
import type { WarpTarget } from './warp.js';

/** Saves what a move points to outside its character. `name` tells one of a move's targets from another. */
export interface LinkSaver {
  target(name: string, target: WarpTarget): Saved;
  collider(collider: Collider): number;
}

/** Finds it again. */
export interface LinkLoader {
  target(name: string, saved: Saved): WarpTarget;
  /** `point` is a place on it, for a world in which its handle is another. */
  collider(handle: number, point: Vector3): Collider;
}
