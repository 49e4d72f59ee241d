import type { Object3D } from 'three';
import { checkCapsule, type AnySimulation, type Capsule, type CharacterAsset } from '../../core/index.js';
import { findClips, type ClipRole } from './body/clips.js';
import { Traversal } from './handle.js';
import { checkOptions, type MoveOption, type TraverseOptions } from './options.js';
import { traversing } from './plugin.js';
import { LadderVolume, type Ladder, type LadderOptions } from './volumes/ladder.js';
import { WaterVolume, type Water, type WaterOptions } from './volumes/water.js';

/** The clips that each move looks plainly wrong without. */
const NEEDED: [MoveOption, ClipRole][] = [
  ['swim', 'swim'],
  ['ladders', 'ladder'],
  ['ledges', 'hang'],
  ['mantle', 'mantle'],
  ['slide', 'slide'],
];

const warned = /* @__PURE__ */ new WeakSet<CharacterAsset>();

function checkClips(character: CharacterAsset, options: TraverseOptions): void {
  const clips = findClips(character, options.clips, false);
  const missing = NEEDED.filter(([move, role]) => options[move] !== false && !clips[role]);
  if (missing.length === 0 || !character.humanoid || warned.has(character)) return;
  warned.add(character);
  console.warn(
    `${character.name} has no clip for ${missing.map(([move]) => move).join(', ')}, so its usual ones play there. ` +
      'Load it with { borrow: await loadMannequin() }, name its own in the option "clips", or turn those moves off.',
  );
}

/**
 * Has a character swim, climb ladders, hang from ledges, mantle, run along walls and jump off them, jump in mid-air,
 * dash and slide, all from its `control`. A later call replaces the options of the same one.
 *
 * @example
 * const moves = traverse(sim, hero, { airJump: false, swim: { speed: 3 } });
 * sim.on('traversalStart', ({ mode }) => console.log(mode, moves.mode));
 */
export function traverse(sim: AnySimulation, entity: Capsule, options: TraverseOptions = {}): Traversal {
  const subject = checkCapsule('traverse', sim, entity);
  const checked = checkOptions(options);
  if (subject.character) checkClips(subject.character, checked);
  const course = sim.use(traversing);
  if (subject.traversal) subject.traversal.setOptions(checked);
  else course.app.world.addComponent(subject, 'traversal', new Traversal(course, subject, checked));
  return subject.traversal!;
}

/**
 * Fills an object's box with water, whose surface is its top. Leave the object out of `sim.addLevel`, or it is solid.
 *
 * @example
 * const river = addWater(sim, level.getObjectByName('River')!, { current: { x: 1, y: 0, z: 0 } });
 * river.current.x = 2;
 */
export function addWater(sim: AnySimulation, object3d: Object3D, options: WaterOptions = {}): Water {
  const { app, waters } = sim.use(traversing);
  const water = new WaterVolume(app, object3d, options);
  return { current: water.current, remove: waters.add(water) };
}

/**
 * Makes an object's box a ladder. Hands and feet go on the rungs that its meshes have, or with none, every 0.3 m.
 *
 * @example
 * addLadder(sim, level.getObjectByName('Ladder')!);
 */
export function addLadder(sim: AnySimulation, object3d: Object3D, options: LadderOptions = {}): Ladder {
  const { app, ladders } = sim.use(traversing);
  return { remove: ladders.add(new LadderVolume(app, object3d, options)) };
}
