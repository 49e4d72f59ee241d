import type { Collider, Shape, World } from '@dimforge/rapier3d-compat';
import { rapierOf } from './rapier-copy.js';

// `collider.setShape` builds a mesh's tree anew on each call. A raw shape is a shared pointer, so holding one
// lets a collider give up its mesh and take it back in constant time.

type RawShape = ReturnType<Shape['intoRaw']>;

/** A shape that stays built, whether or not a collider has it. */
export class HeldShape {
  private raw: RawShape | undefined;

  constructor(readonly shape: Shape) {}

  giveTo(physics: World, collider: Collider): void {
    physics.colliders.raw.coSetShape(collider.handle, (this.raw ??= this.shape.intoRaw()));
    // While it is the same object, the solver keeps its own copy of the mesh too.
    (collider as unknown as { _shape: Shape })._shape = this.shape;
  }

  /** It is built again if it is needed after all. */
  free(): void {
    this.raw?.free();
    this.raw = undefined;
  }
}

/** Runs `work` while each collider has a tiny shape in place of its own. */
export function withoutShapes<Result>(
  physics: World,
  shapes: ReadonlyMap<Collider, HeldShape>,
  work: () => Result,
): Result {
  const stub = new (rapierOf(physics).Ball)(1).intoRaw();
  for (const { handle } of shapes.keys()) physics.colliders.raw.coSetShape(handle, stub);
  try {
    return work();
  } finally {
    stub.free();
    for (const [collider, shape] of shapes) shape.giveTo(physics, collider);
  }
}
