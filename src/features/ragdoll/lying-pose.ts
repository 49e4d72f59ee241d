import { Quaternion, Vector3 } from 'three';
import type { Controller } from '../../core/index.js';
import { lowestPoint } from './bodies.js';
import type { Limb } from './limb.js';

/** How a fallen body lies, in few enough digits for a saved game. It fits any rig with limbs of the same names. */
export type LyingPose = {
  /** Of the root limb, in world space. */
  position: number[];
  /** Each limb's world rotation, in thousandths. */
  limbs: Record<string, number[]>;
};

const toThousandths = (value: number): number => Math.round(value * 1000) || 0;

export function readLyingPose(limbs: readonly Limb[]): LyingPose {
  return {
    position: limbs[0].current.position.toArray().map((value) => toThousandths(value) / 1000),
    limbs: Object.fromEntries(
      limbs.map(({ name, current }) => [name, current.rotation.toArray().map(toThousandths)]),
    ),
  };
}

/** Moves the limbs' targets from their animated pose to this one, at rest. Bones keep their lengths. */
export function layTargets(limbs: readonly Limb[], lying: LyingPose): void {
  const joints = limbs.map(({ parent, target }) => ({
    anchor: parent?.target.toLocal(target.position, new Vector3()),
    turn: (parent?.target.rotation.clone().invert() ?? new Quaternion()).multiply(target.rotation),
  }));
  limbs.forEach(({ name, parent, target, previousTarget }, index) => {
    const { anchor, turn } = joints[index];
    if (Object.hasOwn(lying.limbs, name)) target.rotation.fromArray(lying.limbs[name]).normalize();
    else if (parent) target.rotation.multiplyQuaternions(parent.target.rotation, turn);
    if (parent) parent.target.toWorld(anchor!, target.position);
    else target.position.fromArray(lying.position);
    previousTarget.copy(target);
  });
}

/** As a share of its height: how far below its character's feet a limb may lie. */
const MOST_SUNK = 0.05;

/** Lifts limbs that were laid as another kind of body lay, and so may reach far through the floor. */
export function raiseTargets(limbs: readonly Limb[], { position, up, height }: Controller): void {
  const lowest = Math.min(...limbs.map(({ plan, target }) => lowestPoint(plan, target, up)));
  const depth = position.dot(up) - lowest;
  if (depth > MOST_SUNK * height)
    for (const { target, previousTarget } of limbs)
      previousTarget.position.copy(target.position.addScaledVector(up, depth));
}
