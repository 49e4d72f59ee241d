import type { Collider, World } from '@dimforge/rapier3d-compat';
import type { Box3 } from 'three';
import { scratchVectors } from './rapier-copy.js';

const vectorsOf = /* @__PURE__ */ scratchVectors();

/** Searches Rapier's own tree, which has each collider where the last step left it. */
export class RapierTree {
  readonly found: Collider[] = [];
  private count = 0;

  constructor(private readonly physics: World) {}

  /** Writes the colliders that may meet `box` to the front of `found`, and returns how many. */
  search({ min, max }: Box3): number {
    const { broadPhase, narrowPhase, bodies, colliders } = this.physics;
    const [centre, half] = vectorsOf(this.physics);
    centre.x = (max.x + min.x) / 2;
    centre.y = (max.y + min.y) / 2;
    centre.z = (max.z + min.z) / 2;
    half.x = (max.x - min.x) / 2;
    half.y = (max.y - min.y) / 2;
    half.z = (max.z - min.z) / 2;
    this.count = 0;
    broadPhase.raw.collidersWithAabbIntersectingAabb(
      narrowPhase.raw,
      bodies.raw,
      colliders.raw,
      centre,
      half,
      this.note,
    );
    return this.count;
  }

  private readonly note = (handle: number): boolean => {
    const collider = this.physics.getCollider(handle);
    if (collider) this.found[this.count++] = collider;
    return true;
  };
}
