import { MathUtils, Quaternion, Vector3 } from 'three';
import type { Character, Pose } from '../../../core/index.js';
import { trunkOf, TwoBoneChain } from '../../ik/index.js';
import { Placement } from '../placement.js';
import type { Stagger } from './stagger.js';

const SIDES = ['left', 'right'] as const;
const FORWARD = { x: 0, y: 0, z: 1 };
/** The share of the lean that is at the hips. The rest is in the spine, and the head keeps nearly level. */
const AT_HIPS = 0.55;
const HEAD_RIGHTING = 0.6;
/** For each radian of lean: how far the arms fly out and against it, in radians, and how far the knees give, in legs. */
const ARM_SPREAD = 2;
const ARM_SWING = 1.6;
const KNEE_GIVE = 0.16;
const WIDEST_ARMS = 0.9;
/** As shares of a leg's length. */
const LONGEST_LEG = 0.98;
const DEEPEST_DROP = 0.25;

const frame = /* @__PURE__ */ new Placement();
const up = /* @__PURE__ */ new Vector3();
const axis = /* @__PURE__ */ new Vector3();
const vector = /* @__PURE__ */ new Vector3();
const turn = /* @__PURE__ */ new Quaternion();

/** Shows a stagger on a humanoid. */
export class StaggerPose {
  private readonly legs: TwoBoneChain[];
  private readonly arms: number[];
  private readonly pelvis: number;
  private readonly spine: number;
  private readonly head: number;
  private readonly ankles = SIDES.map(() => new Placement());

  constructor(private readonly entity: Character) {
    const { rig, humanoid } = entity.character;
    const joint = (bone: string): number => rig.joint((humanoid as Record<string, string>)[bone]);
    this.legs = SIDES.map(
      (side) =>
        new TwoBoneChain(
          rig,
          ['UpperLeg', 'LowerLeg', 'Foot'].map((part) => joint(side + part)),
          FORWARD,
        ),
    );
    this.arms = SIDES.map((side) => joint(`${side}UpperArm`));
    this.pelvis = trunkOf(
      rig,
      this.legs.map(({ upper }) => rig.parents[upper]),
    );
    [this.spine, this.head] = [joint(humanoid!.spine ? 'spine' : 'hips'), joint('head')];
  }

  /** Notes where the animation has the feet, before foot placement moves them. */
  readFeet(pose: Pose): void {
    this.legs.forEach(({ end }, side) => {
      pose.getPosition(end, this.ankles[side].position);
      pose.getRotation(end, this.ankles[side].rotation);
    });
  }

  apply(pose: Pose, stagger: Stagger): void {
    const { controller } = this.entity;
    const { legs, ankles } = this;
    frame.rotation.slerpQuaternions(controller.previousRotation, controller.rotation, pose.alpha);
    up.copy(controller.up);
    const weight = MathUtils.lerp(stagger.previousWeight, stagger.weight, pose.alpha);
    stagger.feet.forEach(({ previous, offset }, side) => {
      const { position, rotation } = ankles[side];
      position.add(vector.lerpVectors(previous, offset, pose.alpha).applyQuaternion(frame.rotation));
      position.lerp(pose.getPosition(legs[side].end, vector), 1 - weight);
      rotation.slerp(pose.getRotation(legs[side].end, turn), 1 - weight);
    });
    vector.lerpVectors(stagger.previousLean, stagger.lean, pose.alpha).applyQuaternion(frame.rotation);
    const lean = vector.length();
    this.leanTrunk(pose, axis.crossVectors(up, vector).normalize(), lean);

    let drop = 0;
    legs.forEach((leg, side) => {
      const length = leg.length(pose);
      const height = pose.getPosition(leg.upper, vector).sub(ankles[side].position).dot(up);
      const reach = Math.sqrt(Math.max((LONGEST_LEG * length) ** 2 - (vector.lengthSq() - height ** 2), 0));
      drop = Math.max(
        drop,
        MathUtils.clamp(weight * (height - reach), KNEE_GIVE * length * lean, DEEPEST_DROP * length),
      );
    });
    pose.setPosition(this.pelvis, pose.getPosition(this.pelvis, vector).addScaledVector(up, -drop));
    legs.forEach((leg, side) => {
      leg.solve(pose, ankles[side].position);
      pose.setRotation(leg.end, ankles[side].rotation);
      // A foot that hangs from an IK node does not come along with its shin.
      if (!this.entity.character.rig.isWithin(leg.end, leg.middle))
        pose.setPosition(leg.end, ankles[side].position);
    });
  }

  private leanTrunk(pose: Pose, about: Vector3, lean: number): void {
    if (lean === 0) return;
    pose.rotate(this.pelvis, turn.setFromAxisAngle(about, AT_HIPS * lean));
    pose.rotate(this.spine, turn.setFromAxisAngle(about, (1 - AT_HIPS) * lean));
    pose.rotate(this.head, turn.setFromAxisAngle(about, -HEAD_RIGHTING * lean));
    const spread = WIDEST_ARMS * Math.tanh((ARM_SPREAD * lean) / WIDEST_ARMS);
    vector.copy(FORWARD).applyQuaternion(frame.rotation);
    this.arms.forEach((arm, side) => {
      pose.rotate(arm, turn.setFromAxisAngle(vector, side === 0 ? spread : -spread));
      pose.rotate(arm, turn.setFromAxisAngle(about, (ARM_SWING / ARM_SPREAD) * spread));
    });
  }
}
