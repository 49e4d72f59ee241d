import {
  createJointTransform,
  type CharacterAsset,
  type JointTransform,
  type NodePose,
} from '../../../core/index.js';
import type { Frames } from './frames.js';
import { Mirror } from './mirror.js';
import { restOf } from './skeleton.js';
import { JOINT } from './take.js';

/** Samples and blends a database's frames for one character. */
export class Poser {
  private readonly mirror: Mirror | undefined;
  private readonly rest: Float32Array;
  private readonly transforms: JointTransform[];
  /** For each take, the step of each slot. */
  private readonly steps: Float32Array[];
  private readonly sampled: Float32Array;
  private readonly mirrored: Float32Array;
  private readonly blended: Float32Array;

  /** `joints` are the rig's, for each of the database's. */
  constructor(
    private readonly frames: Frames,
    character: CharacterAsset,
    private readonly joints: readonly number[],
    mirrors: boolean,
  ) {
    const { pose, scales } = restOf(character, joints);
    this.rest = pose;
    this.mirror = mirrors ? Mirror.of(character, joints) : undefined;
    this.transforms = scales.map((scale) => ({ ...createJointTransform(), scale }));
    this.steps = frames.takes.map(({ exponents }) =>
      Float32Array.from(exponents, (exponent) => 2 ** exponent),
    );
    [this.sampled, this.mirrored, this.blended] = [pose.slice(), pose.slice(), pose.slice()];
  }

  /** Lays a frame over the blend so far, by a share. The first has all of it. */
  add(frame: number, isMirrored: boolean, share: number): void {
    const { blended } = this;
    let pose = this.sample(frame);
    if (isMirrored && this.mirror) pose = this.mirror.apply(pose, this.mirrored);
    if (share === 1) return blended.set(pose);
    for (let at = 0; at < pose.length; at += JOINT) {
      let dot = 0;
      for (let slot = at + 3; slot < at + JOINT; slot++) dot += pose[slot] * blended[slot];
      for (let slot = at; slot < at + JOINT; slot++)
        blended[slot] += ((dot < 0 && slot >= at + 3 ? -pose[slot] : pose[slot]) - blended[slot]) * share;
    }
  }

  write(out: NodePose): void {
    const { blended, rest, joints, transforms } = this;
    for (let index = 0, at = 0; index < joints.length; index++, at += JOINT) {
      const transform = transforms[index];
      // A position that is at rest but for rounding is left so, or every clip of the rig would pay to blend it.
      let gap = 0;
      let size = 0;
      for (let slot = at; slot < at + 3; slot++) {
        gap += Math.abs(blended[slot] - rest[slot]);
        size += Math.abs(rest[slot]);
      }
      transform.position.fromArray(gap > 1e-5 * size ? blended : rest, at);
      transform.quaternion.fromArray(blended, at + 3).normalize();
      out.setLocal(joints[index], transform);
    }
  }

  private sample(frame: number): Float32Array {
    const { sampled, frames } = this;
    const whole = Math.floor(frame);
    const index = frames.takeOf[whole];
    const { base, slots, exponents, values } = frames.takes[index];
    const steps = this.steps[index];
    const share = frame - whole;
    const from = (whole - frames.starts[index]) * exponents.length;
    const to = share > 0 ? from + exponents.length : from;
    sampled.set(base);
    for (let channel = 0; channel < slots.length; channel++) {
      const value = values[from + channel];
      sampled[slots[channel]] = (value + (values[to + channel] - value) * share) * steps[channel];
    }
    return sampled;
  }
}
