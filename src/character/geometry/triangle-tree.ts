import { Box3 } from 'three';
import { DENSE, type PieceList } from './piece-list.js';
import type { ShapeFrame } from './shape-frame.js';

const LEAF_SIZE = 8;
/** A node is eight words, side by side for the cache's sake: six bounds, then these two. */
const NODE = 8;
/** Where its run of triangles starts, or once it is split, minus its first child's index. */
const START = 6;
const COUNT = 7;

/** The nodes that a search has yet to visit. */
const waiting: number[] = [];

/** The box being searched, as a node's bounds are laid out. */
const sought = new Float64Array(6);

const cluster = new Box3();

/** 1 or 0. It has no branches, since the processor would guess half of them wrong. */
function overlaps(bounds: Float32Array, at: number): number {
  return (
    +(bounds[at] <= sought[3]) &
    +(bounds[at + 1] <= sought[4]) &
    +(bounds[at + 2] <= sought[5]) &
    +(bounds[at + 3] >= sought[0]) &
    +(bounds[at + 4] >= sought[1]) &
    +(bounds[at + 5] >= sought[2])
  );
}

/**
 * A bounding volume hierarchy over a mesh's triangles, in its collider's frame. A node is split when a search first
 * enters it, so there is no long wait at the first touch. The splits come out the same in any order.
 */
export class TriangleTree {
  /** Triangles, sorted so that each node's are a run. */
  private readonly order: Uint32Array;
  /** Six numbers for each place in `order`, and for each node: the least corner, then the greatest. */
  private readonly triangleBounds: Float32Array;
  private nodes = new Int32Array(NODE);
  private nodeBounds = new Float32Array(this.nodes.buffer);
  private nodeCount = 0;

  constructor(
    private readonly vertices: Float32Array,
    private readonly indices: Uint32Array,
  ) {
    const count = Math.floor(indices.length / 3);
    const bounds = (this.triangleBounds = new Float32Array(count * 6));
    this.order = new Uint32Array(count);
    for (let triangle = 0; triangle < count; triangle++) {
      this.order[triangle] = triangle;
      for (let axis = 0; axis < 3; axis++) {
        const a = vertices[indices[triangle * 3] * 3 + axis];
        const b = vertices[indices[triangle * 3 + 1] * 3 + axis];
        const c = vertices[indices[triangle * 3 + 2] * 3 + axis];
        bounds[triangle * 6 + axis] = Math.min(a, b, c);
        bounds[triangle * 6 + axis + 3] = Math.max(a, b, c);
      }
    }
    this.addNode(0, count);
  }

  /** Adds the triangles whose bounds meet `box`, which is in the collider's frame. */
  collect({ min, max }: Box3, frame: ShapeFrame, rounding: number, pieces: PieceList): void {
    sought[0] = min.x;
    sought[1] = min.y;
    sought[2] = min.z;
    sought[3] = max.x;
    sought[4] = max.y;
    sought[5] = max.z;
    const narrowest = Math.min(max.x - min.x, max.y - min.y, max.z - min.z);
    waiting[0] = 0;
    for (let count = 1; count > 0;) {
      const node = waiting[--count];
      const size = this.nodes[node + COUNT];
      if (size <= LEAF_SIZE) this.addLeaf(node, frame, rounding, pieces, false);
      else if (size > DENSE && pieces.takesClusters && this.isShorter(node, narrowest))
        this.addCluster(node, frame, rounding, pieces);
      else {
        const child = this.firstChild(node);
        waiting[count] = child + NODE;
        count += overlaps(this.nodeBounds, child + NODE);
        waiting[count] = child;
        count += overlaps(this.nodeBounds, child);
      }
    }
  }

  /** Whether a node is shorter than `length` on every axis. */
  private isShorter(node: number, length: number): boolean {
    for (let at = node; at < node + 3; at++)
      if (this.nodeBounds[at + 3] - this.nodeBounds[at] >= length) return false;
    return true;
  }

  private firstChild(node: number): number {
    const start = this.nodes[node + START];
    if (start >= 0) this.split(node, start, start + this.nodes[node + COUNT]);
    return -this.nodes[node + START];
  }

