import type { Vector3 } from 'three';
import { MathUtils, Quaternion, type Object3D } from 'three';
import type { Clip, ClipOptions } from '../../animation/clip/clip.js';
import { ROTATION, weightIndex } from '../../animation/pose/pose-layout.js';
import { setPlace, setRotation } from '../body/bone-frames.js';
import {
  bonesOf,
  isWithin,
  middleOf,
  parentBone,
  placeOf,
  SIDES,
  type Humanoid,
  type HumanoidBone,
} from '../body/humanoid.js';
import { keepingPose } from '../clips/posing.js';
import { keyedChannel, type Channel } from '../clips/take.js';
import { Figure, UP } from './figure.js';
import { footOffsets } from './plant-feet.js';
import { readClip, type HumanoidPose } from './read-clip.js';

/** A leg is swung by no more than this to keep its foot planted, so that the pose stays the author's. */
const WIDEST_SWING = MathUtils.degToRad(8);

/** The source's bone that a bone of the target follows, if any. */
function leaderOf(
  bone: HumanoidBone,
  from: Humanoid<unknown>,
  to: Humanoid<unknown>,
): HumanoidBone | undefined {
  // However many bones the spines have, their tops carry the arms, and must agree.
  if (bone !== 'hips' && bone === parentBone(to, 'neck')) return parentBone(from, 'neck');
  const middle = bone.replace(/Index|Ring|Little/, 'Middle') as HumanoidBone;
  return from[bone] ? bone : from[middle] ? middle : undefined;
}

/** The turn that moves the end of a leg over the ground by `offset`, as nearly as it may. */
function swingOf(leg: Vector3, offset: Vector3): Quaternion {
  const wanted = leg.clone().add(offset);
  const aim = wanted.clone();
  for (let pass = 0; pass < 3; pass++) aim.setLength(leg.length()).setX(wanted.x).setZ(wanted.z);
  const swing = new Quaternion().setFromUnitVectors(leg.clone().normalize(), aim.normalize());
  return new Quaternion().rotateTowards(swing, WIDEST_SWING);
}

/** Makes any humanoid's clips into clips of one target. */
export class Retargeter {
  private readonly figure: Figure;
  /** Bones that do not hang from their parent, such as feet under an IK root, with their place in its space. */
  private readonly loose = new Map<HumanoidBone, Vector3>();

  /** `root` holds the target, which is at rest, and will carry the clips' motion. */
  constructor(
    private readonly root: Object3D,
    private readonly bones: Humanoid<Object3D>,
  ) {
    this.figure = new Figure(bones);
    for (const bone of bonesOf(bones).slice(1)) {
      const [node, parent] = [bones[bone]!, bones[parentBone(bones, bone)!]!];
      if (!isWithin(node, parent)) this.loose.set(bone, parent.worldToLocal(placeOf(node)));
    }
  }

