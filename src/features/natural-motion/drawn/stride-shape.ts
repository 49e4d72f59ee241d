import { MathUtils } from 'three';
import { Footprint } from '../gaits/build.js';
import type { GaitBlend } from '../gaits/gait-blend.js';
import { lookUp } from '../gaits/gait.js';

/** One foot's stride in the blend of gaits that is playing. Lengths are in model space. */
export class StrideShape {
  /** Where it bears in mid-stance. */
  readonly centre = new Footprint();
  /** The length of the gaits' own stride, and their own speed. */
  stride = 1;
  speed = 1;
  /** As `sample` found them. */
  pitch = 0;
  lift = 0;
  travel = 0;
  /** How far the gaits are played backward, from 0 to 1. */
  reversal = 0;
  private blend: GaitBlend | undefined;

  constructor(private readonly side: number) {}

  /** Where it stands in the idle. */
  get stance(): Footprint {
    return this.blend!.stance[this.side];
  }

  /** How far ahead of the capsule the idle stands, by the middle of its feet. */
  get standsAhead(): number {
    const { stance } = this.blend!;
    return (stance[0].z + stance[1].z) / 2;
  }

  read(blend: GaitBlend): void {
    const { centre } = this;
    const { members } = (this.blend = blend);
    centre.x = centre.z = centre.yaw = this.stride = this.speed = 0;
    for (let index = 0; index < members.length; index++) {
      const { gait, share } = members[index];
      const foot = gait.feet[this.side];
      centre.x += share.weight * foot.x;
      centre.z += share.weight * (foot.z - gait.lead);
      centre.yaw += share.weight * foot.yaw;
      this.stride += share.weight * 2 * gait.stepLength;
      this.speed += share.weight * gait.speed;
    }
    this.stride ||= 1;
    this.speed ||= 1;
  }

  /** `place` runs from 0 to 1 over the stance, and on to 2 over the swing. */
  sample(place: number): void {
    const { members } = this.blend!;
    const { reversal } = this;
    const mirrored = place < 1 ? 1 - place : 3 - place;
    this.pitch = this.lift = this.travel = 0;
    for (let index = 0; index < members.length; index++) {
      const { gait, share } = members[index];
      if (share.weight === 0) continue;
      const { pitch, lift, travel } = gait.feet[this.side];
      this.pitch += share.weight * MathUtils.lerp(lookUp(pitch, place), lookUp(pitch, mirrored), reversal);
      this.lift += share.weight * MathUtils.lerp(lookUp(lift, place), lookUp(lift, mirrored), reversal);
      this.travel +=
        share.weight * MathUtils.lerp(lookUp(travel, place), 1 - lookUp(travel, mirrored), reversal);
    }
  }
}
