import { planLimbs } from '../../ragdoll/plan/plan.js';
import type { Character, Entity } from '../components.js';
import { watch } from '../life-cycle.js';
import type { Context } from '../schedule.js';
import { readOptions, type RagdollOptions } from './options.js';
import { Ragdoll } from './ragdoll.js';

/** Gives a character a ragdoll, or changes the one that it has. If an option is bad, it throws and changes nothing. */
export function attachRagdoll(
  context: Context,
  entity: Entity,
  options: RagdollOptions,
  dt: number,
): Ragdoll {
  const { world, views } = context;
  if (!entity?.character || !entity.controller || !entity.animator || !views.has(entity.animator)) {
    throw new TypeError(
      'ragdoll() got no character of this simulation. Give the result of sim.spawn({ character }).',
    );
  }
  if (!world.has(entity)) throw new Error('ragdoll() got a character that was removed. Spawn a new one.');
  const { rig, humanoid, clips } = entity.character;
  const settings = readOptions(options, clips);
  let ragdoll = entity.ragdoll?.isRemoved ? undefined : entity.ragdoll;
  const plan = ragdoll && !options.chains ? undefined : planLimbs(rig, humanoid, options.chains);
  if (ragdoll && plan && ragdoll.limbs[0].plan !== plan[0]) {
    throw new Error('This character already has a ragdoll of other chains. Call ragdoll.remove() first.');
  }
  if (!ragdoll) {
    world.removeComponent(entity, 'ragdoll');
    ragdoll = new Ragdoll(context, entity as Character, plan!, structuredClone(options.chains), dt);
    world.addComponent(entity, 'ragdoll', ragdoll);
  }
  Object.assign(ragdoll.settings, settings);
  if (options.getUpClips) ragdoll.getUpClips = { ...options.getUpClips };
  if (options.fall ?? (options.powered === undefined && options.hitBoxes === undefined)) ragdoll.fall();
  else ragdoll.keepBodies();
  return ragdoll;
}

/** Frees each ragdoll when it leaves its entity, or its entity the world. Returns what undoes it. */
export function watchRagdolls({ queries, events }: Context): () => void {
  const report = (error: unknown): void => events.report(error);
  return watch(
    queries.ragdolls,
    report,
    ({ ragdoll }) =>
      () =>
        ragdoll.free(),
  );
}
