import { Matrix4, Quaternion, Vector3 } from 'three';
import { createJointTransform, type CharacterAsset, type Clip, type Pose } from '../../../core/index.js';
import { buildOf, type Build } from '../../natural-motion/index.js';
import { chooseJoints, describeSkeleton, restOf, type Skeleton } from '../data/skeleton.js';
import { JOINT, RATE } from '../data/take.js';

const SIDES = ['left', 'right'] as const;
const matrix = /* @__PURE__ */ new Matrix4();
const rotation = /* @__PURE__ */ new Quaternion();
const local = /* @__PURE__ */ createJointTransform();

/** One frame of a clip as it was performed. Points are over its own ground, and pairs are left and right. */
export interface Sample {
  /** As the clip has it. */
  pose: Float32Array;
  /** The placement of the clip's own root. */
  origin: Vector3;
  yaw: number;
  /** The world matrix of each of the body's `tops`. */
  tops: Matrix4[];
  pelvis: Vector3;
  head: Vector3;
  hips: Vector3[];
  shoulders: Vector3[];
  hands: Vector3[];
  ankles: Vector3[];
  balls: Vector3[];
}

/** The character that a database is being built for. */
export class Body {
  readonly build: Build;
  readonly joints: readonly number[];
  readonly skeleton: Skeleton;
  readonly rest: Float32Array;
  /** Which of `joints` hang from none of the others, and carry the body. */
  readonly tops: readonly number[];
  /** The height of its pelvis as it stands. */
  readonly pelvisHeight: number;
  /** From a shoulder to its wrist. */
  readonly armLength: number;

  constructor(readonly character: CharacterAsset) {
    const { rig } = character;
    this.build = buildOf(character)!;
    const joints = (this.joints = chooseJoints(character, this.build));
    this.skeleton = describeSkeleton(character, joints);
    this.rest = restOf(character, joints).pose;
    this.tops = joints.flatMap((joint, index) => (joints.includes(rig.parents[joint]) ? [] : index));
    this.pelvisHeight = this.build.legs[0].ankleHeight + this.build.legLength;
    const [shoulder, elbow, wrist] = (['leftUpperArm', 'leftLowerArm', 'leftHand'] as const).map((bone) =>
      rig.restPosition(rig.joint(character.humanoid![bone])),
    );
    this.armLength = shoulder.distanceTo(elbow) + elbow.distanceTo(wrist);
  }

  /** Reads a clip at the database's rate. A cycle is stretched to a whole number of frames. */
  async trace(clip: Clip, pause: () => Promise<void>): Promise<Sample[]> {
    const spans = Math.max(
      clip.loops ? Math.round(clip.duration * RATE) : Math.floor(clip.duration * RATE + 1e-3),
      1,
    );
    const step = clip.loops ? clip.duration / spans : 1 / RATE;
    const samples: Sample[] = [];
    const travelled = clip.motion.between(0, 0);
    for (let frame = 0, last = 0; frame <= spans; frame++) {
      const time = Math.min(frame * step, clip.duration);
      if (time > last) clip.motion.append(last, time, travelled);
      last = time;
      samples.push(
        clip.readPose(time, (pose) => this.read(pose, travelled.translation.clone(), travelled.yaw)),
      );
      if (frame % RATE === 0) await pause();
    }
    return samples;
  }

  private read(pose: Pose, origin: Vector3, yaw: number): Sample {
    const { joints, build } = this;
    const humanoid = this.character.humanoid!;
    const values = new Float32Array(JOINT * joints.length);
    joints.forEach((joint, index) => {
      pose.getLocal(joint, local).position.toArray(values, JOINT * index);
      local.quaternion.toArray(values, JOINT * index + 3);
    });
    const placement = matrix.makeRotationY(yaw).setPosition(origin);
    const at = (joint: number | string): Vector3 =>
      pose.getPosition(joint, new Vector3()).applyMatrix4(placement);
    const hips = build.legs.map(({ hip }) => at(hip));
    const balls = build.legs.map(({ ankle, toes, toBall, flatFoot }) => {
      if (toes >= 0) return at(toes);
      const ball = toBall.clone().applyQuaternion(rotation.copy(flatFoot).invert());
      ball.applyQuaternion(pose.getRotation(ankle, rotation));
      return ball.add(pose.getPosition(ankle, new Vector3())).applyMatrix4(placement);
    });
    return {
      pose: values,
      origin,
      yaw,
      tops: this.tops.map((index) => pose.getMatrix(joints[index], new Matrix4()).premultiply(placement)),
      pelvis: hips[0].clone().lerp(hips[1], 0.5),
      head: at(build.head),
      hips,
      shoulders: SIDES.map((side) => at(humanoid[`${side}UpperArm`])),
      hands: SIDES.map((side) => at(humanoid[`${side}Hand`])),
      ankles: build.legs.map(({ ankle }) => at(ankle)),
      balls,
    };
  }
}
