import { MathUtils, Quaternion, Vector3, type Object3D } from 'three';
import { Clip, type ClipOptions } from '../../animation/clip/clip.js';
import { ROTATION, weightIndex } from '../../animation/pose/pose-layout.js';
import type { Rig } from '../../animation/rig/rig.js';
import { setPlace, setRotation, type BoneFrames } from '../body/bone-frames.js';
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
import type { Body } from '../body/normalize-model.js';
import { keepingPose } from '../clips/posing.js';
import { clipMaker, keyedChannel, type Channel, type Take } from '../clips/take.js';
import { makeRig } from '../make-rig.js';
import { keyTimesOf } from './key-times.js';
import { Proportions, UP } from './proportions.js';
import { footOffsets, levelled, swingOf } from './plant-feet.js';
import { readClip, type HumanoidPose } from './read-clip.js';
import { findUnmappedJoints, type UnmappedJoint } from './unmapped-joints.js';

// In leg lengths.
/** Any clip leaves room for a head of this radius. */
const USUAL_HEAD = 0.16;
/** Feet this far off the ground do not hold the body down. */
const AIRBORNE = 0.4;

/** For each bone of the target that a clip moves, the source's bone that it follows. */
type Leaders = Map<HumanoidBone, HumanoidBone>;

function leaderOf(
  bone: HumanoidBone,
  from: Humanoid<unknown>,
  to: Humanoid<unknown>,
): HumanoidBone | undefined {
  // However many bones the spines have, their tops carry the arms, and must agree.
  if (bone !== 'hips' && bone === parentBone(to, 'neck')) return parentBone(from, 'neck');
  // A mitten's one finger leads all four.
  const mitten = from.leftIndexProximal && !from.leftMiddleProximal ? 'Index' : 'Middle';
  return [bone, bone.replace(/Index|Middle|Ring|Little/, mitten) as HumanoidBone].find(
    (leader) => from[leader],
  );
}

/** How far the lowest of a body's bearings is above where it rests. */
const clearance = ({ bearings }: Proportions, heights: number[]): number =>
  Math.min(...heights.map((height, at) => height - bearings[at].restHeight));

export interface Retargeted {
  /** The pose, which stays in place. */
  channels: Channel[];
  /** The motion, on the root. */
  travel: Channel[];
  options: ClipOptions;
}

/** Makes any humanoid's clips into clips of one target. */
export class Retargeter {
  private readonly proportions: Proportions;
  /** Bones that do not hang from their parent, such as feet under an IK root, with their place in its space. */
  private readonly loose = new Map<HumanoidBone, Vector3>();
  private readonly unmappedJoints: UnmappedJoint[];
  private readonly sourceRigs = new Map<Body, Rig>();
  /** The centre of the head in its own space, and by how much it is larger than usual. */
  private readonly skull: { centre: Vector3; bulge: number };

  /** `root` holds the target, which is at rest, and will carry the clips' motion. */
  constructor(
    private readonly root: Object3D,
    private readonly bones: Humanoid<Object3D>,
    height: number,
  ) {
    this.proportions = new Proportions(bones);
    this.unmappedJoints = findUnmappedJoints(root, bones);
    const radius = (height - placeOf(bones.head).y) / 2;
    const centre = bones.head.worldToLocal(placeOf(bones.head).addScaledVector(UP, radius));
    this.skull = { centre, bulge: radius - USUAL_HEAD * this.proportions.legLength };
    for (const bone of bonesOf(bones).slice(1)) {
      const [node, parent] = [bones[bone]!, bones[parentBone(bones, bone)!]!];
      if (!isWithin(node, parent)) this.loose.set(bone, parent.worldToLocal(placeOf(node)));
    }
  }

  /** Every transform that a retargeted clip may set, at rest. A rig must know of them when it is made. */
  channels(): Channel[] {
    const onRoot = (['position', 'quaternion'] as const).map((transform) => ({ node: this.root, transform }));
    return [...onRoot, ...this.transformsOf(bonesOf(this.bones))].map(({ node, transform }) =>
      keyedChannel(node, transform, [0], node[transform].toArray()),
    );
  }

  /** A take as a clip of the body that it was made for. */
  readTake(take: Take, body: Body, options: ClipOptions): { clip: Clip; source: Proportions } {
    if (!this.sourceRigs.has(body)) this.sourceRigs.set(body, makeRig(body.frame, body));
    const clip = new Clip(this.sourceRigs.get(body)!, clipMaker(body.frame)(take), options);
    return { clip, source: new Proportions(body.bones!) };
  }

  /** The result has a key for each frame of `keysOf`. */
  retarget(clip: Clip, source: Proportions, keysOf: Clip): Retargeted {
    const times = keyTimesOf(keysOf);
    const poses = readClip(clip, source, times);
    const ratio = this.proportions.legLength / source.legLength;
    const channels = keepingPose(this.root, () => this.copy(clip, source, poses, ratio));

    const { motion, loops, events, windows } = clip;
    if (motion.joint === undefined) {
      const velocity = motion.velocity.clone().multiplyScalar(ratio);
      const rootMotion = motion.speed > 0 ? { velocity } : motion.channels;
      return { channels, travel: [], options: { rootMotion, loops, events, windows } };
    }
    // The root of a character that was loaded with nothing to retarget also turns and shifts its model.
    const { position, quaternion } = this.root;
    const places = poses.flatMap(({ motion: { translation, yaw } }) =>
      position.clone().applyAxisAngle(UP, yaw).addScaledVector(translation, ratio).toArray(),
    );
    const turns = poses.flatMap((pose) =>
      new Quaternion().setFromAxisAngle(UP, pose.motion.yaw).multiply(quaternion).toArray(),
    );
    return {
      channels,
      travel: [
        keyedChannel(this.root, 'position', times, places),
        keyedChannel(this.root, 'quaternion', times, turns),
      ],
      options: { rootMotion: { joint: this.root.name, ...motion.channels }, loops, events, windows },
    };
  }

