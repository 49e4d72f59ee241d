import { Matrix4, PropertyBinding, Vector3, type Bone, type Object3D, type SkinnedMesh } from 'three';
import { unknownName } from '../../common/unknown-name.js';
import type { ClipSource, Track } from '../clip/clip-source.js';
import {
  createJointTransform,
  PoseLayout,
  readJoint,
  writeJoint,
  type JointTransform,
} from '../pose/pose-layout.js';
import { PoseStack } from '../pose/pose-stack.js';
import { findAnatomy, type Anatomy } from './anatomy.js';
import { collectProperties, type RigProperty } from './properties.js';
import { findTrackTarget, type PropertyTarget, type TransformTarget } from './track-target.js';

/** The options of a `Rig` that is made by hand. */
export interface RigOptions {
  /** What errors call the rig. Default: the object's name. */
  name?: string;
  /** How tall the model is, which scales the tolerances of motion analysis. Default: from the joints. */
  height?: number;
  /** False for a door, a light or a camera, whose clips keep all their motion in the pose. Default true. */
  isCharacter?: boolean;
  /** @internal Parts of the body that are known. The rest is found from names and shape. */
  anatomy?: (rig: Rig) => Partial<Anatomy>;
}

/**
 * The joints of a model, in their rest pose. Joints are its bones, the nodes that its clips animate, and
 * their ancestors; joint 0 is the model itself, and model space is the space that it is placed in.
 * Its joints never change, and every character of a model shares one.
 */
export class Rig {
  /** What errors call it. */
  readonly name: string;
  /** By joint index. */
  readonly jointNames: readonly string[];
  /** Each joint's parent, which comes before it, or -1. */
  readonly parents: readonly number[];
  /** How tall the model is, in metres. */
  readonly height: number;
  /** The joint that the legs hang from, or that of the trunk if there are no legs. -1 if there is none. */
  readonly hips: number;
  /** The head's joint, or -1 if there is none. */
  readonly head: number;
  /** The topmost joint of each foot, in the order of a footfall's `leg`. */
  readonly feet: readonly number[];
  /** @internal */
  readonly isCharacter: boolean;
  /** @internal */
  readonly anatomy: Anatomy;
  /** The object that each joint was read from, in the shared model. Do not change them. */
  readonly nodes: readonly Object3D[];
  /** @internal The joints whose transform some clip sets. */
  animated: ReadonlySet<number>;
  /** @internal What of those transforms they set, each once. */
  readonly transforms: readonly TransformTarget[];
  /** @internal */
  readonly properties: readonly RigProperty[];
  /** @internal */
  readonly layout: PoseLayout;
  /** @internal */
  readonly restPose: Float32Array;
  /** Each joint's matrix at rest, in model space. Do not change them. */
  readonly restMatrices: readonly Matrix4[];
  /** @internal */
  readonly stack: PoseStack;
  private readonly jointOfNode: Map<Object3D, number>;
  private readonly targets = new Map<string, TransformTarget | PropertyTarget | undefined>();