  private addCluster(node: number, frame: ShapeFrame, rounding: number, pieces: PieceList): void {
    cluster.min.fromArray(this.nodeBounds, node);
    cluster.max.fromArray(this.nodeBounds, node + 3);
    pieces.addCluster(cluster, frame, rounding, () => {
      if (this.nodes[node + COUNT] <= LEAF_SIZE) return this.addLeaf(node, frame, rounding, pieces, true);
      const child = this.firstChild(node);
      this.addCluster(child, frame, rounding, pieces);
      this.addCluster(child + NODE, frame, rounding, pieces);
    });
  }

  /** Adds a leaf's triangles: `all`, or those that meet the box being searched. */
  private addLeaf(node: number, frame: ShapeFrame, rounding: number, pieces: PieceList, all: boolean): void {
    const { order, vertices, indices, triangleBounds, nodes } = this;
    const start = nodes[node + START];
    for (let at = start, end = start + nodes[node + COUNT]; at < end; at++) {
      if (!all && !overlaps(triangleBounds, at * 6)) continue;
      const triangle = pieces.spareTriangle();
      triangle.a.fromArray(vertices, indices[order[at] * 3] * 3);
      triangle.b.fromArray(vertices, indices[order[at] * 3 + 1] * 3);
      triangle.c.fromArray(vertices, indices[order[at] * 3 + 2] * 3);
      pieces.addTriangle(triangle, frame, rounding);
    }
  }

  private addNode(start: number, end: number): void {
    if (this.nodeCount * NODE === this.nodes.length) this.grow();
    const { triangleBounds, nodeBounds, nodes } = this;
    const node = this.nodeCount++ * NODE;
    nodes[node + START] = start;
    nodes[node + COUNT] = end - start;
    for (let axis = 0; axis < 3; axis++) {
      let least = Infinity;
      let greatest = -Infinity;
      for (let at = start * 6 + axis; at < end * 6; at += 6) {
        if (triangleBounds[at] < least) least = triangleBounds[at];
        if (triangleBounds[at + 3] > greatest) greatest = triangleBounds[at + 3];
      }
      nodeBounds[node + axis] = least;
      nodeBounds[node + axis + 3] = greatest;
    }
  }

  private grow(): void {
    const nodes = new Int32Array(this.nodes.length * 2);
    nodes.set(this.nodes);
    this.nodes = nodes;
    this.nodeBounds = new Float32Array(nodes.buffer);
  }

  /** Halves a node along the axis on which its triangles' centres spread most. */
  private split(node: number, start: number, end: number): void {
    const { triangleBounds } = this;
    let splitAxis = 0;
    let splitAt = 0;
    let widest = 0;
    for (let axis = 0; axis < 3; axis++) {
      let least = Infinity;
      let greatest = -Infinity;
      for (let at = start * 6 + axis; at < end * 6; at += 6) {
        const doubledCentre = triangleBounds[at] + triangleBounds[at + 3];
        if (doubledCentre < least) least = doubledCentre;
        if (doubledCentre > greatest) greatest = doubledCentre;
      }
      if (!(greatest - least > widest)) continue;
      widest = greatest - least;
      splitAxis = axis;
      splitAt = (least + greatest) / 2;
    }
    let middle = this.partition(start, end, splitAxis, splitAt);
    if (middle === start || middle === end) middle = (start + end) >> 1;
    this.nodes[node + START] = -this.nodeCount * NODE;
    this.addNode(start, middle);
    this.addNode(middle, end);
  }

  /** Moves to the front the triangles whose doubled centre is below `limit`, and returns where the rest begin. */
  private partition(start: number, end: number, axis: number, limit: number): number {
    const { triangleBounds } = this;
    const isBelow = (at: number): boolean =>
      triangleBounds[at * 6 + axis] + triangleBounds[at * 6 + axis + 3] < limit;
    while (start < end) {
      if (isBelow(start)) start++;
      else if (isBelow(--end)) this.swap(start++, end);
    }
    return start;
  }

  private swap(first: number, second: number): void {
    const { order, triangleBounds } = this;
    const triangle = order[first];
    order[first] = order[second];
    order[second] = triangle;
    for (let part = 0; part < 6; part++) {
      const bound = triangleBounds[first * 6 + part];
      triangleBounds[first * 6 + part] = triangleBounds[second * 6 + part];
      triangleBounds[second * 6 + part] = bound;
    }
  }
}
