import type { Controller } from '../../character/index.js';
import type { SavedFields } from '../../common/saved.js';
import type { RagdollChains } from '../../ragdoll/plan/chain-limbs.js';
import { planLimbs } from '../../ragdoll/plan/plan.js';
import type { Wrappers } from '../../ragdoll/wrappers.js';
import type { Character } from '../components.js';
import { loadFollow } from '../follow.js';
import { Ragdoll } from '../ragdoll/ragdoll.js';
import type { Context } from '../schedule.js';
import type { Role } from './cast.js';
import type { Host } from './host.js';
import { loadLook } from './looks.js';
import { WATCHED } from './parts.js';
import type { Lookup } from './roster.js';
import { loadVector, saveVector } from './vectors.js';

/** Whether it is in the world as its role needs it, so that no watcher has to hear of it. */
export function isInPlace({ ids }: Context, { entity, saved, parts }: Role): boolean {
  return ids.of(entity) === saved.id && WATCHED.every((name) => entity[name] === parts[name]);
}

/** The ragdoll that a role is loaded into, if that still exists. */
export function findRagdoll({ entity, saved, parts }: Role, lookup: Lookup): Ragdoll | undefined {
  const ragdoll = saved.ragdoll ? lookup.find<Ragdoll>('ragdoll', saved.id) : undefined;
  const fits =
    ragdoll?.entity === entity &&
    entity.animator === parts.animator &&
    JSON.stringify(ragdoll.chains ?? null) === JSON.stringify(saved.ragdoll!.chains);
  return fits ? ragdoll : undefined;
}

/** Returns each role's controller. */
export function loadControllers(
  { controllers }: Context,
  roles: readonly Role[],
  saved: SavedFields,
  wrappers: Wrappers,
  lookup: Lookup,
): (Controller | undefined)[] {
  const reuse: Controller[] = [];
  for (const { saved, parts } of roles) {
    const { controller, control, transform, mode, filter } = parts;
    if (!controller) continue;
    if (saved.controller! >= 0) reuse[saved.controller!] = controller;
    controller.control = control ?? controller.control;
    controller.transform = transform ?? controller.transform;
    controller.mode = mode ?? null;
    controller.tuning.filter = filter ?? null;
  }
  const loaded = controllers.load(saved, reuse);
  return roles.map(({ saved, parts }) => {
    const controller = loaded[saved.controller ?? -1] as Controller | undefined;
    if (!controller) return parts.controller;
    const { control, state } = controller;
    if (control.face)
      control.face = loadVector(parts.face ?? control.face, saveVector(control.face), lookup.isOwn);
    state.sensors.forEach(({ handle }, index) => (state.sensors[index] = wrappers.collider(handle)));
    return controller;
  });
}

/** Gives an entity its components and their state. Call once Rapier and the controllers are restored. */
export function loadEntity(
  { context, clock }: Host,
  role: Role,
  controller: Controller | undefined,
  wrappers: Wrappers,
  lookup: Lookup,
): void {
  const { entity, saved, parts } = role;
  let ragdoll = findRagdoll(role, lookup);
  const follow = saved.follow ? loadFollow(saved.follow, wrappers, parts.follow) : undefined;
  const { transform = parts.transform, control = parts.control } = controller ?? {};
  const { character, animator, object3d } = parts;
  const components = { character, animator, object3d, transform, control, controller, follow, ragdoll };
  for (const name of Object.keys(components) as (keyof typeof components)[]) {
    if (components[name]) Object.assign(entity, { [name]: components[name] });
    else delete entity[name];
  }
  role.loadAnimator?.();
  if (saved.look) loadLook(context, entity, saved.look);
  if (!saved.ragdoll) return;
  if (!ragdoll) {
    const chains = (saved.ragdoll.chains as RagdollChains | null) ?? undefined;
    const plans = planLimbs(character!.rig, character!.humanoid, chains);
    ragdoll = new Ragdoll(context, entity as Character, plans, chains, clock.dt);
  }
  (entity.ragdoll = ragdoll).load(saved.ragdoll, wrappers);
}
