import { Vector3 } from 'three';
import { DOWN, JOINT, SIGNALS, type Motion, type Take } from '../data/take.js';
import type { Body } from './trace.js';

/** In metres: the most that one step of one number moves anything. The errors along a limb add up to about a millimetre. */
const STEP = 3e-4;
/** Skin reaches this far beyond a last joint, in metres for a body of the usual size. */
const FLESH = 0.06;
const LARGEST = 32767;

/** The step that each number of a pose needs. A finger's turn may be far coarser than the hips'. */
function findSteps({ character: { rig }, joints, skeleton }: Body): number[] {
  return joints.flatMap((joint) => {
    // A limb may rest folded, so its reach is measured along its bones.
    const reaches = rig.parents.map(() => 0);
    for (let other = joint + 1; other < reaches.length && rig.isWithin(other, joint); other++)
      reaches[other] =
        reaches[rig.parents[other]] +
        rig.restPosition(other).distanceTo(rig.restPosition(rig.parents[other]));
    const reach = Math.max(...reaches) + FLESH * skeleton.size;
    const move = STEP / new Vector3().setFromMatrixScale(rig.restMatrices[rig.parents[joint]]).length();
    return [move, move, move, ...Array<number>(4).fill(STEP / (2 * reach))];
  });
}

/** Keeps each rotation on the same side as the one before, so that its numbers change smoothly. */
export function alignRotations(pose: Float32Array, before: Float32Array): void {
  for (let at = 3; at < pose.length; at += JOINT) {
    let dot = 0;
    for (let slot = at; slot < at + 4; slot++) dot += pose[slot] * before[slot];
    if (dot < 0) for (let slot = at; slot < at + 4; slot++) pose[slot] *= -1;
  }
}

const known = /* @__PURE__ */ new WeakMap<Body, number[]>();

/** Rounds a take to whole numbers. A database plays those whether it was built or opened, so the two are the same. */
export function quantise(body: Body, { poses, signals, ...info }: Motion): Take {
  const steps = known.get(body) ?? findSteps(body);
  known.set(body, steps);
  poses.forEach((pose, frame) => alignRotations(pose, poses[frame - 1] ?? body.rest));
  const [first] = poses;
  const differs = (slot: number, from: Float32Array): boolean =>
    poses.some((pose) => Math.abs(pose[slot] - from[slot]) > steps[slot] / 2);
  const slots = steps.flatMap((_, slot) => (differs(slot, first) ? slot : []));
  const base = first.map((value, slot) =>
    differs(slot, body.rest) && !slots.includes(slot) ? value : body.rest[slot],
  );
  const channels = [
    ...slots.map((slot) => ({ step: steps[slot], values: poses.map((pose) => pose[slot]) })),
    ...Array.from({ length: SIGNALS }, (_, signal) => ({
      step: signal >= DOWN ? 1 : 1e-3 * Math.min(body.skeleton.size, 1),
      values: signals.map((own) => own[signal]),
    })),
  ];
  const values = new Int16Array(poses.length * channels.length);
  const exponents = Int8Array.from(channels, (channel, index) => {
    const largest = channel.values.reduce((most, value) => Math.max(most, Math.abs(value)), 0);
    const exponent = Math.max(Math.round(Math.log2(channel.step)), Math.ceil(Math.log2(largest / LARGEST)));
    channel.values.forEach(
      (value, frame) => (values[frame * channels.length + index] = Math.round(value / 2 ** exponent)),
    );
    return exponent;
  });
  return { ...info, frames: poses.length, base, slots: Uint16Array.from(slots), exponents, values };
}
