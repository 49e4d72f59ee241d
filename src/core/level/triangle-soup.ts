import { Box3, Vector3 } from 'three';

/** Triangles for one collider. The vertices are relative to `origin`, so single precision holds far from zero. */
export interface TriangleBatch {
  /** In world space. */
  origin: Vector3;
  /** x, y and z for each. */
  vertices: Float32Array;
  /** Three vertices for each triangle. */
  indices: Uint32Array;
}

/** Rapier spends time on every collider, so batches are large. This bounds the wait when a character first nears one. */
const MOST_TRIANGLES = 16_384;
/** In metres. Single precision is good to 0.03 mm within half of this. */
const WIDEST = 1024;
/** Origins are multiples of this many metres, so that round coordinates stay round. */
const ORIGIN_STEP = 64;

const point = new Vector3();
const size = new Vector3();
const box = new Box3();

function withRoom<List extends Float64Array | Float32Array | Uint32Array>(list: List, length: number): List {
  if (length <= list.length) return list;
  const longer = new (list.constructor as new (length: number) => List)(2 * length);
  longer.set(list);
  return longer;
}

/** The triangles of many meshes in world space, to be dealt into batches of neighbours. */
export class TriangleSoup {
  private vertices = new Float64Array(0);
  private indices = new Uint32Array(0);
  /** The point by which each triangle is dealt. */
  private places = new Float32Array(0);
  vertexCount = 0;
  private triangleCount = 0;
  private meshStart = 0;

  addVertex({ x, y, z }: Vector3): number {
    const at = this.vertexCount * 3;
    const vertices = (this.vertices = withRoom(this.vertices, at + 3));
    vertices[at] = x;
    vertices[at + 1] = y;
    vertices[at + 2] = z;
    return this.vertexCount++;
  }

  addTriangle(a: number, b: number, c: number): void {
    const at = this.triangleCount++ * 3;
    const indices = (this.indices = withRoom(this.indices, at + 3));
    indices[at] = a;
    indices[at + 1] = b;
    indices[at + 2] = c;
  }

  /** Ends a mesh. Its triangles stay together, unless there are too many for one batch. */
  endMesh(): void {
    const { vertices, indices, meshStart, triangleCount } = this;
    const places = (this.places = withRoom(this.places, triangleCount * 3));
    const isWhole = triangleCount - meshStart <= MOST_TRIANGLES;
    box.makeEmpty();
    for (let at = meshStart * 3; at < triangleCount * 3; at++)
      box.expandByPoint(point.fromArray(vertices, indices[at] * 3));
    box.getCenter(point);
    for (let at = meshStart * 3; at < triangleCount * 3; at += 3) {
      if (!isWhole) point.fromArray(vertices, indices[at] * 3);
      point.toArray(places, at);
    }
    this.meshStart = triangleCount;
  }

  /** Halves the level again and again, until each part is small enough. */
  toBatches(): TriangleBatch[] {
    const batches: TriangleBatch[] = [];
    const copies = new Int32Array(this.vertexCount).fill(-1);
    const waiting = this.triangleCount > 0 ? [new Uint32Array(this.triangleCount).map((_, at) => at)] : [];
    for (let triangles = waiting.pop(); triangles; triangles = waiting.pop()) {
      box.makeEmpty();
      for (let at = 0; at < triangles.length; at++)
        box.expandByPoint(point.fromArray(this.places, triangles[at] * 3));
      const width = Math.max(...box.getSize(size));
      const centre = box.getCenter(new Vector3());
      if (width <= WIDEST && (triangles.length <= MOST_TRIANGLES || width === 0)) {
        batches.push(
          this.copy(triangles, centre.divideScalar(ORIGIN_STEP).round().multiplyScalar(ORIGIN_STEP), copies),
        );
        continue;
      }
      const axis = size.toArray().indexOf(width);
      const middle = this.partition(triangles, axis, centre.getComponent(axis));
      waiting.push(triangles.subarray(middle), triangles.subarray(0, middle));
    }
    return batches;
  }

  /** Moves to the front the triangles that are placed below `limit`, and returns where the rest begin. */
  private partition(triangles: Uint32Array, axis: number, limit: number): number {
    let middle = 0;
    for (let at = 0; at < triangles.length; at++) {
      const triangle = triangles[at];
      if (this.places[triangle * 3 + axis] >= limit) continue;
      triangles[at] = triangles[middle];
      triangles[middle++] = triangle;
    }
    return middle;
  }

  /** `copies` is scratch, with −1 for every vertex before and after. */
  private copy(triangles: Uint32Array, origin: Vector3, copies: Int32Array): TriangleBatch {
    const originals: number[] = [];
    const indices = new Uint32Array(triangles.length * 3);
    for (let at = 0; at < indices.length; at++) {
      const original = this.indices[triangles[(at / 3) | 0] * 3 + (at % 3)];
      if (copies[original] < 0) copies[original] = originals.push(original) - 1;
      indices[at] = copies[original];
    }
    const vertices = new Float32Array(originals.length * 3);
    originals.forEach((original, at) => {
      point
        .fromArray(this.vertices, original * 3)
        .sub(origin)
        .toArray(vertices, at * 3);
      copies[original] = -1;
    });
    return { origin, vertices, indices };
  }
}
