import { Quaternion, Vector3 } from 'three';
import type { CharacterAsset, Clip, Pose, Rig } from '../../../core/index.js';
import { restRotation, trunkOf } from '../../ik/index.js';

/** With no joint at the ball, it is taken to be this share of the leg's length ahead of the ankle. */
const USUAL_FOOT = 0.15;
/** An idle whose ankle is higher than at rest by this share of the leg has its heel up. */
const HEEL_UP = 0.03;
const UP = { x: 0, y: 1, z: 0 };

const rotation = /* @__PURE__ */ new Quaternion();

/** Where a foot is, told by the floor under it. All is in model space. */
export class Footprint {
  /** Under the ankle of the foot laid flat. */
  x = 0;
  z = 0;
  /** In radians: toes to the left, and heel up. */
  yaw = 0;
  pitch = 0;
  /** Of the ball if the heel is up, and else of the ankle, above its height when flat. */
  lift = 0;
}

/** One leg's joints, and its foot as it lies flat and points along +Z. Lengths are in model space. */
export class LegBuild {
  readonly hip: number;
  readonly knee: number;
  readonly ankle: number;
  /** -1 if it has none. */
  readonly toes: number;
  /** Some rigs hang their feet from the root. */
  readonly isAttached: boolean;
  readonly length: number;
  readonly ankleHeight: number;
  readonly ballHeight: number;
  /** The level part of `toBall`. */
  readonly footLength: number;
  /** From the ankle to the ball. */
  readonly toBall: Vector3;
  readonly flatFoot = new Quaternion();
  readonly flatToes = new Quaternion();

  constructor(rig: Rig, joints: readonly number[], idle: Clip | undefined) {
    [this.hip, this.knee, this.ankle, this.toes = -1] = joints;
    const [hip, knee, ankle, toes] = joints.map((joint) => rig.restPosition(joint));
    this.isAttached = rig.isWithin(this.ankle, this.knee);
    this.length = hip.distanceTo(knee) + knee.distanceTo(ankle);
    const usual = USUAL_FOOT * this.length;
    // A cartoon's boot is at least as long as it is high.
    const ball = this.toes < 0 ? ankle.clone().add({ x: 0, y: -ankle.y, z: Math.max(usual, ankle.y) }) : toes;
    this.flatFoot.copy(restRotation(rig, this.ankle));
    if (this.toes >= 0) this.flatToes.copy(restRotation(rig, this.toes));

    // A rest pose may point its toes or hover, so the idle tells better how a foot stands.
    idle?.readPose(0, (pose) => {
      const standing = pose.getPosition(this.ankle, new Vector3());
      if (standing.y > ankle.y + HEEL_UP * this.length) return;
      ball.sub(ankle).applyQuaternion(rotation.copy(this.flatFoot).invert());
      ball.applyQuaternion(pose.getRotation(this.ankle, this.flatFoot)).add(ankle.copy(standing));
      if (this.toes < 0) return;
      pose.getPosition(this.toes, ball);
      pose.getRotation(this.toes, this.flatToes);
    });
    this.ankleHeight = ankle.y;
    this.ballHeight = ball.y;
    const { x, z } = ball.sub(ankle);
    this.footLength = Math.hypot(x, z);
    rotation.setFromAxisAngle(UP, this.footLength > usual / 4 ? -Math.atan2(x, z) : 0);
    this.toBall = ball.applyQuaternion(rotation);
    this.flatFoot.premultiply(rotation);
    this.flatToes.premultiply(rotation);
  }

  readFootprint(pose: Pose): Footprint {
    const print = new Footprint();
    pose.getRotation(this.ankle, rotation).multiply(this.flatFoot.clone().invert());
    // The foot's own left stays level however far it pitches.
    const left = new Vector3(1, 0, 0).applyQuaternion(rotation);
    print.yaw = Math.atan2(-left.z, left.x);
    const heading = new Vector3(Math.sin(print.yaw), 0, Math.cos(print.yaw));
    const ahead = new Vector3(0, 0, 1).applyQuaternion(rotation);
    print.pitch = Math.atan2(-ahead.y, ahead.dot(heading));
    const ankle = pose.getPosition(this.ankle, new Vector3());
    const ball = this.toBall.clone().applyQuaternion(rotation).add(ankle);
    const base = print.pitch > 0 ? ball.clone().addScaledVector(heading, -this.footLength) : ankle;
    print.x = base.x;
    print.z = base.z;
    print.lift = print.pitch > 0 ? ball.y - this.ballHeight : ankle.y - this.ankleHeight;
    return print;
  }
}

/** The joints of a humanoid that natural motion moves. */
export interface Build {
  /** Left, then right. */
  readonly legs: readonly LegBuild[];
  readonly legLength: number;
  /** Moving it moves the whole body. */
  readonly pelvis: number;
  /** From the waist up, as far as it has them. */
  readonly spine: readonly number[];
  readonly head: number;
}

function measure({ rig, humanoid, clips, roles }: CharacterAsset): Build | undefined {
  if (!humanoid) return undefined;
  const idle = roles.idle === undefined ? undefined : clips.get(roles.idle);
  const find = (names: (string | undefined)[]): number[] =>
    names.flatMap((name) => (name ? rig.joint(name) : []));
  const legs = (['left', 'right'] as const).map((side) => {
    const parts = ['UpperLeg', 'LowerLeg', 'Foot', 'Toes'] as const;
    return new LegBuild(rig, find(parts.map((part) => humanoid[`${side}${part}`])), idle);
  });
  const pelvis = trunkOf(
    rig,
    legs.map(({ hip }) => rig.parents[hip]),
  );
  const spine = find([humanoid.spine, humanoid.upperChest ?? humanoid.chest]);
  return { legs, legLength: legs[0].length, pelvis, spine, head: rig.joint(humanoid.head) };
}

const known = /* @__PURE__ */ new WeakMap<CharacterAsset, Build | undefined>();

/** Undefined for what is no humanoid. Worked out once for each asset. */
export function buildOf(character: CharacterAsset): Build | undefined {
  if (!known.has(character)) known.set(character, measure(character));
  return known.get(character);
}
