import * as RAPIER from '@dimforge/rapier3d-compat';
import { PlaneGeometry, Quaternion, Vector3 } from 'three';

export interface Scenery {
  boxes: { half: Vector3; at: Vector3; turn?: Quaternion }[];
  mesh?: { vertices: Float32Array; indices: Uint32Array };
}

export const UPRIGHT = new Quaternion();

export function addToRapier(physics: RAPIER.World, { boxes, mesh }: Scenery) {
  for (const { half, at, turn = UPRIGHT } of boxes) {
    physics.createCollider(
      RAPIER.ColliderDesc.cuboid(half.x, half.y, half.z).setTranslation(at.x, at.y, at.z).setRotation(turn),
    );
  }
  if (mesh) physics.createCollider(RAPIER.ColliderDesc.trimesh(mesh.vertices, mesh.indices));
}

export const vector = (x = 0, y = 0, z = 0) => new Vector3(x, y, z);
export const floor = (half: number) => ({ half: vector(half, 0.5, half), at: vector(0, -0.5, 0) });

const SPACING = 3;
const hills = (x: number, z: number) =>
  Math.sin(x * 0.3) * Math.cos(z * 0.23) + 0.1 * Math.sin(x * 1.7 + z * 1.3);

/** A floor with a kerb or a crate between every four starting places. */
export function yard(side: number): Scenery {
  const boxes = [floor(side * SPACING + 20)];
  for (let at = 0; at < side * side; at += 2) {
    const height = at % 6 === 0 ? 1 : 0.2;
    const [x, z] = [(at % side) + 0.5, Math.floor(at / side) + 0.5].map(
      (cell) => (cell - side / 2) * SPACING,
    );
    boxes.push({ half: vector(0.5, height / 2, 0.5), at: vector(x, height / 2, z) });
  }
  return { boxes };
}

/** Rolling ground with a vertex every metre. */
export function terrain(side: number): Scenery {
  const size = side * SPACING + 40;
  const geometry = new PlaneGeometry(size, size, size, size).rotateX(-Math.PI / 2);
  const vertices = geometry.attributes.position.array as Float32Array;
  for (let at = 0; at < vertices.length; at += 3) vertices[at + 1] = hills(vertices[at], vertices[at + 2]);
  return { boxes: [], mesh: { vertices, indices: Uint32Array.from(geometry.index!.array) } };
}

/** Scenery that grows with a crowd, so that its density stays the same, and where each of the crowd starts. */
export function layOut(count: number, build = yard) {
  const side = Math.ceil(Math.sqrt(count));
  const scenery = build(side);
  const starts = Array.from({ length: count }, (_, at) => {
    const [x, z] = [at % side, Math.floor(at / side)].map((cell) => (cell - side / 2) * SPACING);
    return vector(x, (scenery.mesh ? hills(x, z) : 0) + 0.2, z);
  });
  return { scenery, starts };
}

/** Each of a crowd walks a circle of its own, through the others'. This is its heading in radians. */
export const headingOf = (index: number, tick: number) => index + tick / 60;

/** Follows every tenth of a crowd, to check that it really walked. */
export function odometer(feet: Vector3[]) {
  const sample = feet.filter((_, at) => at % 10 === 0).map((now) => ({ now, last: now.clone() }));
  const sum = { ticks: 0, metres: 0 };
  return {
    tick() {
      for (let index = 0; index < sample.length; index++) {
        const { now, last } = sample[index];
        sum.metres += Math.sqrt((now.x - last.x) ** 2 + (now.z - last.z) ** 2);
        last.copy(now);
      }
      return ++sum.ticks;
    },
    meanSpeed() {
      if (feet.some(({ y }) => !(y > -2))) throw new Error('One of a crowd fell through the ground.');
      return (sum.metres / sample.length / sum.ticks) * 60;
    },
  };
}
