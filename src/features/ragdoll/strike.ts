import { Vector3, type Vector3Like } from 'three';
import { makeDynamic } from './bodies.js';
import type { Limb } from './limb.js';

/** The most speed that one hit gives one limb, in m/s. A hand that took a whole blow would tear off. */
const MOST_KICK = 5;
/** Of two limbs on a blow's line, this makes the nearer one win. */
const DEPTH_COST = 0.2;

const part = /* @__PURE__ */ new Vector3();
const lever = /* @__PURE__ */ new Vector3();
const middle = /* @__PURE__ */ new Vector3();

/** Gives a limb an impulse. What it cannot take goes to those above it, and at last to all that are dynamic. */
export function strike(
  limbs: readonly Limb[],
  struck: Limb,
  impulse: Vector3Like,
  point?: Vector3Like,
): void {
  let left = part.copy(impulse).length();
  for (let limb: Limb | undefined = struck; limb?.isDynamic && left > 0; limb = limb.parent) {
    const taken = Math.min(left, MOST_KICK * limb.mass);
    limb.current.toWorld(limb.plan.middle, middle);
    lever
      .copy(point ?? middle)
      .sub(middle)
      .clampLength(0, limb.plan.half.length());
    limb.body!.applyImpulseAtPoint(part.copy(impulse).setLength(taken), middle.add(lever), true);
    left -= taken;
  }
  if (left <= 0 || !limbs[0].isDynamic) return;
  for (const { body, plan } of limbs)
    body!.applyImpulse(part.copy(impulse).setLength(left * plan.share), true);
}

/** Shakes a standing character's limb, and its branch of the body. The root holds, so a hit on it goes to the spine. */
export function shake(
  limbs: readonly Limb[],
  struck: Limb,
  impulse: Vector3Like,
  point: Vector3Like | undefined,
  dt: number,
): void {
  const shaken = struck.parent ? struck : limbs.at(1);
  for (const limb of limbs) {
    if (limb.plan.branch !== shaken?.plan.branch) continue;
    limb.shock = limb.looseness = 1;
    if (!limb.isDynamic) makeDynamic(limb, limbs[0], dt);
  }
  if (shaken) strike(limbs, shaken, impulse, point);
}

/** The limb that something at `point`, on its way along a unit vector, would meet, or pass nearest. */
export function nearestLimb(limbs: readonly Limb[], point: Vector3, along: Vector3): Limb {
  const costs = limbs.map(({ collider, current, plan }) => {
    const depth = current.toWorld(plan.middle, middle).sub(point).dot(along);
    lever.copy(point).addScaledVector(along, depth);
    const miss = lever.distanceTo(collider!.projectPoint(lever, true)!.point);
    return miss + DEPTH_COST * depth;
  });
  return limbs[costs.indexOf(Math.min(...costs))];
}
