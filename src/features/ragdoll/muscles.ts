import { MathUtils, Quaternion, Vector3 } from 'three';
import { jointAngles } from '../../compat/rapier-ball-joint.js';
import { makeDynamic, makeKinematic } from './bodies.js';
import type { Limb } from './limb.js';
import type { Placement } from './placement.js';

/** At full strength, a limb swings back to the animation at this many rad/s, and overshoots a little. */
const FREQUENCY = 20;
const DAMPING_RATIO = 0.6;
/** The share of its strength that a limb keeps at the moment of a hit. */
const STUNNED = 0.15;
/** The last share of a recovery, over which what is left of the shake fades from the picture. */
const FADING = 0.4;
/** A limb that lacks this much strength shows physics in full. */
const FULLY_WEAK = 0.25;
/** Per second. Even a limp joint resists motion, as flesh does. */
const LIMP_DAMPING = 3;
/** How fast limits that gave way to a pose close again, in rad/s. */
const LIMIT_RETURN = 1.5;

const angles = /* @__PURE__ */ new Vector3();
const rates = /* @__PURE__ */ new Vector3();
const vector = /* @__PURE__ */ new Vector3();
const turn = /* @__PURE__ */ new Quaternion();
const STILL = /* @__PURE__ */ new Vector3();

/** The angles of a limb's joint, were it and its parent placed so. */
export function anglesOf({ plan }: Limb, parent: Placement, own: Placement, out: Vector3): Vector3 {
  return jointAngles(turn.copy(parent.rotation).multiply(plan.centre).invert().multiply(own.rotation), out);
}

/** Puts a joint where the animation has it, with its limits opened as far as that pose needs. */
export function fitJoint(limb: Limb): void {
  const { parent, socket, target, plan, least, most } = limb;
  if (!parent) return;
  // Joints that have no limb, such as a collarbone, move the anchor.
  parent.target.toLocal(target.position, limb.anchor);
  anglesOf(limb, parent.target, target, angles);
  least.copy(plan.range).negate().min(angles);
  most.copy(plan.range).max(angles);
  // A joint that has yet to be made takes them from the limb.
  socket?.setAnchor(limb.anchor);
  socket?.setLimits(least, most);
}

/** Closes opened limits a little, toward the joint's own. One that `follows` the animation stays open for it. */
export function tightenJoint(limb: Limb, follows: boolean, dt: number): void {
  const { parent, socket, plan, least, most } = limb;
  vector.copy(plan.range).negate();
  if (!parent || (!follows && most.equals(plan.range) && least.equals(vector))) return;
  least.addScalar(LIMIT_RETURN * dt).min(vector);
  most.subScalar(LIMIT_RETURN * dt).max(plan.range);
  if (follows) {
    least.min(anglesOf(limb, parent.target, limb.target, angles));
    most.max(angles);
  }
  socket!.setLimits(least, most);
}

/** Has a joint's motor pull it to these angles. */
export function holdJoint({ socket, plan, mass }: Limb, to: Vector3, strength: number): void {
  const [inertia, frequency] = [(plan.load * mass) / plan.share, FREQUENCY * strength];
  const damping = Math.max(2 * DAMPING_RATIO * frequency, LIMP_DAMPING);
  socket!.setMotor(to, STILL, inertia * frequency ** 2, inertia * damping);
}

/** Has a joint's motor follow the animation. `drag` is more damping, per second. */
export function driveJoint(limb: Limb, strength: number, drag: number, dt: number): void {
  const { parent, socket, plan } = limb;
  if (!parent) return;
  const inertia = (plan.load * limb.mass) / plan.share;
  // The square makes the scale feel even: half strength is half as quick.
  const frequency = FREQUENCY * strength;
  const follow = 2 * DAMPING_RATIO * frequency;
  const damping = Math.max(follow, LIMP_DAMPING) + drag;
  if (strength === 0) return socket!.setMotor(STILL, STILL, 0, inertia * damping);
  anglesOf(limb, parent.target, limb.target, angles);
  anglesOf(limb, parent.previousTarget, limb.previousTarget, vector);
  rates.subVectors(angles, vector).multiplyScalar(follow / damping / dt);
  socket!.setMotor(angles.lerp(vector, 0.5), rates, inertia * frequency ** 2, inertia * damping);
}

/**
 * One tick of a standing character's limbs. Those that are hit or weak, and all that hang from them, are
 * dynamic and follow the animation by their motors. The rest are kinematic, and follow it exactly.
 * With no `strength`, no limb is weak.
 */
export function driveStanding(
  limbs: readonly Limb[],
  strength: number | undefined,
  recovery: number,
  dt: number,
): void {
  for (const limb of limbs) {
    const { parent, target } = limb;
    const body = limb.body!;
    const own = strength === undefined ? 1 : strength * limb.strength;
    limb.shock = Math.max(limb.shock - dt / recovery, 0);
    if (parent) {
      const weakness = Math.min((1 - own) / FULLY_WEAK, 1);
      const wanted = Math.max(MathUtils.smoothstep(limb.shock, 0, FADING), weakness, parent.looseness);
      limb.looseness = Math.max(wanted, limb.looseness - dt / (FADING * recovery));
    }
    if (limb.looseness === 0) {
      if (limb.isDynamic) makeKinematic(limb);
      body.setNextKinematicTranslation(target.position);
      body.setNextKinematicRotation(target.rotation);
      continue;
    }
    if (!limb.isDynamic) makeDynamic(limb, limbs[0], dt);
    // The animation already shows a body that bears its own weight.
    body.setGravityScale(1 - own, true);
    fitJoint(limb);
    driveJoint(limb, own * MathUtils.lerp(STUNNED, 1, (1 - limb.shock) ** 2), 0, dt);
  }
}

/** Notes how far physics has turned each joint of a standing character from the animation. */
export function measureDeviations(limbs: readonly Limb[]): void {
  for (const { parent, plan, target, current, looseness, deviation, previousDeviation } of limbs) {
    previousDeviation.copy(deviation);
    deviation.identity();
    if (!parent || looseness === 0) continue;
    turn.copy(target.rotation).invert().multiply(parent.target.rotation);
    turn.multiply(deviation.copy(parent.current.rotation).invert()).multiply(current.rotation);
    deviation.identity().slerp(turn.premultiply(plan.toBody).multiply(plan.toJoint).normalize(), looseness);
  }
}
