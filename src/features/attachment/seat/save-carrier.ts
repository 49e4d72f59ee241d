import type { RigidBody } from '@dimforge/rapier3d-compat';
import type { Matrix4, Object3D } from 'three';
import { findBody } from '../../../compat/rapier-handles.js';
import type { App, LoadRefs, SaveRefs } from '../../../core/index.js';
import { loadEntity, saveEntity, type SavedEntity } from '../other-entity.js';
import { Carrier } from './carrier.js';
import { isSimulated } from './find-carrier.js';

export type SavedCarrier = {
  entity: SavedEntity | null;
  body: { handle: number; kind: string } | null;
  joint: string | boolean;
  object: string | null;
  local: number[];
};

/** Tells whether the body that has a handle in another simulation is likely to be the same one. */
function kindOf(body: RigidBody): string {
  if (!body.isValid()) return 'removed';
  const shapes = Array.from({ length: body.numColliders() }, (_, index) => body.collider(index).shapeType());
  return [body.bodyType(), ...shapes].join();
}

export function saveCarrier(
  { entity, ownBody, joint, object, objectName, local }: Carrier,
  refs: SaveRefs,
): SavedCarrier {
  if (object) refs.keep('object', object);
  const body = ownBody && {
    handle: refs.kind === 'game' ? ownBody.handle : refs.body(ownBody),
    kind: kindOf(ownBody),
  };
  return {
    entity: saveEntity(entity, refs),
    body: body ?? null,
    joint,
    object: objectName,
    local: local.toArray(),
  };
}

function loadBody(
  { sim }: App,
  { handle, kind }: NonNullable<SavedCarrier['body']>,
  refs: LoadRefs,
  current?: RigidBody,
): RigidBody | undefined {
  if (refs.kind === 'snapshot' || refs.isOwn) return refs.body(handle);
  const numbered = findBody(sim.physics, handle);
  return (refs.kind === 'game' ? [numbered, current] : [current, numbered]).find(
    (body) => body && kindOf(body) === kind,
  );
}

/** `place` is where the parent was. A rider that is predicted without its parent stays there. */
export function loadCarrier(app: App, saved: SavedCarrier, refs: LoadRefs, place: Matrix4): Carrier {
  const current = refs.owner.attachment?.carrier;
  const carrier = new Carrier();
  const entity = loadEntity(saved.entity, refs, current?.entity);
  const ownBody = saved.body ? loadBody(app, saved.body, refs, current?.ownBody) : undefined;
  if ((saved.entity && !entity) || (saved.body && !ownBody)) {
    carrier.isMissing = refs.kind !== 'character' || refs.isOwn;
    carrier.local.copy(place);
    return carrier;
  }
  carrier.local.fromArray(saved.local);
  const known = saved.object === null ? undefined : (refs.kept<Object3D>('object') ?? current?.object);
  // Many objects have no name, so in a saved game only its place tells one from another.
  const isSame =
    refs.isOwn ||
    (known?.name === saved.object &&
      (known.name !== '' || refs.kind !== 'game' || carrier.local.equals(current!.local)));
  return Object.assign(carrier, {
    entity,
    ownBody,
    joint: saved.joint,
    object: isSame ? known : undefined,
    objectName: saved.object,
  });
}

/** Looks for a loaded carrier's object by its name, in its entity or else in the scenery, unless several have it. */
export function findObject({ scene, world }: App, carrier: Carrier): void {
  if (carrier.object || !carrier.objectName) return;
  // Looking inside a character would make all of its bones.
  const owned = new Set(world.entities.filter(isSimulated).map(({ object3d }) => object3d));
  const search = ({ children }: Object3D): Object3D[] =>
    children.flatMap((child) =>
      owned.has(child) ? [] : child.name === carrier.objectName ? child : search(child),
    );
  const top = carrier.entity?.object3d ?? scene;
  const named = top ? search(top) : [];
  if (named.length === 1) carrier.object = named[0];
}
