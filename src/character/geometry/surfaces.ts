import { VectorOps, type Collider, type World } from '@dimforge/rapier3d-compat';
import type { Box3 } from 'three';
import type { Controller } from '../controller.js';
import { Surface } from './surface.js';

type RawVector = ReturnType<typeof VectorOps.intoRaw>;

/** Rapier's own wrapper makes and frees these on every call, which takes as long as the search. */
let query: { centre: RawVector; half: RawVector } | undefined;

/** The solver's view of a Rapier world. It is only a cache: dropping it changes no result. */
export class Surfaces {
  private known = new WeakMap<Collider, Surface>();
  private epoch = 0;
  private readonly found: Collider[] = [];
  private foundCount = 0;
  private everything: Surface[] | undefined;

  constructor(private readonly physics: World) {}

  /** Call whenever the user's code or Rapier's step may have changed a collider. */
  expire(): void {
    this.epoch++;
    this.everything = undefined;
  }

  /** Call once Rapier's world has been replaced: any handle may now mean another collider. */
  reset(): void {
    this.known = new WeakMap();
    this.expire();
  }

  addCharacter(controller: Controller): void {
    this.known.set(controller.collider, new Surface(controller.collider, controller, this.physics));
  }

  removeCharacter(controller: Controller): void {
    this.known.delete(controller.collider);
  }

  /** A removed collider must not be touched, or Rapier panics. */
  isInWorld(collider: Collider): boolean {
    return this.physics.getCollider(collider.handle) === collider;
  }

  of(collider: Collider): Surface {
    let surface = this.known.get(collider);
    if (!surface) this.known.set(collider, (surface = new Surface(collider, null, this.physics)));
    if (surface.epoch !== this.epoch) {
      surface.epoch = this.epoch;
      surface.refresh(this.physics);
    }
    return surface;
  }

  /** Writes the surfaces that may meet `box` to the front of `target`, and returns how many. Call after a step. */
  near(box: Box3, target: Surface[]): number {
    this.foundCount = 0;
    const { broadPhase, narrowPhase, bodies, colliders } = this.physics;
    const { min, max } = box;
    const { centre, half } = (query ??= { centre: VectorOps.intoRaw(min), half: VectorOps.intoRaw(min) });
    centre.x = (max.x + min.x) / 2;
    centre.y = (max.y + min.y) / 2;
    centre.z = (max.z + min.z) / 2;
    half.x = (max.x - min.x) / 2;
    half.y = (max.y - min.y) / 2;
    half.z = (max.z - min.z) / 2;
    broadPhase.raw.collidersWithAabbIntersectingAabb(
      narrowPhase.raw,
      bodies.raw,
      colliders.raw,
      centre,
      half,
      this.note,
    );
    for (let at = 0; at < this.foundCount; at++) target[at] = this.of(this.found[at]);
    return this.foundCount;
  }

  /** As `near`, without characters, and at any time: Rapier's tree lacks what was added or moved since its step. */
  nearBeforeStep(box: Box3, target: Surface[]): number {
    let count = 0;
    for (const surface of (this.everything ??= this.listEverything())) {
      if (box.distanceToPoint(surface.position) <= surface.shape.boundingRadius) target[count++] = surface;
    }
    return count;
  }

  private listEverything(): Surface[] {
    this.physics.propagateModifiedBodyPositionsToColliders();
    const all = this.physics.colliders.getAll().map((collider) => this.of(collider));
    return all.filter(({ character, body }) => !character && (!body || body.isEnabled()));
  }

  private readonly note = (handle: number): boolean => {
    const collider = this.physics.getCollider(handle);
    if (collider) this.found[this.foundCount++] = collider;
    return true;
  };
}