  /** `spans` is how many even steps to sample the clip in. */
  retarget(clip: Clip, source: Figure, spans: number): { channels: Channel[]; options: ClipOptions } {
    const times = Array.from({ length: spans + 1 }, (_, frame) => (clip.duration * frame) / (spans || 1));
    const poses = readClip(clip, source, times);
    const ratio = this.figure.legLength / source.legLength;
    const leaders = new Map<HumanoidBone, HumanoidBone>();
    for (const bone of bonesOf(this.bones)) {
      const leader = leaderOf(bone, source.bones, this.bones);
      const joint = leader ? clip.rig.jointOf(source.bones[leader]!) : -1;
      if (leader && clip.reach?.weights[weightIndex(joint, ROTATION)] !== 0) leaders.set(bone, leader);
    }
    const moved = [...leaders.keys()].filter((bone) => bone === 'hips' || this.loose.has(bone));
    const records = [
      ...[...leaders.keys()].map((bone) => ({ node: this.bones[bone]!, transform: 'quaternion' as const })),
      ...moved.map((bone) => ({ node: this.bones[bone]!, transform: 'position' as const })),
    ].map((record) => ({ ...record, values: [] as number[] }));

    keepingPose(this.root, () => {
      const pelvisOf = ({ pelvis }: HumanoidPose): Vector3 =>
        pelvis.clone().sub(source.base).multiplyScalar(ratio).add(this.figure.base);
      const copied = poses.map((pose) => {
        this.pose(pose, leaders, pelvisOf(pose));
        return {
          bearings: this.bearings(),
          legs: SIDES.map((side) =>
            placeOf(this.bones[`${side}Foot`]).sub(placeOf(this.bones[`${side}UpperLeg`])),
          ),
        };
      });
      const offsets = SIDES.map((_, foot) =>
        footOffsets(
          clip,
          source,
          poses,
          copied.map(({ bearings }) => bearings),
          foot,
          ratio,
        ),
      );
      poses.forEach((pose, frame) => {
        const { legs, bearings } = copied[frame];
        const swings = legs.map((leg, foot) => swingOf(leg, offsets[foot][frame]));
        // The lowest point of the feet clears the ground as the source's does.
        const rises = legs.map((leg, foot) => leg.clone().applyQuaternion(swings[foot]).y - leg.y);
        const own = Math.min(
          ...bearings.map(({ y }, at) => y + rises[at >> 1] - this.figure.bearings[at].restHeight),
        );
        const wanted =
          ratio * Math.min(...pose.bearings.map(({ y }, at) => y - source.bearings[at].restHeight));
        this.pose(pose, leaders, pelvisOf(pose).addScaledVector(UP, wanted - own), swings);
        for (const { node, transform, values } of records) values.push(...node[transform].toArray());
      });
    });

    const channels = records.map(({ node, transform, values }) =>
      keyedChannel(node, transform, times, values),
    );
    const { motion, loops, events, windows } = clip;
    let rootMotion: ClipOptions['rootMotion'] = { ground: false, height: false, yaw: false };
    if (motion.joint !== undefined) {
      const places = poses.flatMap((pose) => pose.motion.translation.clone().multiplyScalar(ratio).toArray());
      const turns = poses.flatMap((pose) => new Quaternion().setFromAxisAngle(UP, pose.motion.yaw).toArray());
      channels.push(
        keyedChannel(this.root, 'position', times, places),
        keyedChannel(this.root, 'quaternion', times, turns),
      );
      rootMotion = { joint: this.root.name, ...motion.channels };
    } else if (motion.speed > 0) rootMotion = { velocity: motion.velocity.clone().multiplyScalar(ratio) };
    return { channels, options: { rootMotion, loops, events, windows } };
  }

  /** Every transform that a retargeted clip may set, at rest. A rig must know of them when it is made. */
  channels(): Channel[] {
    const nodes = [this.root, ...bonesOf(this.bones).map((bone) => this.bones[bone]!)];
    const moved = [this.root, this.bones.hips, ...[...this.loose.keys()].map((bone) => this.bones[bone]!)];
    return [
      ...nodes.map((node) => keyedChannel(node, 'quaternion', [0], node.quaternion.toArray())),
      ...moved.map((node) => keyedChannel(node, 'position', [0], node.position.toArray())),
    ];
  }

  private bearings(): Vector3[] {
    return this.figure.bearings.map(({ node, local }) => local.clone().applyMatrix4(node.matrixWorld));
  }

  private pose(
    { frames }: HumanoidPose,
    leaders: Map<HumanoidBone, HumanoidBone>,
    pelvis: Vector3,
    swings?: Quaternion[],
  ): void {
    const { bones, figure } = this;
    const placeLoose = (): void => {
      for (const [bone, offset] of this.loose)
        setPlace(bones[bone]!, bones[parentBone(bones, bone)!]!.localToWorld(offset.clone()));
      this.root.updateMatrixWorld(true);
    };
    for (const [bone, leader] of leaders) {
      const rotation = frames[leader]!.clone().multiply(figure.toFrame[bone]!.clone().invert());
      if (swings && bone.endsWith('Leg')) rotation.premultiply(swings[bone.startsWith('left') ? 0 : 1]);
      setRotation(bones[bone]!, rotation);
    }
    placeLoose();
    setPlace(bones.hips, placeOf(bones.hips).add(pelvis).sub(middleOf(bones, 'UpperLeg')));
    placeLoose();
  }
}
