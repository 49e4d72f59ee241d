import type { Object3D, Vector3 } from 'three';

/** A sphere, a capsule or a plane, in the space of a node of the asset. */
export interface SpringCollider {
  readonly node: Object3D;
  readonly offset: Vector3;
  /** The other end of a capsule. */
  readonly tail?: Vector3;
  /** Makes it a plane. */
  readonly normal?: Vector3;
  /** It keeps tails in, not out. */
  readonly inside?: boolean;
}

export interface Contact {
  readonly collider: SpringCollider;
  /** How near the tail may come to the collider's core, or how far it may go from an `inside` one's. In metres. */
  readonly reach: number;
}

/** A bone that swings, in the terms of VRM's spring bones. Every character of an asset may share it. */
export interface Spring {
  readonly node: Object3D;
  /** The end that swings, in the node's space. It is not zero. */
  readonly tail: Vector3;
  /**
   * Whether its length is measured to where its tail was before the bones above it swung in this step. three-vrm
   * does that for a node with a child, which moves the end of a running avatar's hair by some centimetres.
   */
  readonly measuresLate?: boolean;
  /** Read afresh in each step. */
  readonly settings: { readonly stiffness: number; readonly drag: number; readonly gravity: number };
  /** What `stiffness` and `gravity` are multiplied by, for a body of another size than they were chosen for. */
  readonly scale: number;
  /** In world space, for a character whose up is +Y. */
  readonly gravityDirection: Vector3;
  /** The node whose own movement does not swing it. */
  readonly center: Object3D | undefined;
  readonly contacts: readonly Contact[];
}
