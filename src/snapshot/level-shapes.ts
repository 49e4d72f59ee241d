import type { Collider, Shape, TriMesh } from '@dimforge/rapier3d-compat';
import { checksumOf } from '../common/hash.js';
import { HeldShape } from '../compat/rapier-shape-swap.js';
import type { Context } from '../core/context.js';
import type { SavedSimulation } from './format.js';
import type { SnapshotLookup } from './identity-registry.js';

const bytesOf = ({ buffer, byteOffset, byteLength }: ArrayBufferView): Uint8Array =>
  new Uint8Array(buffer, byteOffset, byteLength);

export class LevelShape extends HeldShape {
  readonly digest: string;

  constructor(shape: TriMesh) {
    super(shape);
    this.digest = checksumOf(bytesOf(shape.vertices)) + checksumOf(bytesOf(shape.indices));
  }
}

/** The shapes of a simulation's levels, for snapshots that leave them out. Each is read once, when first needed. */
export class LevelShapes {
  private held = new Map<Shape, LevelShape>();

  constructor(private readonly context: Context) {}

  /** The shape of each collider of each level. */
  list(): Map<Collider, LevelShape> {
    const colliders = this.context.levels.list().flatMap((level) => level.colliders);
    const meshes = colliders.filter((collider) => collider.isValid() && 'indices' in collider.shape);
    const shapes = new Map(
      meshes.map((collider) => [
        collider,
        this.held.get(collider.shape) ?? new LevelShape(collider.shape as TriMesh),
      ]),
    );
    const used = new Map([...shapes.values()].map((held) => [held.shape, held]));
    for (const [shape, held] of this.held) if (!used.has(shape)) held.free();
    this.held = used;
    return shapes;
  }

  /** The shape for each handle that a snapshot left out. It throws if this simulation has no such shape. */
  find(leftOut: SavedSimulation['leftOut'], lookup: SnapshotLookup): Map<number, LevelShape> {
    const own = new Map(
      leftOut.length > 0 ? [...this.list().values()].map((held) => [held.digest, held]) : [],
    );
    const shapes = new Map<number, LevelShape>();
    for (const [handle, digest] of leftOut) {
      const held = own.get(digest) ?? lookup.peek<LevelShape>('levelShape', digest);
      if (!held) {
        throw new Error(
          'The snapshot left out a level that this simulation lacks, or has in another shape. ' +
            'Give addLevel() the same meshes first, or take the snapshot with its levels.',
        );
      }
      shapes.set(handle, held);
      this.held.set(held.shape, held);
    }
    return shapes;
  }

  dispose(): void {
    for (const held of this.held.values()) held.free();
    this.held.clear();
  }
}
