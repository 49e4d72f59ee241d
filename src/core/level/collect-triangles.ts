import {
  BackSide,
  Matrix4,
  Vector3,
  type BatchedMesh,
  type InstancedMesh,
  type Mesh,
  type Object3D,
} from 'three';
import { traverseScenery } from '../../view/scenery.js';
import { TriangleSoup, type TriangleBatch } from './triangle-soup.js';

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

/** `copies` has, for each of the geometry's vertices, its latest copy in the soup, or −1. */
function append(soup: TriangleSoup, mesh: Mesh, { matrix, start, count }: Part, copies: Int32Array): void {
  const { index, attributes } = mesh.geometry;
  const end = Math.min((index ?? attributes.position).count, start + count);
  // A scale of zero is the usual way to hide an instance.
  if (end - start < 3 || matrix.getMaxScaleOnAxis() === 0) return;
  const firstCopy = soup.vertexCount;
  const copyOf = (corner: number): number => {
    const original = index ? index.getX(corner) : corner;
    if (!(copies[original] >= firstCopy))
      copies[original] = soup.addVertex(readVertex(mesh, original, matrix));
    return copies[original];
  };
  // Winding tells the inside of a solid from its outside, so it must match the side that is drawn.
  const insideOut = !Array.isArray(mesh.material) && mesh.material.side === BackSide;
  const flipped = matrix.determinant() < 0 !== insideOut;
  for (let corner = start; corner + 2 < end; corner += 3) {
    soup.addTriangle(copyOf(corner), copyOf(corner + (flipped ? 2 : 1)), copyOf(corner + (flipped ? 1 : 2)));
  }
  soup.endMesh();
}

function readVertex(mesh: Mesh, index: number, matrix: Matrix4): Vector3 {
  // Rapier works in single precision, where a huge number is infinite too.
  const size = mesh.getVertexPosition(index, vertex).applyMatrix4(matrix).manhattanLength();
  if (Number.isFinite(Math.fround(size))) return vertex;
  throw new RangeError(
    `addLevel() found a vertex that is not finite in the mesh "${mesh.name}". ` +
      'Mend its geometry or its transform, or leave it out with the "filter" option.',
  );
}

/**
 * Every triangle under `root`, in world space, as `addLevel` reads it. Characters have capsules, and give none.
 *
 * @example
 * for (const { indices } of collectTriangles(level)) console.log(indices.length / 3);
 */
export function collectTriangles(root: Object3D, filter?: (mesh: Mesh) => boolean): TriangleBatch[] {
  const soup = new TriangleSoup();
  root.updateWorldMatrix(true, false);
  root.updateMatrixWorld(true);
  traverseScenery(root, (object) => {
    const mesh = object as Mesh;
    if (!mesh.isMesh || !mesh.geometry.attributes.position?.count || (filter && !filter(mesh))) return;
    const copies = new Int32Array(mesh.geometry.attributes.position.count).fill(-1);
    for (const part of parts(mesh)) append(soup, mesh, part, copies);
  });
  return soup.toBatches();
}
