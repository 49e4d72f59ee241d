import { QueryFilterFlags, Ray, type Collider } from '@dimforge/rapier3d-compat';
import { Quaternion, Vector3 } from 'three';
import {
  loadFields,
  saveFields,
  saveVector,
  type App,
  type Controller,
  type LoadRefs,
  type SavedFields,
  type SaveRefs,
} from '../../core/index.js';

const SAVED_POSE = { position: 'groundPosition', rotation: 'groundRotation' };

const position = /* @__PURE__ */ new Vector3();
const rotation = /* @__PURE__ */ new Quaternion();
const turn = /* @__PURE__ */ new Quaternion();

/** The collider under a point, less characters and props that are light enough to be pushed aside. */
function findGround(
  { sim, world }: App,
  { up, height, settings }: Controller,
  point: Vector3,
): Collider | undefined {
  const ray = new Ray(point.clone().addScaledVector(up, settings.stepHeight), up.clone().negate());
  const bears = (collider: Collider): boolean => {
    const body = collider.parent();
    if (body?.isDynamic() && body.mass() < settings.mass) return false;
    if (body?.isKinematic() && world.entities.some(({ controller }) => controller?.body === body))
      return false;
    return settings.filter?.(collider) ?? true;
  };
  let reach = settings.stepHeight + height;
  // prettier-ignore
  let ground = sim.physics.castRay(
    ray, reach, true, QueryFilterFlags.EXCLUDE_SENSORS, settings.collisionGroups, undefined, undefined, bears,
  )?.collider;
  if (ground) return ground;
  // Until Rapier has stepped, its queries of the world see no collider.
  sim.physics.forEachCollider((collider) => {
    const distance = collider.castRay(ray, reach, true);
    if (distance >= 0 && !collider.isSensor() && bears(collider)) [ground, reach] = [collider, distance];
  });
  return ground;
}

/** A point of a path, in world space. It moves with the ground that was under it. */
export class Waypoint extends Vector3 {
  /** Undefined where that ground is fixed. */
  private ground: Collider | undefined;
  private readonly groundPosition = new Vector3();
  private readonly groundRotation = new Quaternion();

  /** Ties it to what is under it now. */
  anchor(app: App, controller: Controller): this {
    const ground = findGround(app, controller, this);
    this.ground = ground?.parent()?.isFixed() === false ? ground : undefined;
    if (!this.ground) return this;
    this.groundPosition.copy(this.ground.translation(position));
    this.groundRotation.copy(this.ground.rotation(rotation));
    return this;
  }

  /** Ties it to the ground of another. */
  anchorLike(other: Waypoint): this {
    this.ground = other.ground;
    this.groundPosition.copy(other.groundPosition);
    this.groundRotation.copy(other.groundRotation);
    return this;
  }

  /** Moves it as its ground has moved since the last call, and turns `direction` with it. */
  ride(direction?: Vector3): void {
    const { ground, groundPosition, groundRotation } = this;
    if (!ground?.isValid()) return;
    position.copy(ground.translation(position));
    rotation.copy(ground.rotation(rotation));
    if (position.equals(groundPosition) && rotation.equals(groundRotation)) return;
    turn.copy(groundRotation).invert().premultiply(rotation).normalize();
    this.sub(groundPosition).applyQuaternion(turn).add(position);
    direction?.applyQuaternion(turn);
    groundPosition.copy(position);
    groundRotation.copy(rotation);
  }

  save(refs: SaveRefs): SavedFields {
    const point = saveVector(this);
    if (!this.ground?.isValid()) return { point };
    const collider = refs.kind === 'game' ? null : refs.collider(this.ground);
    return { point, ground: { collider, ...saveFields(this, SAVED_POSE) } };
  }

  load(app: App, saved: SavedFields, refs: LoadRefs): this {
    const ground = saved.ground as SavedFields | undefined;
    this.fromArray(saved.point as number[]);
    if (!ground) return this;
    // A handle means nothing in a saved game, or to another simulation that takes one character.
    if (refs.kind !== 'snapshot' && !refs.isOwn) return this.anchor(app, refs.owner.controller!);
    this.ground = refs.collider(ground.collider as number);
    loadFields(this, SAVED_POSE, ground);
    return this;
  }
}
