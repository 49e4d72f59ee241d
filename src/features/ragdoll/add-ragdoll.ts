import type { AnySimulation, Character, Subject } from '../../core/index.js';
import { readOptions, type RagdollOptions } from './options.js';
import { planLimbs } from './plan/plan.js';
import { ragdolls } from './plugin.js';
import { Ragdoll, type RagdollHost } from './ragdoll.js';

/**
 * Gives a character a ragdoll, or changes the one that it has. If an option is bad, it throws and changes nothing.
 * It is `sim.ragdoll` for a simulation from `surefoot/core`.
 */
export function addRagdoll(sim: AnySimulation, subject: Subject, options: RagdollOptions = {}): Ragdoll {
  if (sim.disposed) throw new Error('ragdoll() was called after dispose(). Create a new simulation.');
  const host = sim.use(ragdolls) as RagdollHost;
  const { world } = host.app;
  const entity = subject as Character;
  if (!entity?.character || !entity.animator || entity.controller?.physics !== sim.physics) {
    throw new TypeError(
      'ragdoll() got no character of this simulation. Give the result of sim.spawn({ character }).',
    );
  }
  if (!world.has(entity)) throw new Error('ragdoll() got a character that was removed. Spawn a new one.');
  const { rig, humanoid, clips } = entity.character;
  const settings = readOptions(options, clips);
  let ragdoll = entity.ragdoll?.isRemoved ? undefined : entity.ragdoll;
  if ((options.balance || options.brace) && (!humanoid || (options.chains ?? ragdoll?.chains)))
    throw new Error(
      `"balance" and "brace" need a humanoid's own limbs, which ${rig.name}'s ragdoll lacks. Leave them out.`,
    );
  if (ragdoll && options.chains && ragdoll.limbs[0].plan !== planLimbs(rig, humanoid, options.chains)[0])
    throw new Error('This character already has a ragdoll of other chains. Call ragdoll.remove() first.');
  if (!ragdoll) {
    ragdoll = new Ragdoll(host, entity, options.chains);
    world.removeComponent(entity, 'ragdoll');
    world.addComponent(entity, 'ragdoll', ragdoll);
  }
  Object.assign(ragdoll.settings, settings);
  if (options.getUpClips) ragdoll.getUpClips = { ...options.getUpClips };
  if (options.fall ?? (options.powered ?? options.hitBoxes ?? options.balance) === undefined) ragdoll.fall();
  else ragdoll.keepBodies();
  return ragdoll;
}
