import type { Collider, RigidBody, World } from '@dimforge/rapier3d-compat';
import type { Vector3 } from 'three';
import type { Controller } from '../controller.js';
import { copyShape } from './copy-shape.js';
import { Frame } from './frame.js';
import { CharacterShape, type Shape } from './shapes.js';

/** What the solver knows of one collider. It is read from Rapier at most once a tick, however many are near it. */
export class Surface extends Frame {
  readonly body: RigidBody | null;
  shape!: Shape;
  enabled = true;
  sensor = false;
  dynamic = false;
  /** On no body, or on a fixed one. */
  fixed = false;
  groups = 0;
  /** The `Surfaces` epoch in which it was last read. */
  epoch = -1;
  /** Rapier's own object for the shape, which `setShape` replaces. */
  private source: object | undefined;

  constructor(
    readonly collider: Collider,
    readonly character: Controller | null,
    physics: World,
  ) {
    super();
    // In a restored world, `parent()` gives the first body for a collider that has none.
    const parent = physics.colliders.raw.coParent(collider.handle);
    this.body = parent === undefined ? null : physics.getRigidBody(parent);
    if (character) this.shape = new CharacterShape(character);
  }

  refresh(physics: World): void {
    const { collider, character, body, rotation } = this;
    if (character) {
      this.enabled = character.state.enabled;
      this.groups = character.tuning.collisionGroups;
      this.position.copy(character.state.position);
      return;
    }
    collider.translation(this.position);
    collider.rotation(rotation);
    this.update();
    this.enabled = collider.isEnabled() && Number.isFinite(this.position.lengthSq() + rotation.w);
    this.sensor = collider.isSensor();
    this.groups = collider.collisionGroups();
    this.fixed = !body || body.isFixed();
    this.dynamic = !this.fixed && body!.isDynamic();
    if (this.source !== collider.shape) {
      this.source = collider.shape;
      this.shape = copyShape(physics, collider);
    }
    this.shape.refresh?.(collider);
  }

  /** Of the collider's material at a point in world space. */
  velocityAt(point: Vector3, target: Vector3): Vector3 {
    if (this.character) return target.addVectors(this.character.velocity, this.character.ground.velocity);
    if (this.fixed) return target.set(0, 0, 0);
    this.body!.velocityAtPoint(point, target);
    return target;
  }
}