  private transformsOf(bones: HumanoidBone[]): { node: Object3D; transform: 'position' | 'quaternion' }[] {
    const placed = bones.filter((bone) => bone === 'hips' || this.loose.has(bone));
    const nodesOf = (list: HumanoidBone[]): Object3D[] => [
      ...list.map((bone) => this.bones[bone]!),
      ...this.unmappedJoints.map(({ node }) => node),
    ];
    return [
      ...nodesOf(bones).map((node) => ({ node, transform: 'quaternion' as const })),
      ...nodesOf(placed).map((node) => ({ node, transform: 'position' as const })),
    ];
  }

  private findLeaders({ rig, reach }: Clip, source: Proportions): Leaders {
    const leaders: Leaders = new Map();
    for (const bone of bonesOf(this.bones)) {
      const leader = leaderOf(bone, source.bones, this.bones);
      const isMoved =
        leader && reach?.weights[weightIndex(rig.jointOf(source.bones[leader]!), ROTATION)] !== 0;
      if (isMoved) leaders.set(bone, leader);
    }
    return leaders;
  }

  /** Copies each pose bone for bone, sees what that does to the feet, and copies it again with that undone. */
  private copy(clip: Clip, source: Proportions, poses: HumanoidPose[], ratio: number): Channel[] {
    const { proportions, bones } = this;
    const leaders = this.findLeaders(clip, source);
    const lower: Leaders = new Map([...leaders].filter(([bone]) => /hips|spine|Leg|Foot/.test(bone)));
    const pelvises = poses.map(({ pelvis }) =>
      pelvis.clone().sub(source.base).multiplyScalar(ratio).add(proportions.base),
    );
    const legs: Vector3[][] = [];
    const bearings = poses.map(({ frames }, frame) => {
      this.pose(frames, lower, pelvises[frame]);
      legs.push(SIDES.map((side) => placeOf(bones[`${side}Foot`]).sub(placeOf(bones[`${side}UpperLeg`]))));
      return proportions.bearings.map(({ node, local }) => local.clone().applyMatrix4(node.matrixWorld));
    });
    const loops = clip.loops && !clip.motion.channels.yaw;
    const offsets = SIDES.map((_, foot) => footOffsets({ source, poses, bearings, ratio, loops }, foot));

    let wanted = poses.map((pose) =>
      clearance(
        source,
        pose.bearings.map(({ y }) => y),
      ),
    );
    if (clip.motion.source === 'hips' && !clip.loops) wanted = levelled(poses, wanted, source);

    const records = this.transformsOf([...leaders.keys()]).map((record) => ({
      ...record,
      values: [] as number[],
    }));
    poses.forEach((pose, frame) => {
      const swings = legs[frame].map((leg, foot) => swingOf(leg, offsets[foot][frame]));
      const rises = legs[frame].map((leg, foot) => leg.clone().applyQuaternion(swings[foot]).y - leg.y);
      const own = clearance(
        proportions,
        bearings[frame].map(({ y }, at) => y + rises[at >> 1]),
      );

      this.pose(
        pose.frames,
        leaders,
        pelvises[frame].addScaledVector(UP, ratio * wanted[frame] - own),
        swings,
      );
      this.liftHead(MathUtils.smoothstep(wanted[frame], 0.1 * source.legLength, AIRBORNE * source.legLength));
      this.placeUnmappedJoints();
      for (const { node, transform, values } of records) values.push(...node[transform].toArray());
    });
    const times = poses.map(({ time }) => time);
    return records.map(({ node, transform, values }) => keyedChannel(node, transform, times, values));
  }

  private pose(frames: BoneFrames, leaders: Leaders, pelvis: Vector3, swings?: Quaternion[]): void {
    const { bones, proportions } = this;
    for (const [bone, leader] of leaders) {
      const rotation = frames[leader]!.clone().multiply(proportions.toFrame[bone]!.clone().invert());
      if (swings && bone.endsWith('Leg')) rotation.premultiply(swings[bone.startsWith('left') ? 0 : 1]);
      setRotation(bones[bone]!, rotation);
    }
    this.placeLooseBones();
    setPlace(bones.hips, placeOf(bones.hips).add(pelvis).sub(middleOf(bones, 'UpperLeg')));
    this.placeLooseBones();
  }

  /** Keeps a cartoon's head out of the floor in a roll, as far as `freedom` allows. */
  private liftHead(freedom: number): void {
    const { bones, skull } = this;
    const depth = skull.bulge - skull.centre.clone().applyMatrix4(bones.head.matrixWorld).y;
    if (skull.bulge <= 0 || depth <= 0) return;
    setPlace(bones.hips, placeOf(bones.hips).addScaledVector(UP, freedom * depth));
    this.placeLooseBones();
  }

  private placeUnmappedJoints(): void {
    for (const { node, host, offset } of this.unmappedJoints) {
      const local = node.parent!.matrixWorld.clone().invert().multiply(host.matrixWorld).multiply(offset);
      local.decompose(node.position, node.quaternion, new Vector3());
    }
  }

  private placeLooseBones(): void {
    const { bones } = this;
    for (const [bone, offset] of this.loose)
      setPlace(bones[bone]!, bones[parentBone(bones, bone)!]!.localToWorld(offset.clone()));
    this.root.updateMatrixWorld(true);
  }
}
