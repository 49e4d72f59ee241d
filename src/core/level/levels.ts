import type { Collider, World } from '@dimforge/rapier3d-compat';
import type { Mesh, Object3D } from 'three';
import { checkNumber, describe } from '../../common/checks.js';
import { checkOptionNames } from '../../common/unknown-name.js';
import { rapierOf } from '../../compat/rapier-copy.js';
import { collectTriangles } from './collect-triangles.js';

/** The options of `sim.addLevel`. */
export interface LevelOptions {
  /** Return false to leave a mesh out, such as grass or a sky box. Default: every mesh collides, hidden or not. */
  filter?: (mesh: Mesh) => boolean;
  /** Rapier's collision groups for the level. Default all. */
  collisionGroups?: number;
}

/** The static colliders that were made from one object. */
export interface Level {
  /** Its static colliders. Meshes that are near each other share one. */
  readonly colliders: readonly Collider[];
  /** Takes the colliders out of the physics world. The object is left alone. */
  remove(): void;
}

/** The levels of one physics world. */
export class Levels {
  private readonly levels = new Set<Level>();

  constructor(private readonly physics: World) {}

  add(object3d: Object3D, options: LevelOptions = {}): Level {
    if (!object3d?.isObject3D) {
      throw new TypeError(`addLevel() got ${describe(object3d)}. Give an Object3D, such as gltf.scene.`);
    }
    checkOptionNames('addLevel()', options, ['filter', 'collisionGroups']);
    const { filter, collisionGroups = 0xffffffff } = options;
    checkNumber('The option "collisionGroups"', collisionGroups);
    const batches = collectTriangles(object3d, filter);
    if (batches.length === 0) {
      const name = object3d.name ? `"${object3d.name}"` : 'the object';
      throw new Error(
        `addLevel() found no triangles in ${name}. Add its meshes first, or wait for it to load.`,
      );
    }
    const { ColliderDesc } = rapierOf(this.physics);
    const colliders = batches.map(({ origin, vertices, indices }) =>
      this.physics.createCollider(
        ColliderDesc.trimesh(vertices, indices)
          .setTranslation(origin.x, origin.y, origin.z)
          .setCollisionGroups(collisionGroups),
      ),
    );
    const level = this.create(colliders);
    this.levels.add(level);
    return level;
  }

  /** Oldest first. */
  list(): Level[] {
    return [...this.levels];
  }

  /** Makes these the only levels, once Rapier is restored. It changes nothing there. */
  load(saved: readonly { level: Level | undefined; colliders: Collider[] }[]): void {
    this.levels.clear();
    for (const { level = this.create([]), colliders } of saved) {
      (level.colliders as Collider[]).length = 0;
      for (const collider of colliders) (level.colliders as Collider[]).push(collider);
      this.levels.add(level);
    }
  }

  dispose(): void {
    for (const level of this.levels) level.remove();
  }

  private create(colliders: Collider[]): Level {
    const level: Level = {
      colliders,
      remove: () => {
        if (!this.levels.delete(level)) return;
        for (const collider of colliders) if (collider.isValid()) this.physics.removeCollider(collider, true);
      },
    };
    return level;
  }
}
