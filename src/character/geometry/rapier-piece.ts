import { Ray, type PointProjection } from '@dimforge/rapier3d-compat';
import { Vector3 } from 'three';
import { Piece, type Cast } from './piece.js';
import { nearestOnSegments } from './segments.js';

/** Rapier's single-precision answers wobble by about this much, in metres. */
const RAPIER_TOLERANCE = 5e-4;
const MOST_SLIDES = 6;

const onAxis = new Vector3();
const next = new Vector3();
const unused = new Vector3();
const projection = { point: new Vector3(), isInside: false } as PointProjection;

/** Any other shape, measured by Rapier from a ball that slides along the capsule's axis. */
export class RapierPiece extends Piece {
  override tolerance = RAPIER_TOLERANCE;

  /** @param startAt Where the ball starts, from the bottom of the axis (0) to its top (1). */
  constructor(
    private readonly startAt: number,
    convex: boolean,
  ) {
    super();
    this.convex = convex;
  }

  override raycast(cast: Cast): boolean {
    const hit = this.surface.collider.castRayAndGetNormal(
      new Ray(cast.origin, cast.direction),
      cast.reach,
      true,
    );
    if (!hit || hit.timeOfImpact === 0) return false;
    cast.normal.copy(hit.normal);
    cast.reach = hit.timeOfImpact;
    return true;
  }

  protected measureCore(bottom: Vector3, top: Vector3): void {
    const { point, normal } = this;
    onAxis.lerpVectors(bottom, top, this.startAt);
    let isInside: boolean;
    for (let slide = 1; ; slide++) {
      const found = this.surface.collider.projectPoint(onAxis, false, projection);
      if (found) point.copy(found.point);
      else point.y = NaN;
      isInside = !!found?.isInside;
      if (isInside || slide === MOST_SLIDES) break;
      nearestOnSegments(bottom, top, point, point, next, unused);
      if (!(next.distanceToSquared(onAxis) > RAPIER_TOLERANCE ** 2)) break;
      onAxis.copy(next);
    }
    const length = normal.subVectors(onAxis, point).length();
    this.distance = isInside ? -length : length;
    if (length > 1e-6) normal.divideScalar(this.distance);
    else normal.subVectors(onAxis, this.surface.position).normalize();
    if (Number.isNaN(length)) this.distance = Infinity;
  }
}
