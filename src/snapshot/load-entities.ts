import type { Controller } from '../character/index.js';
import { loadControllers } from '../character/saving/controllers.js';
import { saveVector, type SavedFields } from '../common/saved.js';
import { findBody, findCollider } from '../compat/rapier-handles.js';
import type { Context } from '../core/context.js';
import { loadFollow } from '../core/follow.js';
import { loadVector } from '../core/load-vector.js';
import type { Match } from './entity-matcher.js';
import type { SnapshotLookup } from './identity-registry.js';
import { assignParts } from './parts.js';
import { loadRenderOptions } from './render-options.js';

/** Whether it can stay in the world. What holds a body in Rapier must be removed before Rapier is restored. */
export function staysInWorld({ ids }: Context, { entity, saved, parts }: Match): boolean {
  return (
    ids.of(entity) === saved.id && entity.controller === parts.controller && entity.follow === parts.follow
  );
}

/** Returns each match's controller. */
function loadCapsules(
  { controllers, physics }: Context,
  matches: readonly Match[],
  saved: SavedFields,
  lookup: SnapshotLookup,
): (Controller | undefined)[] {
  const reuse: Controller[] = [];
  for (const { saved, parts } of matches) {
    const { controller, control, transform, mode, filter } = parts;
    if (!controller) continue;
    if (saved.controller! >= 0) reuse[saved.controller!] = controller;
    controller.control = control ?? controller.control;
    controller.transform = transform ?? controller.transform;
    controller.mode = mode ?? null;
    controller.tuning.filter = filter ?? null;
  }
  const loaded = loadControllers(controllers, saved, reuse);
  return matches.map(({ saved, parts }) => {
    const controller = loaded[saved.controller ?? -1] as Controller | undefined;
    if (!controller) return parts.controller;
    const { control, state } = controller;
    if (control.face)
      control.face = loadVector(parts.face ?? control.face, saveVector(control.face), lookup.isOwn);
    state.sensors.forEach(
      ({ handle }, index) =>
        (state.sensors[index] = findCollider(physics, handle, lookup.peek('colliders', handle))),
    );
    return controller;
  });
}

/** Gives entities the core's components and their state. Call once Rapier is restored. */
export function loadEntities(
  context: Context,
  matches: readonly Match[],
  savedControllers: SavedFields,
  lookup: SnapshotLookup,
): void {
  const controllers = loadCapsules(context, matches, savedControllers, lookup);
  matches.forEach(({ entity, saved, parts, loadAnimator }, index) => {
    const controller = controllers[index];
    const handle = saved.follow?.body as number;
    const body = saved.follow && findBody(context.physics, handle, lookup.peek('bodies', handle));
    const follow = body ? loadFollow(saved.follow!, body, parts.follow) : undefined;
    const { transform = parts.transform, control = parts.control } = controller ?? {};
    const { character, animator, characterView, object3d } = parts;
    const saveKey = saved.saveKey ?? entity.saveKey;
    assignParts(entity, {
      character,
      animator,
      characterView,
      object3d,
      transform,
      control,
      controller,
      follow,
      saveKey,
    });
    if (saved.character?.swapped) context.swapped.add(entity);
    else context.swapped.delete(entity);
    loadAnimator?.();
    if (saved.look) loadRenderOptions(entity, saved.look);
  });
}
