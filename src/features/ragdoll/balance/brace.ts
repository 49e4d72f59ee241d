import { MathUtils, Vector3 } from 'three';
import { lowestPoint } from '../bodies.js';
import type { Limb } from '../limb.js';
import { anglesOf, driveJoint, holdJoint } from '../muscles.js';
import { Placement } from '../placement.js';

/** In seconds: the longest that a body braces, and how long it takes to go limp. */
export const BRACE_TIME = 2;
const RELAX_TIME = 0.3;
/** It has landed once its chest is this share of its height over its lowest limb, and has stopped dropping. */
const LANDED = 0.16;
const DROPPING = 1;
/** The strength of the arms and neck, and of the rest, which holds its pose so that the body topples. */
const REACHING = 0.9;
const HOLDING = 0.4;
/** An elbow's angle from the middle of its range, as a share of the range: a little short of straight. */
const ELBOW = -0.7;

const fallsToward = /* @__PURE__ */ new Vector3();
const aim = /* @__PURE__ */ new Vector3();
const along = /* @__PURE__ */ new Vector3();
const angles = /* @__PURE__ */ new Vector3();
const wanted = /* @__PURE__ */ new Placement();

/** The angles that would point a limb along `direction`, from the middle of its range. */
function anglesToward(limb: Limb, direction: Vector3): Vector3 {
  const parent = limb.parent!.current;
  const centre = parent.rotation.clone().multiply(limb.plan.centre);
  wanted.rotation.setFromUnitVectors(along.set(1, 0, 0).applyQuaternion(centre), direction).multiply(centre);
  return anglesOf(limb, parent, wanted, angles).clamp(limb.least, limb.most);
}

/**
 * Drives a falling humanoid's joints: the arms reach for the ground that it falls toward, and the head keeps away
 * from it. `left` is the seconds of bracing that remain. Returns them as of the next tick.
 */
export function brace(limbs: readonly Limb[], up: Vector3, height: number, left: number, dt: number): number {
  const [hips] = limbs;
  const chest = limbs.find(({ name }) => name === 'head')!.parent!;
  const effort = Math.min(left / RELAX_TIME, 1);
  chest.current.toWorld(chest.plan.middle, fallsToward);
  const drop = chest.previous.toWorld(chest.plan.middle, aim).sub(fallsToward).dot(up) / dt;
  const clearance =
    fallsToward.dot(up) - Math.min(...limbs.map(({ plan, current }) => lowestPoint(plan, current, up)));
  fallsToward.copy(hips.plan.top).applyQuaternion(chest.current.rotation).projectOnPlane(up);
  // While it is upright the arms go out that way, and as it tips they come round to point at the ground.
  const tipped = fallsToward.length();
  fallsToward.normalize().multiplyScalar(MathUtils.lerp(1.2, 0.35, tipped));
  for (const limb of limbs) {
    const { name, plan, parent } = limb;
    // The pose that it fell in is still, and no motion to follow.
    limb.previousTarget.copy(limb.target);
    const strength = effort * limb.strength;
    if (name.endsWith('UpperArm')) {
      aim
        .subVectors(limb.current.position, parent!.current.toWorld(parent!.plan.middle, along))
        .projectOnPlane(up);
      aim.setLength(0.4).add(fallsToward).sub(up).normalize();
      holdJoint(limb, anglesToward(limb, aim), REACHING * strength);
    } else if (name.endsWith('LowerArm'))
      holdJoint(limb, angles.set(0, 0, ELBOW * plan.range.z), REACHING * strength);
    else if (name === 'head') holdJoint(limb, anglesToward(limb, up), REACHING * strength);
    else driveJoint(limb, HOLDING * strength, 0, dt);
  }
  const hasLanded = clearance < LANDED * height && drop < DROPPING;
  return Math.max((hasLanded ? Math.min(left, RELAX_TIME) : left) - dt, 0);
}