  /** Reads `root` as it stands. Neither it nor the clips are modified. */
  constructor(
    private readonly root: Object3D,
    clips: readonly ClipSource[] = [],
    options: RigOptions = {},
  ) {
    this.name = options.name ?? (root.name || 'The object');
    this.isCharacter = options.isCharacter ?? true;
    const transforms = new Set<TransformTarget>();
    const propertyTracks: [Track, PropertyTarget][] = [];
    for (const track of clips.flatMap((clip) => clip.tracks)) {
      const target = this.targetOf(track.name);
      if (target && 'path' in target) propertyTracks.push([track, target]);
      else if (target) transforms.add(target);
    }

    const moved = new Set([...transforms].map(({ node }) => node));
    this.transforms = [...transforms];
    this.nodes = listJoints(root, moved);
    this.jointOfNode = new Map(this.nodes.map((node, joint) => [node, joint]));
    this.jointNames = this.nodes.map(({ name }) => name);
    this.parents = this.nodes.map((node, joint) => (joint === 0 ? -1 : this.jointOf(node.parent!)));
    this.animated = new Set([...moved].map((node) => this.jointOf(node)).filter((joint) => joint >= 0));
    this.properties = collectProperties(propertyTracks);

    const propertyValues = this.properties.flatMap(({ rest }) => rest);
    this.layout = new PoseLayout(this.nodes.length, propertyValues.length);
    this.restPose = new Float32Array(this.layout.poseFloats);
    this.restPose.set(propertyValues, this.layout.firstProperty);
    const restMatrices: Matrix4[] = [];
    for (let joint = 0; joint < this.layout.paddedJoints; joint++) {
      const local = createJointTransform();
      const node = this.nodes.at(joint);
      if (node && !node.matrixAutoUpdate)
        node.matrix.decompose(local.position, local.quaternion, local.scale);
      const { position, quaternion, scale } = node?.matrixAutoUpdate ? node : local;
      writeJoint(this.restPose, joint, { position, quaternion: quaternion.clone().normalize(), scale });
      if (!node) continue;
      const matrix = new Matrix4().compose(position, quaternion, scale);
      restMatrices.push(joint === 0 ? matrix : matrix.premultiply(restMatrices[this.parents[joint]]));
    }
    this.restMatrices = restMatrices;
    this.stack = new PoseStack(this.layout, this.parents, this.restPose);

    const heights = restMatrices.map(({ elements }) => elements[13]);
    this.height = options.height ?? (Math.max(...heights) - Math.min(0, ...heights) || 1);
    this.anatomy = findAnatomy(this, options.anatomy?.(this) ?? {});
    this.hips = this.anatomy.hips;
    this.head = this.anatomy.head;
    this.feet = this.anatomy.feet.map(({ joints }) => joints[0]);
  }

  /** Whether any clip moves this joint. */
  isAnimated(joint: number): boolean {
    return this.animated.has(joint);
  }

  /** The index of the joint with this name, as the file has it or as three rewrote it, or -1. */
  findJoint(name: string): number {
    const exact = name === '' ? -1 : this.jointNames.indexOf(name);
    return exact >= 0 || name === ''
      ? exact
      : this.jointNames.indexOf(PropertyBinding.sanitizeNodeName(name));
  }

  /** As `findJoint`, but an unknown name is an error. */
  joint(name: string): number {
    const joint = typeof name === 'string' ? this.findJoint(name) : -1;
    if (joint < 0) throw new Error(unknownName(this.name, 'joint', name, this.jointNames));
    return joint;
  }

  /** The joint that was read from one of `nodes`, or -1 for any other object. */
  jointOf(node: Object3D): number {
    return this.jointOfNode.get(node) ?? -1;
  }

  /** Whether `joint` is `ancestor` or hangs from it. */
  isWithin(joint: number, ancestor: number): boolean {
    while (joint > ancestor) joint = this.parents[joint];
    return joint === ancestor;
  }

  /** The joints from the model down to this one, both included. Empty for -1. */
  chainTo(joint: number): number[] {
    return joint < 0 ? [] : [...this.chainTo(this.parents[joint]), joint];
  }

  /** A joint's position at rest, in model space, as a new vector. */
  restPosition(joint: number): Vector3 {
    return new Vector3().setFromMatrixPosition(this.restMatrices[joint]);
  }

  /** Writes a joint's transform at rest, in its parent's frame, to `out`. */
  readRest(joint: number, out: JointTransform): JointTransform {
    readJoint(this.restPose, joint, out);
    return out;
  }

  /** @internal Counts these nodes' joints as `animated`, for clips that are added later. Returns what undoes it. */
  markAnimated(nodes: readonly Object3D[]): () => void {
    const before = this.animated;
    this.animated = new Set([
      ...before,
      ...nodes.map((node) => this.jointOf(node)).filter((joint) => joint >= 0),
    ]);
    return () => void (this.animated = before);
  }

  /** @internal */
  targetOf(trackName: string): TransformTarget | PropertyTarget | undefined {
    if (!this.targets.has(trackName)) this.targets.set(trackName, findTrackTarget(this.root, trackName));
    return this.targets.get(trackName);
  }
}

function listJoints(root: Object3D, moved: Set<Object3D>): Object3D[] {
  const needed = new Set<Object3D>([root]);
  const need = (node: Object3D | null): void => {
    for (; node && !needed.has(node); node = node.parent) needed.add(node);
  };
  root.traverse((node) => {
    if (moved.has(node) || (node as Partial<Bone>).isBone) need(node);
    (node as Partial<SkinnedMesh>).skeleton?.bones.forEach(need);
  });
  const joints: Object3D[] = [];
  root.traverse((node) => {
    if (needed.has(node)) joints.push(node);
  });
  return joints;
}
