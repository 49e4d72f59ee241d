import type { Collider, Ray, RigidBody } from '@dimforge/rapier3d-compat';
import { Matrix4, Quaternion, Vector3, type Box3 } from 'three';
import type { Controller } from '../controller.js';
import { CharacterShape, createShape, type Shape } from './shapes.js';

const ray = { origin: new Vector3(), dir: new Vector3() };
const inverse = new Matrix4();

/** What the solver knows of one collider. It is read from Rapier at most once a tick, however many are near it. */
export class Surface {
  readonly body: RigidBody | null;
  shape!: Shape;
  readonly position = new Vector3();
  readonly rotation = new Quaternion();
  enabled = true;
  sensor = false;
  dynamic = false;
  /** On no body, or on a fixed one. */
  fixed = false;
  groups = 0;
  /** The `Surfaces` epoch in which it was last read. */
  epoch = -1;
  private readonly inverseRotation = new Quaternion();
  private rotated = false;
  /** Rapier's own object for the shape, which `setShape` replaces. */
  private source: object | undefined;

  constructor(
    readonly collider: Collider,
    readonly character: Controller | null,
  ) {
    this.body = collider.parent();
    if (character) this.shape = new CharacterShape(character);
  }

  refresh(): void {
    const { collider, character, body, rotation } = this;
    if (character) {
      this.enabled = character.state.enabled;
      this.groups = character.tuning.collisionGroups;
      this.position.copy(character.state.position);
      return;
    }
    collider.translation(this.position);
    collider.rotation(rotation);
    this.rotated = rotation.x !== 0 || rotation.y !== 0 || rotation.z !== 0;
    this.inverseRotation.copy(rotation.normalize()).conjugate();
    this.enabled = collider.isEnabled() && Number.isFinite(this.position.lengthSq() + rotation.w);
    this.sensor = collider.isSensor();
    this.groups = collider.collisionGroups();
    this.fixed = !body || body.isFixed();
    this.dynamic = !this.fixed && body!.isDynamic();
    if (this.source !== collider.shape) {
      this.source = collider.shape;
      this.shape = createShape(collider);
    }
    this.shape.refresh?.(collider);
  }

  turnToLocal(direction: Vector3): Vector3 {
    return this.rotated ? direction.applyQuaternion(this.inverseRotation) : direction;
  }

  turnToWorld(direction: Vector3): Vector3 {
    return this.rotated ? direction.applyQuaternion(this.rotation) : direction;
  }

  toLocal(point: Vector3): Vector3 {
    return this.turnToLocal(point.sub(this.position));
  }

  toWorld(point: Vector3): Vector3 {
    return this.turnToWorld(point).add(this.position);
  }

  boxToLocal(box: Box3, target: Box3): Box3 {
    target.min.subVectors(box.min, this.position);
    target.max.subVectors(box.max, this.position);
    return this.rotated
      ? target.applyMatrix4(inverse.makeRotationFromQuaternion(this.inverseRotation))
      : target;
  }

  /** Of the collider's material at a point in world space. */
  velocityAt(point: Vector3, target: Vector3): Vector3 {
    if (this.character) return target.addVectors(this.character.velocity, this.character.ground.velocity);
    if (this.fixed) return target.set(0, 0, 0);
    this.body!.velocityAtPoint(point, target);
    return target;
  }

  /** Rapier's ray test, with the contract of `Piece.raycast`. */
  raycast(origin: Vector3, direction: Vector3, reach: number, normal: Vector3): number {
    if (this.character) return Infinity;
    ray.origin.copy(origin);
    ray.dir.copy(direction);
    const hit = this.collider.castRayAndGetNormal(ray as unknown as Ray, reach, true);
    if (!hit || hit.timeOfImpact === 0) return Infinity;
    normal.copy(hit.normal);
    return hit.timeOfImpact;
  }
}
