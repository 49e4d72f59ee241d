import { Vector3 } from 'three';
import { Piece, type Cast } from './piece.js';
import { nearestOnSegments } from './segments.js';

/** Lets a ray that runs down a shared edge hit one of its triangles, as a share of their size. */
const EDGE_SLACK = 1e-9;

const edge = new Vector3();
const onAxis = new Vector3();
const onEdge = new Vector3();
const crossing = new Vector3();

/** One triangle in world space, solid from both sides. */
export class TrianglePiece extends Piece {
  readonly a = new Vector3();
  readonly b = new Vector3();
  readonly c = new Vector3();
  /** By the winding. */
  readonly face = new Vector3();
  /** Dotted with a point's offset from `a`, these give its barycentric weights for `b` and `c`. */
  readonly towardB = new Vector3();
  readonly towardC = new Vector3();

  /** Call after setting the corners. Returns false if the triangle has no area. */
  prepare(): boolean {
    const { a, face, towardB, towardC } = this;
    towardB.subVectors(this.c, a);
    edge.subVectors(this.b, a);
    const doubleArea = face.crossVectors(edge, towardB).length();
    if (!(doubleArea > 1e-12)) return false;
    face.divideScalar(doubleArea);
    towardB.cross(face).divideScalar(doubleArea);
    towardC.crossVectors(face, edge).divideScalar(doubleArea);
    return true;
  }

  protected measureCore(bottom: Vector3, top: Vector3): void {
    const bottomHeight = this.heightOf(bottom);
    const topHeight = this.heightOf(top);
    const straddles = bottomHeight * topHeight < 0;
    if (
      straddles &&
      this.covers(crossing.lerpVectors(bottom, top, bottomHeight / (bottomHeight - topHeight)))
    ) {
      // Pierced: the way out is to the side that holds most of the axis.
      const side = bottomHeight + topHeight < 0 ? -1 : 1;
      this.setOnFace(crossing, 0, side);
      this.distance = Math.min(bottomHeight * side, topHeight * side);
      return;
    }
    const bottomIsNearer = Math.abs(bottomHeight) <= Math.abs(topHeight) + 1e-12;
    const near = bottomIsNearer ? bottom : top;
    const nearHeight = bottomIsNearer ? bottomHeight : topHeight;
    this.distance = Infinity;
    if (this.covers(near)) {
      this.setOnFace(
        near,
        nearHeight,
        bottomHeight + topHeight < 0 && !straddles ? -1 : straddles ? Math.sign(nearHeight) : 1,
      );
      if (!straddles) return;
    }
    if (!straddles && this.measureFromBottom(bottom, top)) return;
    const far = bottomIsNearer ? top : bottom;
    const farHeight = bottomIsNearer ? topHeight : bottomHeight;
    if (straddles && this.distance === Infinity && this.covers(far)) {
      this.setOnFace(far, farHeight, Math.sign(farHeight));
    }
    this.measureEdge(bottom, top, this.a, this.b);
    this.measureEdge(bottom, top, this.b, this.c);
    this.measureEdge(bottom, top, this.c, this.a);
  }

  override raycast(cast: Cast): boolean {
    return this.rounding > 0 ? super.raycast(cast) : this.raycastCore(cast);
  }

  raycastCore(cast: Cast): boolean {
    const { origin, direction } = cast;
    const rate = this.face.dot(direction);
    const distance = -this.heightOf(origin) / rate;
    if (!(distance >= 0 && distance <= cast.reach)) return false;
    if (!this.covers(crossing.copy(origin).addScaledVector(direction, distance))) return false;
    cast.normal.copy(this.face).multiplyScalar(rate < 0 ? 1 : -1);
    cast.reach = distance;
    return true;
  }

  private heightOf(point: Vector3): number {
    const { a, face } = this;
    return (point.x - a.x) * face.x + (point.y - a.y) * face.y + (point.z - a.z) * face.z;
  }

  /** Whether a point is straight above or below the triangle. */
  private covers(point: Vector3): boolean {
    edge.subVectors(point, this.a);
    const b = edge.dot(this.towardB);
    const c = edge.dot(this.towardC);
    return b >= -EDGE_SLACK && c >= -EDGE_SLACK && b + c <= 1 + EDGE_SLACK;
  }

  private setOnFace(from: Vector3, height: number, side: number): void {
    this.point.copy(from).addScaledVector(this.face, -height);
    this.normal.copy(this.face).multiplyScalar(side);
    this.distance = Math.abs(height);
    this.onFace = true;
  }

  /** Most often the bottom of the axis is nearest, and to an edge. Returns false, with no measure, if it is not so. */
  private measureFromBottom(bottom: Vector3, top: Vector3): boolean {
    const { a, b, c, normal } = this;
    edge.subVectors(bottom, a);
    const weightB = edge.dot(this.towardB);
    const weightC = edge.dot(this.towardC);
    // Only an edge that the point lies beyond can be nearest.
    if (weightC < 0) this.measureEdgeFrom(bottom, a, b);
    if (weightB < 0) this.measureEdgeFrom(bottom, c, a);
    if (weightB + weightC > 1) this.measureEdgeFrom(bottom, b, c);
    const isFound = this.distance > 1e-9 && this.distance < Infinity;
    // Distance is convex along the axis, so if it grows from the bottom, it is least there.
    if (isFound && normal.subVectors(bottom, this.point).dot(edge.subVectors(top, bottom)) >= 0) {
      normal.divideScalar(this.distance);
      this.onFace = false;
      return true;
    }
    this.distance = Infinity;
    return false;
  }

  private measureEdgeFrom(point: Vector3, from: Vector3, to: Vector3): void {
    const ux = to.x - from.x,
      uy = to.y - from.y,
      uz = to.z - from.z;
    const wx = point.x - from.x,
      wy = point.y - from.y,
      wz = point.z - from.z;
    const share = Math.min(Math.max((ux * wx + uy * wy + uz * wz) / (ux * ux + uy * uy + uz * uz), 0), 1);
    const x = wx - ux * share,
      y = wy - uy * share,
      z = wz - uz * share;
    const distance = Math.sqrt(x * x + y * y + z * z);
    if (distance >= this.distance) return;
    this.distance = distance;
    this.point.set(from.x + ux * share, from.y + uy * share, from.z + uz * share);
  }

  private measureEdge(bottom: Vector3, top: Vector3, from: Vector3, to: Vector3): void {
    nearestOnSegments(bottom, top, from, to, onAxis, onEdge);
    const distance = onAxis.sub(onEdge).length();
    if (distance >= this.distance) return;
    this.distance = distance;
    this.point.copy(onEdge);
    if (distance > 1e-9) this.normal.copy(onAxis).divideScalar(distance);
    else this.normal.copy(this.face);
    this.onFace = false;
  }
}
