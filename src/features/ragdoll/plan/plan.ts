import { Quaternion, Vector3 } from 'three';
import type { Rig } from '../../../core/index.js';
import { chainLimbs, type RagdollChains } from './chain-limbs.js';
import { fitBoxes } from './fit-boxes.js';
import { humanoidLimbs, type HumanoidJoints } from './humanoid-limbs.js';
import type { LimbSpec } from './limb-spec.js';
import { skinLimbs } from './skin-limbs.js';

/** What every ragdoll of a rig shares about one limb. Its body's origin is at its joint. */
export interface LimbPlan extends Pick<LimbSpec, 'name' | 'joint' | 'parent' | 'frame' | 'range' | 'shape'> {
  /** The joint's rotation times this is the body's. */
  readonly toBody: Quaternion;
  readonly toJoint: Quaternion;
  /** Its rotation in its parent's frame, in the middle of its range. */
  readonly centre: Quaternion;
  /** The middle and the half-sizes of its shape, in its own frame. */
  readonly middle: Vector3;
  readonly half: Vector3;
  /** Of the whole mass. */
  readonly share: number;
  /** What its motor turns: the inertia about its joint of it and all that hangs from it, for each kg of the whole. */
  readonly load: number;
  /** The limb, joined to the root, from which it hangs. -1 for the root. */
  readonly branch: number;
  /** Whether the rig does not carry it along with its parent limb. The root, and feet that hang from an IK node. */
  readonly isDetached: boolean;
  /** Whether the limbs were planned from a humanoid's bones, and so have their names. */
  readonly isHumanoid: boolean;
  /** The character's forward and up, as it rests, in this limb's frame. */
  readonly front: Vector3;
  readonly top: Vector3;
}

/** No limb of a chain is lighter than this share of the heaviest, or the solver would let it stretch. */
const LIGHTEST = 0.1;

function completePlan(rig: Rig, specs: LimbSpec[], isHumanoid: boolean): LimbPlan[] {
  const boxes = fitBoxes(rig, specs);
  const halves = boxes.map((box, index) => {
    const half = box.getSize(new Vector3()).divideScalar(2);
    const radius = (half.y + half.z) / 2;
    return specs[index].shape === 'box' ? half : half.set(Math.max(half.x, radius), radius, radius);
  });
  const middles = boxes.map((box) => box.getCenter(new Vector3()));
  const volumes = halves.map(({ x, y, z }) => x * y * z);
  const weights = specs.map(
    ({ share }, index) => share ?? Math.max(volumes[index], LIGHTEST * Math.max(...volumes)),
  );
  const total = weights.reduce((sum, weight) => sum + weight);
  const lineOf = (index: number): number[] => (index < 0 ? [] : [...lineOf(specs[index].parent), index]);

  return specs.map((spec, index) => {
    const { joint, parent, frame } = spec;
    const toBody = new Quaternion();
    rig.restMatrices[joint].decompose(new Vector3(), toBody, new Vector3());
    toBody.normalize().invert().multiply(frame);
    const load = specs.reduce((sum, other, at) => {
      if (!lineOf(at).includes(index)) return sum;
      const arm = middles[at].clone().applyQuaternion(other.frame).add(rig.restPosition(other.joint));
      return sum + weights[at] * (arm.distanceToSquared(rig.restPosition(joint)) + halves[at].lengthSq() / 3);
    }, 0);
    return {
      ...spec,
      isHumanoid,
      toBody,
      toJoint: toBody.clone().invert(),
      centre: (specs[parent] ?? spec).frame.clone().invert().multiply(spec.centre),
      middle: middles[index],
      half: halves[index],
      share: weights[index] / total,
      load: load / total,
      branch: lineOf(index)[1] ?? -1,
      isDetached: parent < 0 || !rig.isWithin(joint, specs[parent].joint),
      front: new Vector3(0, 0, 1).applyQuaternion(frame.clone().invert()),
      top: new Vector3(0, 1, 0).applyQuaternion(frame.clone().invert()),
    };
  });
}

const plansOfRig = new WeakMap<Rig, Map<string, readonly LimbPlan[]>>();

/** The limbs of a rig, parents first: from `chains` if there are any, or else its humanoid bones, or else its skin. */
export function planLimbs(rig: Rig, humanoid?: HumanoidJoints, chains?: RagdollChains): readonly LimbPlan[] {
  const specs = chains === undefined ? undefined : chainLimbs(rig, chains);
  const plans = plansOfRig.get(rig) ?? new Map<string, readonly LimbPlan[]>();
  const key = JSON.stringify(chains ?? null);
  const plan =
    plans.get(key) ??
    completePlan(
      rig,
      specs ?? (humanoid ? humanoidLimbs(rig, humanoid) : skinLimbs(rig)),
      !specs && !!humanoid,
    );
  plansOfRig.set(rig, plans.set(key, plan));
  return plan;
}
