import {
  BackSide,
  Matrix4,
  Vector3,
  type BatchedMesh,
  type InstancedMesh,
  type Mesh,
  type Object3D,
} from 'three';
import { isFiniteVector } from '../../common/checks.js';

/** Triangles for one collider. The vertices are relative to `origin`, so single precision holds far from zero. */
export interface TriangleBatch {
  origin: Vector3;
  vertices: Float32Array;
  indices: Uint32Array;
}

/** Meshes are merged by cells of this size, in metres, since Rapier spends time on every collider at every step. */
const CELL_SIZE = 64;

class Cell {
  readonly vertices: number[] = [];
  readonly indices: number[] = [];
  constructor(readonly origin: Vector3) {}
}

const vertex = new Vector3();

/** A run of a geometry's corners, drawn with a matrix. */
interface Part {
  matrix: Matrix4;
  start: number;
  count: number;
}

function* batchedParts(mesh: BatchedMesh): Generator<Part, void, void> {
  const matrix = new Matrix4();
  for (let id = 0, found = 0; found < mesh.instanceCount; id++) {
    let geometryId: number;
    try {
      geometryId = mesh.getGeometryIdAt(id);
    } catch {
      // three.js has no other way to tell that an instance was deleted.
      continue;
    }
    found++;
    const { start, count } = mesh.getGeometryRangeAt(geometryId);
    yield { matrix: mesh.getMatrixAt(id, matrix).premultiply(mesh.matrixWorld), start, count };
  }
}

function* parts(mesh: Mesh): Generator<Part, void, void> {
  if ((mesh as BatchedMesh).isBatchedMesh) return yield* batchedParts(mesh as BatchedMesh);
  const { start, count } = mesh.geometry.drawRange;
  const instanced = mesh as InstancedMesh;
  if (!instanced.isInstancedMesh) return yield { matrix: mesh.matrixWorld, start, count };
  const matrix = new Matrix4();
  for (let instance = 0; instance < instanced.count; instance++) {
    instanced.getMatrixAt(instance, matrix);
    yield { matrix: matrix.premultiply(mesh.matrixWorld), start, count };
  }
}

function cellAt(cells: Map<string, Cell>, point: Vector3): Cell {
  const origin = point.clone().divideScalar(CELL_SIZE).round().multiplyScalar(CELL_SIZE);
  const key = origin.toArray().join();
  if (!cells.has(key)) cells.set(key, new Cell(origin));
  return cells.get(key)!;
}

function append(cells: Map<string, Cell>, mesh: Mesh, { matrix, start, count }: Part): void {
  const { index, attributes } = mesh.geometry;
  const end = Math.min((index ?? attributes.position).count, start + count);
  // A scale of zero is the usual way to hide an instance.
  if (end - start < 3 || matrix.getMaxScaleOnAxis() === 0) return;
  const source = (corner: number): number => (index ? index.getX(corner) : corner);
  const cell = cellAt(cells, readVertex(mesh, source(start), matrix));
  const copies = new Map<number, number>();
  const add = (corner: number): void => {
    const original = source(corner);
    if (!copies.has(original)) {
      const { x, y, z } = readVertex(mesh, original, matrix).sub(cell.origin);
      copies.set(original, cell.vertices.push(x, y, z) / 3 - 1);
    }
    cell.indices.push(copies.get(original)!);
  };
  // Winding tells the inside of a solid from its outside, so it must match the side that is drawn.
  const insideOut = !Array.isArray(mesh.material) && mesh.material.side === BackSide;
  const flipped = matrix.determinant() < 0 !== insideOut;
  for (let corner = start; corner + 2 < end; corner += 3) {
    add(corner);
    add(corner + (flipped ? 2 : 1));
    add(corner + (flipped ? 1 : 2));
  }
}

function readVertex(mesh: Mesh, index: number, matrix: Matrix4): Vector3 {
  if (isFiniteVector(mesh.getVertexPosition(index, vertex).applyMatrix4(matrix))) return vertex;
  throw new RangeError(
    `addLevel() found a vertex that is not finite in the mesh "${mesh.name}". ` +
      'Mend its geometry or its transform, or leave it out with the "filter" option.',
  );
}

/** Every triangle under `root`, in world space, as three.js would draw it now. */
export function collectTriangles(root: Object3D, filter?: (mesh: Mesh) => boolean): TriangleBatch[] {
  const cells = new Map<string, Cell>();
  root.updateWorldMatrix(true, false);
  root.updateMatrixWorld(true);
  root.traverse((object) => {
    const mesh = object as Mesh;
    if (!mesh.isMesh || !mesh.geometry.attributes.position?.count || (filter && !filter(mesh))) return;
    for (const part of parts(mesh)) append(cells, mesh, part);
  });
  return [...cells.values()].map(({ origin, vertices, indices }) => ({
    origin,
    vertices: new Float32Array(vertices),
    indices: new Uint32Array(indices),
  }));
}
