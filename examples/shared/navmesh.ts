import { init, NavMeshQuery } from 'recast-navigation';
import { generateSoloNavMesh } from 'recast-navigation/generators';
import { Vector3, type Mesh, type Object3D } from 'three';

/** The corners on the way from one point to another, or to as near it as can be reached. */
export type FindPath = (from: Vector3, to: Vector3) => Vector3[];

/** In metres. Recast takes an agent's sizes in cells. */
const CELL_HEIGHT = 0.1;

/** `cell` is in metres. Stairs need one that is at most half a tread. */
export async function buildNavmesh(level: Object3D, cell = 0.2): Promise<FindPath> {
  await init();
  const positions: number[] = [];
  const corner = new Vector3();
  level.updateMatrixWorld(true);
  for (const { geometry, matrixWorld } of level.children as Mesh[]) {
    const { position } = (geometry.index ? geometry.toNonIndexed() : geometry).attributes;
    for (let vertex = 0; vertex < position.count; vertex++) {
      positions.push(...corner.fromBufferAttribute(position, vertex).applyMatrix4(matrixWorld));
    }
  }
  const indices = Array.from({ length: positions.length / 3 }, (_, index) => index);
  const result = generateSoloNavMesh(positions, indices, {
    cs: cell,
    ch: CELL_HEIGHT,
    walkableRadius: Math.round(0.4 / cell),
    walkableHeight: Math.round(1.8 / CELL_HEIGHT),
    walkableClimb: Math.round(0.3 / CELL_HEIGHT),
    walkableSlopeAngle: 45,
  });
  if (!result.success) throw new Error(`The navmesh could not be built: ${result.error}`);

  const query = new NavMeshQuery(result.navMesh);
  const halfExtents = { x: 1, y: 2, z: 1 };
  return (from, to) =>
    query.computePath(from, to, { halfExtents }).path.map((point) => new Vector3().copy(point));
}
