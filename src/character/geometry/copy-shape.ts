import type * as Rapier from '@dimforge/rapier3d-compat';
import { ShapeType } from '@dimforge/rapier3d-compat';
import { readShape } from '../../compat/rapier-colliders.js';
import { Fingerprint } from './fingerprint.js';
import {
  BoxShape,
  CapsuleShape,
  CompoundShape,
  HeightfieldShape,
  LatheShape,
  MeshShape,
  RapierShape,
  type Shape,
} from './shapes.js';
import { VoxelShape } from './voxel-shape.js';

function copy(source: Rapier.Shape): Shape {
  const { borderRadius } = source as { borderRadius?: number };
  switch (source.type) {
    case ShapeType.Cuboid:
    case ShapeType.RoundCuboid:
      return new BoxShape((source as Rapier.Cuboid).halfExtents, borderRadius);
    case ShapeType.Ball:
    case ShapeType.Capsule: {
      const { radius, halfHeight } = source as Rapier.Capsule;
      return new CapsuleShape(radius, halfHeight);
    }
    case ShapeType.Cylinder:
    case ShapeType.RoundCylinder:
    case ShapeType.Cone:
    case ShapeType.RoundCone: {
      const { radius, halfHeight, type } = source as Rapier.Cylinder | Rapier.Cone | Rapier.RoundCone;
      // In a world that Rapier 0.19 has restored, a round cone has no size.
      if (!radius) return new RapierShape(true);
      return new LatheShape(
        type === ShapeType.Cone || type === ShapeType.RoundCone,
        radius,
        halfHeight,
        borderRadius,
      );
    }
    case ShapeType.TriMesh:
    case ShapeType.ConvexPolyhedron:
    case ShapeType.RoundConvexPolyhedron: {
      const { vertices, indices } = source as Rapier.ConvexPolyhedron;
      return indices?.length ? new MeshShape(vertices, indices, borderRadius) : new RapierShape(true);
    }
    case ShapeType.HeightField:
      return new HeightfieldShape(source as Rapier.Heightfield);
    case ShapeType.Voxels: {
      const { data, voxelSize } = source as Rapier.Voxels;
      return new VoxelShape(data, voxelSize);
    }
    case ShapeType.Compound: {
      const { shapes, positions, rotations } = source as Rapier.Compound;
      const parts = shapes.map((part, at) => ({
        shape: copy(part),
        position: positions[at],
        rotation: rotations[at],
      }));
      return parts.some(({ shape }) => shape instanceof RapierShape)
        ? new RapierShape(false)
        : new CompoundShape(parts);
    }
    default:
      return new RapierShape(source.type !== ShapeType.Polyline);
  }
}

export interface CopiedShape {
  readonly shape: Shape;
  /** Of every number that it was made from. */
  readonly fingerprint: number;
}

const fingerprint = new Fingerprint();
/** The sizes that can be set in place are read on every tick, so the ones that it was first seen with must not count. */
const LASTING = [
  'type',
  'vertices',
  'indices',
  'heights',
  'nrows',
  'ncols',
  'scale',
  'data',
  'voxelSize',
  'shapes',
  'positions',
  'rotations',
];

/**
 * Copies a collider's shape from Rapier itself, since the arrays that it was made from may have been reused.
 * If it is the same as `previous`, that is kept, with any tree that it has built.
 */
export function copyShape(
  physics: Rapier.World,
  collider: Rapier.Collider,
  previous?: CopiedShape,
): CopiedShape {
  if (collider.isDeformable?.()) return { shape: new RapierShape(false), fingerprint: 0 };
  const source = readShape(physics, collider);
  fingerprint.clear();
  for (const name of LASTING) fingerprint.addAll(Reflect.get(source, name));
  const { value } = fingerprint;
  return value === previous?.fingerprint ? previous : { shape: copy(source), fingerprint: value };
}
