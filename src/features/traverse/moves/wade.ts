import { MathUtils } from 'three';
import type { Traverser } from '../traverser.js';

/** As shares of the depth at which it floats: it swims from the first, and wades again only above the second. */
export const [SWIM_DEPTH, WADE_DEPTH] = [0.92, 0.78];
/** As shares of its height: it is in the water from the first, and its head is under and out again at the others. */
const [WET, UNDER, OUT] = [0.02, 1, 0.92];

/** How far under the surface the feet of a floating character are, with the water at its neck. */
export function floatDepth({ build }: Traverser): number {
  return build.head - 0.08 * build.height;
}

function findWater(traverser: Traverser): void {
  const { position, up } = traverser.controller;
  const { byId } = traverser.course.waters;
  traverser.water = -1;
  traverser.depth = 0;
  for (let id = 0; id < byId.length && traverser.has('swim'); id++) {
    const depth = byId[id]?.depthAt(position, up, traverser.build.height) ?? 0;
    if (depth <= traverser.depth) continue;
    traverser.water = id;
    traverser.depth = depth;
  }
}

/** Finds how deep a character is, slows its walk by that, and tells of its crossing the surface. */
export function wade(traverser: Traverser): void {
  findWater(traverser);
  const { controller, memory, entity, depth } = traverser;
  if (depth === 0 && !memory.isInWater) return;
  const { raise } = traverser.course;
  const { height } = traverser.build;
  const isInWater = depth > (memory.isInWater ? 0 : WET * height);
  const isSubmerged = depth > (memory.isSubmerged ? OUT : UNDER) * height;
  if (isInWater && !memory.isInWater) raise.enteredWater(entity, { speed: Math.max(-traverser.rise, 0) });
  if (isSubmerged !== memory.isSubmerged) raise[isSubmerged ? 'submerged' : 'surfaced'](entity, {});
  if (!isInWater && memory.isInWater) raise.leftWater(entity, {});
  memory.isInWater = isInWater;
  memory.isSubmerged = isSubmerged;
  const share = isInWater ? Math.min(depth / (WADE_DEPTH * floatDepth(traverser)), 1) : 0;
  controller.speedFactor = MathUtils.lerp(1, traverser.setting('swim', 'wadeFactor'), share);
}
