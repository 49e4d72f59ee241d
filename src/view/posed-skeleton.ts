import { DataTexture, FloatType, Matrix4, RGBAFormat, Skeleton, type Bone, type Object3D } from 'three';
import { Block } from '../animation/kernel/block.js';
import type { Skin } from './skin.js';

/** What a skeleton needs of its view. */
export interface SkeletonHost {
  /** Changes with each pose. */
  readonly version: number;
  readonly model: Object3D;
  /** Whether a stock mesh may be bound to the skeleton. */
  readonly sharesSkeletons: boolean;
  /** Makes its `matrices` fit to be drawn. */
  fill(skeleton: PosedSkeleton): void;
}

const matrix = /* @__PURE__ */ new Matrix4();

/**
 * A skeleton whose matrices the kernel writes. A stock one would overwrite them from its bones. They are drawn in
 * model space, so that moving the model costs nothing, until a stock mesh may need them in world space.
 */
export class PosedSkeleton extends Skeleton {
  /** In a crowd: the version of the pose that was last copied from there. */
  version = -1;
  /** Whether the matrices last drawn are in world space. */
  isInWorld = false;
  /** The version of the pose that the texture was last flagged for. */
  private uploaded = -1;
  private block: Block | undefined;
  declare private ownBones: Bone[] | undefined;
  /** The matrices last drawn. WebGPURenderer takes them for motion vectors, just before `update()`. */
  private drawn: Float32Array | undefined;
  private readonly textureSize: number;

  /** `makeBones` is called when someone first asks for `bones`. Drawing does not. */
  constructor(
    readonly skin: Skin,
    private readonly host: SkeletonHost,
    private readonly makeBones: () => Bone[],
  ) {
    super();
    this.ownBones = undefined;
    // The bind matrix is part of them. The list is its own, since `calculateInverses` empties it.
    this.boneInverses = [...skin.inverseBinds];
    // Shaders take four pixels for a matrix, and expect no matrix to straddle two rows.
    this.textureSize = 4 * Math.ceil(Math.sqrt(this.boneInverses.length / 4));
  }

  /** The bone texture's own pixels, in the kernel's memory. A character that a crowd draws needs none. */
  get matrices(): Block {
    return (this.block ??= new Block(this.textureSize ** 2 * 4));
  }

  readMatrices(): Float32Array {
    this.host.fill(this);
    return this.matrices.floats;
  }

  static {
    Object.defineProperties(this.prototype, {
      bones: {
        get(this: PosedSkeleton): Bone[] {
          if (this.ownBones) return this.ownBones;
          this.ownBones = this.makeBones();
          // A renderer may be half-way through a frame, and have updated it already.
          if (this.boneTexture) this.update();
          return this.ownBones;
        },
        set(this: PosedSkeleton, bones: Bone[]): void {
          this.ownBones = bones;
        },
      },
      boneMatrices: {
        get(this: PosedSkeleton): Float32Array {
          return this.drawn ?? this.readMatrices();
        },
        // three's constructor assigns an array of its own, which is not used.
        set(): void {},
      },
    });
  }

  override computeBoneTexture(): this {
    const { textureSize } = this;
    this.boneTexture = new DataTexture(this.boneMatrices, textureSize, textureSize, RGBAFormat, FloatType);
    this.boneTexture.needsUpdate = true;
    return this;
  }

  override update(): void {
    const { boneTexture, host } = this;
    let matrices = this.readMatrices();
    this.isInWorld = host.sharesSkeletons;
    if (this.isInWorld) matrices = this.moveToWorld(matrices);
    else if (this.previousBoneMatrices) (this.drawn ??= new Float32Array(matrices.length)).set(matrices);
    if (!boneTexture) return;
    // The view is a new one whenever the kernel's memory has grown.
    boneTexture.image.data = matrices;
    if (this.isInWorld || this.uploaded !== host.version) boneTexture.needsUpdate = true;
    this.uploaded = host.version;
  }

  private moveToWorld(matrices: Float32Array): Float32Array {
    const drawn = (this.drawn ??= new Float32Array(matrices.length));
    const { matrixWorld } = this.host.model;
    for (let at = 0; at < 16 * this.skin.joints.length; at += 16)
      matrix.fromArray(matrices, at).premultiply(matrixWorld).toArray(drawn, at);
    return drawn;
  }
}
