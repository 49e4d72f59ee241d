import { BackSide, Matrix4, Vector3, type InstancedMesh, type Mesh, type Object3D } from 'three';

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

function* placements(mesh: Mesh): Generator<Matrix4, void, void> {
  const instanced = mesh as InstancedMesh;
  if (!instanced.isInstancedMesh) return yield mesh.matrixWorld;
  const matrix = new Matrix4();
  for (let instance = 0; instance < instanced.count; instance++) {
    instanced.getMatrixAt(instance, matrix);
    yield matrix.premultiply(mesh.matrixWorld);
  }
}

function cellAt(cells: Map<string, Cell>, point: Vector3): Cell {
  const origin = point.clone().divideScalar(CELL_SIZE).round().multiplyScalar(CELL_SIZE);
  const key = origin.toArray().join();
  if (!cells.has(key)) cells.set(key, new Cell(origin));
  return cells.get(key)!;
}

function append(cells: Map<string, Cell>, mesh: Mesh, matrix: Matrix4): void {
  const { index, drawRange, attributes } = mesh.geometry;
  const end = Math.min((index ?? attributes.position).count, drawRange.start + drawRange.count);
  const cell = cellAt(cells, mesh.getVertexPosition(0, vertex).applyMatrix4(matrix));
  const first = cell.vertices.length / 3;
  for (let at = 0; at < attributes.position.count; at++) {
    const { x, y, z } = mesh.getVertexPosition(at, vertex).applyMatrix4(matrix).sub(cell.origin);
    if (!Number.isFinite(x + y + z)) {
      throw new RangeError(
        `addLevel() found a vertex that is not finite in the mesh "${mesh.name}". ` +
          'Mend its geometry or its transform, or leave it out with the "filter" option.',
      );
    }
    cell.vertices.push(x, y, z);
  }
  // Winding tells the inside of a solid from its outside, so it must match the side that is drawn.
  const insideOut = !Array.isArray(mesh.material) && mesh.material.side === BackSide;
  const flipped = matrix.determinant() < 0 !== insideOut;
  const corner = (at: number): number => first + (index ? index.getX(at) : at);
  for (let at = drawRange.start; at + 2 < end; at += 3) {
    cell.indices.push(corner(at), corner(at + (flipped ? 2 : 1)), corner(at + (flipped ? 1 : 2)));
  }
}

/** Every triangle under `root`, in world space, as three.js would draw it now. */
export function collectTriangles(root: Object3D, filter?: (mesh: Mesh) => boolean): TriangleBatch[] {
  const cells = new Map<string, Cell>();
  root.updateWorldMatrix(true, false);
  root.updateMatrixWorld(true);
  root.traverse((object) => {
    const mesh = object as Mesh;
    if (!mesh.isMesh || !mesh.geometry.attributes.position?.count || (filter && !filter(mesh))) return;
    // A scale of zero is the usual way to hide an instance.
    for (const matrix of placements(mesh)) if (matrix.getMaxScaleOnAxis() !== 0) append(cells, mesh, matrix);
  });
  return [...cells.values()]
    .filter(({ indices }) => indices.length > 0)
    .map(({ origin, vertices, indices }) => ({
      origin,
      vertices: new Float32Array(vertices),
      indices: new Uint32Array(indices),
    }));
}
