import type { Collider, ColliderDesc, RigidBody, World } from '@dimforge/rapier3d-compat';
import { Box3, Quaternion, Vector3, type Vector3Like } from 'three';
import { rapierOf } from '../compat/rapier-copy.js';
import { coarsen } from './plain.js';
import type { SharedCollider } from './sample.js';

/** A hull of more points than this is sent as its box. */
const MOST_POINTS = 64;
const ROUND_SHAPES = ['Capsule', 'Cylinder', 'Cone'] as const;

type AnyShape = { radius?: number; halfHeight?: number; halfExtents?: Vector3Like; vertices?: Float32Array };

function cornersOf(vertices: Float32Array): number[] {
  const { min, max } = new Box3().setFromArray(vertices);
  return [min.x, max.x].flatMap((x) => [min.y, max.y].flatMap((y) => [x, y, min.z, x, y, max.z]));
}

function describeShape(physics: World, collider: Collider): [string, number[]] | undefined {
  const rapier = rapierOf(physics);
  const { shape } = collider;
  const { radius, halfHeight, halfExtents, vertices } = shape as AnyShape;
  if (halfExtents) return ['cuboid', [halfExtents.x, halfExtents.y, halfExtents.z]];
  if (vertices) return ['hull', vertices.length > 3 * MOST_POINTS ? cornersOf(vertices) : [...vertices]];
  if (radius === undefined) return undefined;
  if (halfHeight === undefined) return ['ball', [radius]];
  const name = ROUND_SHAPES.find((known) => shape instanceof rapier[known]) ?? 'Cylinder';
  return [name.toLowerCase(), [halfHeight, radius]];
}

/** The solid colliders of a prop, near enough for a character to walk on and bump into. */
export function describeColliders(physics: World, body: RigidBody): SharedCollider[] {
  const toBody = new Quaternion().copy(body.rotation()).invert();
  return Array.from({ length: body.numColliders() }, (_, index) => body.collider(index)).flatMap(
    (collider) => {
      const shape = collider.isSensor() ? undefined : describeShape(physics, collider);
      if (!shape) return [];
      const position = new Vector3()
        .subVectors(collider.translation(), body.translation())
        .applyQuaternion(toBody);
      const rotation = new Quaternion().copy(collider.rotation()).premultiply(toBody);
      const place = [...position, ...rotation];
      return [coarsen<SharedCollider>([...shape, place, collider.collisionGroups(), collider.mass()])];
    },
  );
}

export function isLoose({ impulseJoints, multibodyJoints }: World, body: RigidBody): boolean {
  if (!body.isValid() || !body.isDynamic()) return false;
  let joints = 0;
  for (const set of [impulseJoints, multibodyJoints])
    set.forEachJointHandleAttachedToRigidBody(body.handle, () => joints++);
  return joints === 0;
}

function toDescription(physics: World, shape: string, sizes: number[]): ColliderDesc | null {
  const { ColliderDesc } = rapierOf(physics);
  const [first, second, third] = sizes;
  if (shape === 'hull') return ColliderDesc.convexHull(new Float32Array(sizes));
  if (shape === 'cuboid') return ColliderDesc.cuboid(first, second, third);
  if (shape === 'ball') return ColliderDesc.ball(first);
  return ColliderDesc[shape as 'capsule' | 'cylinder' | 'cone'](first, second);
}

export function createColliders(physics: World, body: RigidBody, colliders: readonly SharedCollider[]): void {
  for (const [shape, sizes, place, groups, mass] of colliders) {
    const description = toDescription(physics, shape, sizes)
      ?.setTranslation(place[0], place[1], place[2])
      .setRotation(new Quaternion().fromArray(place, 3).normalize())
      .setCollisionGroups(groups)
      .setMass(mass);
    if (description) physics.createCollider(description, body);
  }
}
