import type { Box3 } from 'three';
import type { PieceList } from './piece-list.js';
import type { Frame } from './frame.js';

const LEAF_SIZE = 4;

function overlaps(bounds: Float32Array, at: number, { min, max }: Box3): boolean {
  return (
    bounds[at] <= max.x &&
    bounds[at + 3] >= min.x &&
    bounds[at + 2] <= max.z &&
    bounds[at + 5] >= min.z &&
    bounds[at + 1] <= max.y &&
    bounds[at + 4] >= min.y
  );
}

/** A bounding volume hierarchy over a mesh's triangles, in its collider's frame. */
export class TriangleTree {
  /** Six numbers for each triangle, and for each node: the least corner, then the greatest. */
  private readonly triangleBounds: Float32Array;
  private readonly nodeBounds: Float32Array;
  /** Triangles, sorted so that each node's are a run. */
  private readonly order: Uint32Array;
  /** Nodes are in depth-first order. For each: where its run starts, and the node that follows its subtree. */
  private readonly runStart: Uint32Array;
  private readonly skipTo: Uint32Array;
  private nodeCount = 0;

  constructor(
    private readonly vertices: Float32Array,
    private readonly indices: Uint32Array,
  ) {
    const count = Math.floor(indices.length / 3);
    this.triangleBounds = new Float32Array(count * 6);
    this.order = new Uint32Array(count);
    for (let triangle = 0; triangle < count; triangle++) {
      this.order[triangle] = triangle;
      for (let axis = 0; axis < 3; axis++) {
        const a = vertices[indices[triangle * 3] * 3 + axis];
        const b = vertices[indices[triangle * 3 + 1] * 3 + axis];
        const c = vertices[indices[triangle * 3 + 2] * 3 + axis];
        this.triangleBounds[triangle * 6 + axis] = Math.min(a, b, c);
        this.triangleBounds[triangle * 6 + axis + 3] = Math.max(a, b, c);
      }
    }
    this.nodeBounds = new Float32Array(count * 12);
    this.runStart = new Uint32Array(count * 2 + 1);
    this.skipTo = new Uint32Array(count * 2);
    if (count > 0) this.build(0, count);
    this.runStart[this.nodeCount] = count;
    this.nodeBounds = this.nodeBounds.slice(0, this.nodeCount * 6);
    this.runStart = this.runStart.slice(0, this.nodeCount + 1);
    this.skipTo = this.skipTo.slice(0, this.nodeCount);
  }

  /** Adds the triangles whose bounds meet `box`, which is in the collider's frame. */
  collect(box: Box3, frame: Frame, rounding: number, pieces: PieceList): void {
    const { nodeBounds, runStart, skipTo, order, vertices, indices } = this;
    for (let node = 0; node < this.nodeCount;) {
      if (!overlaps(nodeBounds, node * 6, box)) {
        node = skipTo[node];
        continue;
      }
      // An inner node's run starts where its first child's does, so only leaves have anything here.
      for (let at = runStart[node], end = runStart[++node]; at < end; at++) {
        const index = order[at];
        if (!overlaps(this.triangleBounds, index * 6, box)) continue;
        const triangle = pieces.spareTriangle();
        triangle.a.fromArray(vertices, indices[index * 3] * 3);
        triangle.b.fromArray(vertices, indices[index * 3 + 1] * 3);
        triangle.c.fromArray(vertices, indices[index * 3 + 2] * 3);
        pieces.addTriangle(triangle, frame, rounding);
      }
    }
  }

  private build(start: number, end: number): void {
    const { triangleBounds, nodeBounds, order } = this;
    const node = this.nodeCount++;
    this.runStart[node] = start;
    let splitAxis = 0;
    let splitAt = 0;
    let widest = 0;
    for (let axis = 0; axis < 3; axis++) {
      let least = Infinity,
        greatest = -Infinity,
        leastCentre = Infinity,
        greatestCentre = -Infinity;
      for (let at = start; at < end; at++) {
        const low = triangleBounds[order[at] * 6 + axis];
        const high = triangleBounds[order[at] * 6 + axis + 3];
        if (low < least) least = low;
        if (high > greatest) greatest = high;
        if (low + high < leastCentre) leastCentre = low + high;
        if (low + high > greatestCentre) greatestCentre = low + high;
      }
      nodeBounds[node * 6 + axis] = least;
      nodeBounds[node * 6 + axis + 3] = greatest;
      if (greatestCentre - leastCentre > widest) {
        widest = greatestCentre - leastCentre;
        splitAxis = axis;
        splitAt = (leastCentre + greatestCentre) / 2;
      }
    }
    if (end - start > LEAF_SIZE) {
      let middle = this.partition(start, end, splitAxis, splitAt);
      if (middle === start || middle === end) middle = (start + end) >> 1;
      this.build(start, middle);
      this.build(middle, end);
    }
    this.skipTo[node] = this.nodeCount;
  }

  /** Moves to the front the triangles whose doubled centre is below `limit`, and returns where the rest begin. */
  private partition(start: number, end: number, axis: number, limit: number): number {
    const { triangleBounds, order } = this;
    let middle = start;
    for (let at = start; at < end; at++) {
      const triangle = order[at];
      if (triangleBounds[triangle * 6 + axis] + triangleBounds[triangle * 6 + axis + 3] >= limit) continue;
      order[at] = order[middle];
      order[middle++] = triangle;
    }
    return middle;
  }
}
