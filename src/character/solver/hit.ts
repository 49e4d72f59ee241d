import { Vector3 } from 'three';
import type { Piece } from '../geometry/piece.js';
import type { Surface } from '../geometry/surface.js';

/** Where the capsule touches a surface. */
export class Hit {
  surface!: Surface;
  readonly point = new Vector3();
  readonly normal = new Vector3();
  onFace = false;
  /** The share of the sweep that was free. */
  fraction = 0;
  /** Once it is noted as a touch: how fast the two were closing, in m/s. */
  speed = 0;
  /** Once it is judged to be ground: the normal of what the feet would stand on, and its height along up. */
  readonly tread = new Vector3();
  treadHeight = 0;

  take({ surface, point, normal, onFace }: Piece | Hit): this {
    this.surface = surface;
    this.point.copy(point);
    this.normal.copy(normal);
    this.onFace = onFace;
    return this;
  }

  copy(other: Hit): this {
    this.tread.copy(other.tread);
    this.treadHeight = other.treadHeight;
    return this.take(other);
  }
}
