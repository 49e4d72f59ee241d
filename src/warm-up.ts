import type { World } from 'miniplex';
import { Mesh, PlaneGeometry } from 'three';
import { describe } from './common/checks.js';
import { rapierOf } from './compat/rapier-copy.js';
import { capsuleFits, type AnySimulation, type CharacterAsset, type Entity } from './core/index.js';
import { placeFeet } from './features/ik/index.js';
import { naturalMotion } from './features/natural-motion/index.js';
import { Progress } from './import/progress.js';
import { createSimulation, type Simulation } from './standard-simulation.js';

/** In heights of the character. */
const FLOOR_SIZE = 40;
/** Each frame of the rehearsal is a few ticks, in seconds. */
const FRAME = 0.05;
/** In seconds: long enough to take a step or to stop, and to land from a fall and begin to settle. */
const WALK_TIME = 0.4;
const FALL_TIME = 1.2;

/** Not every character has legs or limbs. The game's own call will say what is wrong. */
function attempt<Result>(work: () => Result): Result | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}

/**
 * Has a stand-in place its feet in each of its usual clips, walk, fall and get up, on a mesh and on a box. That fills
 * the character's caches, and has the engine compile the code. One frame of each, `isBrief`, is enough for the caches.
 */
async function rehearse(sim: Simulation, character: CharacterAsset, isBrief: boolean): Promise<void> {
  const progress = new Progress(undefined, undefined);
  async function play(seconds: number): Promise<void> {
    for (let time = 0; time < (isBrief ? FRAME : seconds); time += FRAME) {
      await progress.pause();
      sim.update(FRAME);
    }
  }
  const { height, roles } = character;
  const size = FLOOR_SIZE * height;
  sim.on('error', () => {});
  sim.addLevel(new Mesh(new PlaneGeometry(size, size, 8, 8).rotateX(-Math.PI / 2)));
  sim.physics.createCollider(sim.rapier.ColliderDesc.cuboid(height / 2, height / 100, height / 2));
  const standIn = sim.spawn({ character });
  standIn.control.move.z = 0.5;
  await play(WALK_TIME);

  if (attempt(() => placeFeet(sim, standIn))) {
    for (const clip of Object.values(roles).flat() as (string | undefined)[]) {
      if (clip === undefined) continue;
      standIn.animator.play(clip, { fade: 0 });
      await play(FRAME);
    }
    standIn.animator.stop();
  }

  if (attempt(() => naturalMotion(sim, standIn))) {
    for (const stick of [1, -0.3, 0]) {
      standIn.control.move.set(stick, 0, 0);
      await play(WALK_TIME);
    }
  }

  const ragdoll = attempt(() => sim.ragdoll(standIn));
  if (!ragdoll) return;
  ragdoll.hit(ragdoll.limbs[0], { x: 0, y: 0, z: standIn.controller.settings.mass });
  await play(FALL_TIME);
  attempt(() => ragdoll.getUp());
  await play(FRAME);
}

/**
 * Does the one-off work that would otherwise make a game hitch at its first frame, and at its first use of foot
 * placement, natural motion or a ragdoll. It rehearses them in a simulation of its own, in short tasks, and changes
 * nothing in yours. Call it behind your loading screen, once the level is added. It prepares the characters that are
 * in `sim`, and `characters`, which are those that you have yet to spawn.
 *
 * @example
 * await warmUp(sim, [character]);
 */
export async function warmUp(sim: AnySimulation, characters: readonly CharacterAsset[] = []): Promise<void> {
  if (!sim?.physics || sim.disposed)
    throw new TypeError('warmUp() got no live simulation. Give the result of createSimulation().');
  if (!(characters instanceof Array) || !characters.every((character) => character?.rig))
    throw new TypeError(`warmUp() got ${describe(characters)}. Give a list of results of loadCharacter().`);
  const { entities } = sim.world as World<Entity>;
  const rapier = rapierOf(sim.physics);
  const all = new Set([...entities.flatMap(({ character }) => character ?? []), ...characters]);
  for (const [index, character] of [...all].entries()) {
    const own = await createSimulation({ rapier });
    try {
      await rehearse(own, character, index > 0);
    } finally {
      own.dispose();
    }
    if (sim.disposed) return;
  }
  // The solver copies a collider, and sorts its triangles, when a character first comes near it.
  for (const { controller } of entities) if (controller) capsuleFits(controller, controller.position);
}
