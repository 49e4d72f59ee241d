import { Matrix3, Matrix4, type Vector3 } from 'three';
import { indexOf, skinMatrices } from '../skeleton.js';
import { SCULPT_POSE } from './anatomy.js';
import { body } from './body.js';
import { ear } from './ear.js';
import type { Field } from './fields.js';
import { hand } from './hand.js';
import { head } from './head.js';
import { paint, type PaintedSurface } from './paint.js';
import type { MaterialName, Part } from './part.js';
import { gradient, polygonize } from './polygonize.js';
import { shoe } from './shoe.js';
import { simplify } from './simplify.js';

export interface Vertex {
  position: Vector3;
  normal: Vector3;
  joints: number[];
  /** Four bytes that add up to 255. */
  weights: number[];
}

export interface Mesh {
  vertices: Vertex[];
  indices: Record<MaterialName, number[]>;
}

/** The blend of skin matrices that moves a vertex. */
export function blendedMatrix({ joints, weights }: Vertex, matrices: Matrix4[]): Matrix4 {
  const blend = new Matrix4().multiplyScalar(0);
  joints.forEach((joint, slot) => {
    for (let i = 0; i < 16; i++) blend.elements[i] += (matrices[joint].elements[i] * weights[slot]) / 255;
  });
  return blend;
}

const opposite = (joint: string): string =>
  joint.replace(/Left|Right/, (side) => (side === 'Left' ? 'Right' : 'Left'));

function bind(part: Part, { x, y, z }: Vector3): Pick<Vertex, 'joints' | 'weights'> {
  const strongest = Object.entries(part.weights(Math.abs(x), y, z))
    .sort((a, b) => b[1] - a[1])
    .slice(0, 4);
  const total = strongest.reduce((sum, [, weight]) => sum + weight, 0);
  const weights = [0, 1, 2, 3].map((slot) => Math.floor((255 * (strongest[slot]?.[1] ?? 0)) / total));
  weights[0] += 255 - weights.reduce((sum, weight) => sum + weight);
  const joints = weights.map((weight, slot) =>
    weight ? indexOf(x < 0 ? opposite(strongest[slot][0]) : strongest[slot][0]) : 0,
  );
  return { joints, weights };
}

function mirrored(field: Field): Field {
  return (x, y, z) => field(Math.abs(x), y, z);
}

async function addPart(mesh: Mesh, part: Part): Promise<void> {
  const shape = mirrored(part.shape);
  const plain = polygonize(shape, part.bounds, part.cell);
  const dense: PaintedSurface = { ...plain, materials: plain.triangles.map(() => part.material) };
  for (const [material, region] of part.paint) paint(dense, shape, material, mirrored(region));
  const surface = await simplify(dense, shape, part.triangles);

  const sculpted = skinMatrices(SCULPT_POSE);
  for (const sign of part.bounds[0][0] > 0 ? [1, -1] : [1]) {
    const first = mesh.vertices.length;
    for (const point of surface.points) {
      const position = point.clone().setX(sign * point.x);
      const vertex = {
        position,
        normal: gradient(shape, position, 1.3 * part.cell),
        ...bind(part, position),
      };
      if (part.posed) {
        // Undoing the skinning exactly means that posing the T-pose gives back what was sculpted.
        const toRest = blendedMatrix(vertex, sculpted).invert();
        vertex.position.applyMatrix4(toRest);
        vertex.normal.applyMatrix3(new Matrix3().setFromMatrix4(toRest));
      }
      vertex.normal.normalize();
      mesh.vertices.push(vertex);
    }
    surface.triangles.forEach((corners, i) => {
      const wound = sign > 0 ? corners : corners.toReversed();
      mesh.indices[surface.materials[i]].push(...wound.map((corner) => first + corner));
    });
  }
}

/** Builds the skinned mesh in its T-pose. */
export async function buildMesh(): Promise<Mesh> {
  const mesh: Mesh = { vertices: [], indices: { Shell: [], Suit: [], Accent: [] } };
  for (const part of [body, head, ear, hand, shoe]) await addPart(mesh, part);
  return mesh;
}
