import type { Collider, RigidBody, World } from '@dimforge/rapier3d-compat';
import { Box3, Quaternion, type Vector3 } from 'three';
import { parentOf } from '../../compat/rapier-colliders.js';
import type { Controller } from '../controller.js';
import { copyShape, type CopiedShape } from './copy-shape.js';
import { Fingerprint } from './fingerprint.js';
import { ShapeFrame } from './shape-frame.js';
import { CharacterShape, type Shape } from './shapes.js';

const UPRIGHT = new Quaternion();
const UNUSED = new Box3();
const localBounds = new Box3();
const fingerprint = new Fingerprint();

/** What the solver knows of one collider. It is read from Rapier at most once a tick, however many are near it. */
export class Surface extends ShapeFrame {
  body: RigidBody | null = null;
  shape!: Shape;
  /** In world space. Not kept for a character. */
  readonly bounds: Box3;
  enabled = true;
  sensor = false;
  dynamic = false;
  /** On no body, or on a fixed one. */
  fixed = false;
  groups = 0;
  /** Changes if anything above does. */
  fingerprint = 0;
  /** The `Surfaces` epoch in which it was last read. */
  epoch = -1;
  /** Its id in a grid, or −1, and the fingerprint that it had when it was put there. */
  gridId = -1;
  gridFingerprint = 0;
  /** For a `SurfaceReader`: its count of edits or −1, its slots in Rapier, and the step by which the last edit shows. */
  edits = -1;
  colliderSlot = 0;
  bodySlot = 0;
  settlesAt = 0;
  /** Rapier's own object for the shape, which `setShape` replaces. */
  private source: object | undefined;
  private copied: CopiedShape | undefined;

  constructor(
    readonly collider: Collider,
    readonly character: Controller | null,
  ) {
    // One who stands on a character rides a tick behind it, whichever of the two is solved first.
    super(character?.state.previousPosition, character ? UPRIGHT : undefined);
    this.bounds = character ? UNUSED : new Box3();
    if (!character) return;
    this.shape = new CharacterShape(character);
    this.body = character.body;
  }

  /** Makes the next `refresh` read the parent and the shape again. */
  doubt(): void {
    this.source = undefined;
    this.edits = -1;
  }

  /** Reads a collider that is no character's. */
  refresh(physics: World): void {
    const { collider, position, rotation } = this;
    if (this.source !== collider.shape) this.identify(physics);
    const { body, shape } = this;
    position.copy(collider.translation(position));
    rotation.copy(collider.rotation(rotation));
    this.update();
    this.enabled =
      collider.isEnabled() &&
      (!body || body.isEnabled()) &&
      Number.isFinite(position.lengthSq() + rotation.w);
    this.sensor = collider.isSensor();
    this.groups = collider.collisionGroups();
    this.fixed = !body || body.isFixed();
    this.dynamic = !this.fixed && body!.isDynamic();
    shape.refresh?.(collider);
    shape.bound(localBounds);

    const flags = +this.enabled + 2 * +this.sensor + 4 * +this.fixed + 8 * +this.dynamic;
    fingerprint
      .clear()
      .add(collider.handle)
      .add(this.copied!.fingerprint)
      .add(this.groups * 16 + flags);
    fingerprint.addVector(position).addVector(rotation).add(rotation.w);
    const { value } = fingerprint.addVector(localBounds.max).add(shape.boundingRadius);
    if (value === this.fingerprint) return;
    this.fingerprint = value;
    this.bounds.copy(localBounds);
    if (shape.boundingRadius < Infinity) this.boxToWorld(this.bounds);
  }

  /** Of the collider's material at a point in world space. */
  velocityAt(point: Vector3, target: Vector3): Vector3 {
    if (this.character) return target.addVectors(this.character.velocity, this.character.ground.velocity);
    if (this.fixed) return target.set(0, 0, 0);
    return target.copy(this.body!.velocityAtPoint(point, target));
  }

  private identify(physics: World): void {
    const { collider } = this;
    this.body = parentOf(physics, collider);
    this.source = collider.shape;
    this.copied = copyShape(physics, collider, this.copied);
    this.shape = this.copied.shape;
  }
}
