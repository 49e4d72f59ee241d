import type { Collider, World } from '@dimforge/rapier3d-compat';
import { parentOf } from './rapier-colliders.js';
import { rapierOf } from './rapier-copy.js';
import { checkCollider, checkWrappers } from './rapier-checks.js';
import { invalidateHandles, guardAgainstInvalidHandles } from './rapier-invalidate.js';

// Rapier restores into a new world with new wrappers. This file moves that world's WebAssembly side into the old
// JavaScript objects, and is the one place that knows their private members.

const SETS = ['bodies', 'colliders', 'impulseJoints', 'multibodyJoints', 'softBodies'] as const;
const PARTS = [
  'integrationParameters',
  'islands',
  'broadPhase',
  'narrowPhase',
  'ccdSolver',
  'physicsPipeline',
] as const;

/** Remembers which object had a handle. */
interface Keeper {
  keep(kind: string, handle: number, object: object | null | undefined): void;
}

/** Finds it again. `isOwn` says that this world took the snapshot. */
interface Finder {
  readonly isOwn: boolean;
  find<Found extends object>(kind: string, handle: number): Found | undefined;
  peek<Found extends object>(kind: string, handle: number): Found | undefined;
}

interface Wrapper {
  handle: number;
  rawSet?: object;
  colliderSet?: object;
  colliders?: object;
  bodySet?: object;
  bodies?: object;
  _parent?: object | null;
  _shape?: object | null;
}

interface WrapperSet {
  raw: { free(): void };
  map: {
    data: readonly unknown[];
    getAll(): Wrapper[];
    set(handle: number, wrapper: Wrapper): void;
    delete(handle: number): void;
  };
}

const setOf = (physics: World, name: (typeof SETS)[number]): WrapperSet =>
  physics[name] as unknown as WrapperSet;

/** Soft bodies came in Rapier 0.21. */
const setsIn = (physics: World): (typeof SETS)[number][] => SETS.filter((name) => physics[name]);

/** Notes which wrapper has each handle. */
export function keepWrappers(physics: World, keeper: Keeper): void {
  checkWrappers(physics);
  for (const name of setsIn(physics)) {
    for (const wrapper of setOf(physics, name).map.getAll()) {
      keeper.keep(name, wrapper.handle, wrapper);
      if (name === 'colliders') keeper.keep('shape', wrapper.handle, wrapper._shape);
    }
  }
}

/** Each joint's wrapper, at the index of its handle. */
export function jointSlots(physics: World): readonly unknown[] {
  return setOf(physics, 'impulseJoints').map.data;
}

/** Puts a copy of the set of joints in its place. */
export function replaceJoints(physics: World, copy: WrapperSet['raw']): void {
  const set = setOf(physics, 'impulseJoints');
  invalidateHandles(set.raw);
  set.raw = copy;
  for (const joint of set.map.getAll()) joint.rawSet = copy;
}

/** Reads Rapier's bytes into a world of their own, which changes nothing yet. */
export function readPhysics(physics: World, bytes: Uint8Array): World {
  const raw = physics.serializationPipeline.raw.deserializeAll(bytes);
  if (!raw)
    throw new Error('Rapier cannot read its part of the snapshot. Use the build of Rapier that took it.');
  const restored = rapierOf(physics).World.fromRaw(raw);
  // Rapier's own restore leaves this emptied shell to the garbage collector.
  raw.free();
  const [collider] = restored.colliders.getAll();
  if (collider) checkCollider(collider);
  return restored;
}

/** Makes `physics` what `restored` is, frees what it was, and uses `restored` up. */
export function rebindPhysics(physics: World, restored: World, lookup: Finder): void {
  restored.profilerEnabled = physics.profilerEnabled;
  for (const name of PARTS) {
    physics[name].raw.free();
    (physics[name] as { raw: object }).raw = restored[name].raw;
  }
  restored.serializationPipeline.free();
  restored.debugRenderPipeline.free();

  // A collider points to its set and not to the raw one, so only a new set leaves the removed ones behind.
  const staleColliders = setOf(physics, 'colliders');
  for (const name of setsIn(physics)) {
    const [own, fresh] = [setOf(physics, name), setOf(restored, name)];
    invalidateHandles(own.raw);
    if (own !== staleColliders) own.raw = fresh.raw;
    for (const { handle } of own.map.getAll()) own.map.delete(handle);
    for (const wrapper of fresh.map.getAll())
      own.map.set(wrapper.handle, lookup.find<Wrapper>(name, wrapper.handle) ?? wrapper);
  }
  setOf(restored, 'colliders').map = staleColliders.map;
  physics.colliders = restored.colliders;

  for (const name of setsIn(physics)) {
    const { map, raw } = setOf(physics, name);
    for (const wrapper of map.getAll()) repoint(wrapper, physics, raw);
  }
  for (const controller of [...physics.characterControllers, ...physics.vehicleControllers])
    repoint(controller as unknown as Wrapper, physics);
  physics.colliders.forEach((collider) => rebindCollider(collider, physics, lookup));
  guardAgainstInvalidHandles(physics);
}

function repoint(wrapper: Wrapper, { bodies, colliders }: World, raw?: object): void {
  if ('rawSet' in wrapper) wrapper.rawSet = raw;
  if ('colliderSet' in wrapper) wrapper.colliderSet = colliders;
  if ('colliders' in wrapper && typeof wrapper.colliders === 'object') wrapper.colliders = colliders;
  if ('bodySet' in wrapper) wrapper.bodySet = bodies;
  if ('bodies' in wrapper) wrapper.bodies = bodies;
}

function rebindCollider(collider: Collider, physics: World, lookup: Finder): void {
  const wrapper = collider as unknown as Wrapper;
  wrapper._parent = parentOf(physics, collider);
  // While its shape is the same object, the solver keeps its copy, which for a level is dear to make.
  wrapper._shape = lookup.isOwn ? lookup.peek('shape', collider.handle) : undefined;
}
