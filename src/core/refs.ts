import type { Collider, ImpulseJoint, RigidBody } from '@dimforge/rapier3d-compat';
import type { Action } from '../animation/index.js';
import type { Entity } from './components.js';

/** What is being saved or loaded: a whole snapshot, one of a single character, or a saved game. */
export type SaveKind = 'snapshot' | 'character' | 'game';

/** Turns what a component points at into plain data. Actions and Rapier's objects are only for snapshots. */
export interface SaveRefs {
  /** What it goes into. */
  readonly kind: SaveKind;
  /** The entity that has the component. */
  readonly owner: Entity;
  /** Null for none, and for one that has no id. */
  entity(entity: object | null | undefined): number | null;
  /** One of the owner's. It is saved even if it is over. */
  action(action: Action): number;
  /** A Rapier body. */
  body(body: RigidBody): number;
  /** A Rapier collider. */
  collider(collider: Collider): number;
  /** Remembers an object that cannot be saved, for `kept` to give back in this simulation. */
  keep(key: string, object: object): void;
}

/** Finds again what `SaveRefs` saved. */
export interface LoadRefs<Value = unknown> {
  /** What it comes from. */
  readonly kind: SaveKind;
  /** The entity that gets the component. Its capsule and its animator are loaded already. */
  readonly owner: Entity;
  /** Whether this very simulation saved it. If not, `previous` and `kept` give what is in that place now. */
  readonly isOwn: boolean;
  /** Whether it comes from a server. `entity` is then sure to give the right one, or none. Default false. */
  readonly isRemote?: boolean;
  /** The value that was saved, if that was an object and is still known. Load into it to keep it the same object. */
  readonly previous: Value | undefined;
  /** Undefined if there is none. */
  entity(id: number | null): Entity | undefined;
  /** One of the owner's. */
  action(id: number): Action;
  /** One that had been removed is not valid. */
  body(id: number): RigidBody;
  /** One that had been removed is not valid. In another simulation, a single character's may be any other. */
  collider(id: number): Collider;
  /** By its `handle`. One that had been removed is not valid. */
  joint(handle: number): ImpulseJoint;
  /** What `keep` was given, if it is still known. */
  kept<Kept extends object>(key: string): Kept | undefined;
}
