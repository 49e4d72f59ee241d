import { Bone, type Matrix4 } from 'three';
import { readJoint, type JointTransform } from '../animation/pose/pose-layout.js';

/** The pose that a view last presented. `version` changes with it. */
export interface PresentedPose {
  readonly values: Float32Array;
  version: number;
}

/**
 * A bone that costs nothing until it is looked at. Skinning does not use it: its transform is read from
 * the presented pose when someone asks, as whatever is attached to it does on each frame.
 */
export class LiveBone extends Bone {
  private pose: PresentedPose | undefined;
  private joint = 0;
  private version = -1;
  private readonly local: JointTransform & Pick<Bone, 'rotation'>;
  private readonly world: Matrix4;

  constructor() {
    super();
    const { position, quaternion, rotation, scale } = this;
    this.local = { position, quaternion, rotation, scale };
    this.world = this.matrixWorld;
  }

  /** From now on it shows this joint of the pose. */
  follow(pose: PresentedPose, joint: number): this {
    this.pose = pose;
    this.joint = joint;
    return Object.defineProperties(this, LiveBone.accessors);
  }

  override updateMatrixWorld(force?: boolean): void {
    if (!this.pose) return super.updateMatrixWorld(force);
    for (const child of this.children) child.updateMatrixWorld(true);
  }

  override updateWorldMatrix(updateParents: boolean, updateChildren: boolean): boolean {
    if (!this.pose) return super.updateWorldMatrix(updateParents, updateChildren, true);
    if (updateParents) this.parent?.updateWorldMatrix(true, false);
    if (updateChildren) for (const child of this.children) child.updateWorldMatrix(false, true, true);
    return true;
  }

  private current(): LiveBone['local'] {
    if (this.pose && this.version !== this.pose.version) {
      this.version = this.pose.version;
      readJoint(this.pose.values, this.joint, this.local);
    }
    return this.local;
  }

  private currentWorld(): Matrix4 {
    this.updateMatrix();
    return this.parent
      ? this.world.multiplyMatrices(this.parent.matrixWorld, this.matrix)
      : this.world.copy(this.matrix);
  }

  // three defines these on each instance, so accessors on the prototype would be shadowed.
  private static readonly accessors: PropertyDescriptorMap & ThisType<LiveBone> = {
    ...Object.fromEntries(
      (['position', 'quaternion', 'rotation', 'scale'] as const).map((name) => [
        name,
        {
          get(this: LiveBone): unknown {
            return this.current()[name];
          },
        },
      ]),
    ),
    matrixWorld: {
      get(this: LiveBone): Matrix4 {
        return this.currentWorld();
      },
    },
  };
}
