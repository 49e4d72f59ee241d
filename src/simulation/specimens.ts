// An engine forgets the layout of a class once its last object is collected, and with it all the code that it had
// compiled for that layout. The next level's crowd would then spawn, and start to move, at about half speed.
import { Capsule, ColliderDesc, RigidBodyDesc, RotationOps, VectorOps } from '@dimforge/rapier3d-compat';
import type { CharacterAsset } from '../import/index.js';
import type { Entity } from './components.js';
import type { Context } from './schedule.js';
import type { Simulation } from './simulation.js';

/** With fewer characters, there is little compiled code to lose. */
const LEAST_CROWD = 100;

const ofPlain = new WeakMap<CharacterAsset, unknown[]>();
const ofInstanced = new WeakMap<CharacterAsset, unknown[]>();

/** What Rapier makes in passing for each capsule. */
function makeRapierSpecimens(): object[] {
  const shape = new Capsule(1, 1);
  const raws = [
    shape.intoRaw(),
    VectorOps.intoRaw(VectorOps.zeros()),
    RotationOps.intoRaw(RotationOps.identity()),
  ];
  for (const raw of raws) raw.free();
  return [...raws, new ColliderDesc(shape), RigidBodyDesc.kinematicPositionBased()];
}

/**
 * As a crowd's simulation ends, makes one of a single character like the crowd's first, and keeps that, disposed, for
 * as long as the asset lasts. It holds nothing of the user's world. Made any sooner, it would have outdated layouts.
 */
export function keepSpecimens(
  characters: readonly Entity[],
  createEmpty: () => { sim: Simulation; context: Context },
): void {
  if (characters.length < LEAST_CROWD) return;
  const { character, animator, instanced } = characters[0];
  if (!character || character.disposed || animator?.graph?.clips !== character.clips) return;
  const { sim, context } = createEmpty();
  const floor = sim.physics.createCollider(ColliderDesc.cuboid(1, 1, 1).setTranslation(0, -1, 0));
  const entity = sim.spawn({ character, graph: animator.graph, instanced: !!instanced });
  sim.step();
  const crowd = context.views.get(entity.animator)?.crowd;
  const specimens = instanced ? ofInstanced : ofPlain;
  specimens.set(character, [sim, floor, entity, crowd, ...makeRapierSpecimens()]);
  sim.dispose();
}
