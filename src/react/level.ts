import type { ThreeElements } from '@react-three/fiber';
import { createElement, useEffect, useRef, type ReactNode } from 'react';
import type { BufferAttribute, Group, InstancedMesh, Object3D } from 'three';
import { collectTriangles, type Level as Colliders, type LevelOptions, type Simulation } from '../index.js';
import { SimulationContext, useInside } from './contexts.js';
import { useOwned, useThrow } from './use-owned.js';

/** The props of `<Level>`: those of a group, and the options of `sim.addLevel`. */
export type LevelProps = LevelOptions & Omit<ThreeElements['group'], 'ref' | 'args'>;

const CHANGES = ['childadded', 'childremoved'] as const;

/** Numbers that change whenever the triangles under `root` may have. */
function describeMeshes(root: Object3D, { filter }: LevelOptions): number[] {
  const numbers: number[] = [];
  // It finds the meshes that `addLevel` would, and reads none of them.
  collectTriangles(root, (mesh) => {
    if (filter && !filter(mesh)) return false;
    const { geometry, matrixWorld, instanceMatrix, count = 1 } = mesh as InstancedMesh;
    const { version = 0 } = geometry.attributes.position as BufferAttribute;
    numbers.push(geometry.id, version, count, instanceMatrix?.version ?? 0, ...matrixWorld.elements);
    return false;
  });
  return numbers;
}

/** Keeps one level's colliders like the meshes of a group. */
class LiveLevel {
  private colliders: Colliders | undefined;
  private built: unknown[] = [];
  private options: LevelOptions = {};
  private watched: Object3D[] = [];
  private isDue = false;

  constructor(
    private readonly sim: Simulation,
    private readonly root: Object3D,
    private readonly fail: (error: unknown) => void,
  ) {}

  update(options: LevelOptions): void {
    const { root, built } = this;
    this.options = options;
    this.isDue = false;
    this.watch();
    const meshes = describeMeshes(root, options);
    const wanted = [options.collisionGroups, ...meshes];
    if (wanted.length === built.length && wanted.every((value, index) => value === built[index])) return;
    const next = meshes.length > 0 ? this.sim.addLevel(root, options) : undefined;
    this.colliders?.remove();
    this.colliders = next;
    this.built = wanted;
  }

  remove(): void {
    this.isDue = false;
    this.unwatch();
    this.colliders?.remove();
  }

  /** A child can load, or change its own state, with no render of the `<Level>`. */
  private watch(): void {
    this.unwatch();
    this.root.traverse((node) => this.watched.push(node));
    for (const node of this.watched) for (const type of CHANGES) node.addEventListener(type, this.updateSoon);
  }

  private unwatch(): void {
    for (const node of this.watched)
      for (const type of CHANGES) node.removeEventListener(type, this.updateSoon);
    this.watched = [];
  }

  private readonly updateSoon = (): void => {
    if (this.isDue) return;
    this.isDue = true;
    Promise.resolve()
      .then(() => this.isDue && !this.sim.disposed && this.update(this.options))
      .catch(this.fail);
  };
}

/**
 * A group whose meshes are static colliders. They are made again when a mesh is added or removed, and when a render of
 * this component has moved one or changed its geometry. For what moves in play, use a Rapier body.
 */
export function Level({ filter, collisionGroups, ...group }: LevelProps): ReactNode {
  const sim = useInside(SimulationContext, 'Simulation', '<Level>');
  const root = useRef<Group>(null);
  const fail = useThrow();
  const level = useOwned(() => {
    const value = new LiveLevel(sim, root.current!, fail);
    // Now, so that no tick finds the characters without their floor.
    value.update({ filter, collisionGroups });
    return { value, end: () => value.remove() };
  }, [sim]);
  useEffect(() => level?.update({ filter, collisionGroups }));
  return createElement('group', { ...group, ref: root });
}
