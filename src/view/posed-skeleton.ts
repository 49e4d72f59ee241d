import { DataTexture, FloatType, RGBAFormat, Skeleton, type Bone } from 'three';
import { Block } from '../animation/kernel/block.js';
import type { Skin } from './skin.js';

/** A skeleton whose matrices the kernel writes, in model space. A stock one would overwrite them from its bones. */
export class PosedSkeleton extends Skeleton {
  /** The bone texture's own pixels, in the kernel's memory. */
  readonly matrices: Block;
  declare private ownBones: Bone[] | undefined;
  /** The matrices last drawn. WebGPURenderer takes them for motion vectors, just before `update()`. */
  private drawn: Float32Array | undefined;
  private readonly textureSize: number;

  /** `makeBones` is called when someone first asks for `bones`. Drawing does not. */
  constructor(
    readonly skin: Skin,
    private readonly makeBones: () => Bone[],
  ) {
    super();
    this.ownBones = undefined;
    this.boneInverses = skin.source.skeleton.boneInverses;
    // Shaders take four pixels for a matrix, and expect no matrix to straddle two rows.
    this.textureSize = 4 * Math.ceil(Math.sqrt(this.boneInverses.length / 4));
    this.matrices = new Block(this.textureSize ** 2 * 4);
  }

  static {
    Object.defineProperties(this.prototype, {
      bones: {
        get(this: PosedSkeleton): Bone[] {
          return (this.ownBones ??= this.makeBones());
        },
        set(this: PosedSkeleton, bones: Bone[]): void {
          this.ownBones = bones;
        },
      },
      boneMatrices: {
        get(this: PosedSkeleton): Float32Array {
          return this.drawn ?? this.matrices.floats;
        },
        // three's constructor assigns an array of its own, which is not used.
        set(): void {},
      },
    });
  }

  override computeBoneTexture(): this {
    const { matrices, textureSize } = this;
    this.boneTexture = new DataTexture(matrices.floats, textureSize, textureSize, RGBAFormat, FloatType);
    this.boneTexture.needsUpdate = true;
    return this;
  }

  override update(): void {
    const { boneTexture, matrices } = this;
    if (this.previousBoneMatrices) (this.drawn ??= new Float32Array(matrices.length)).set(matrices.floats);
    if (!boneTexture) return;
    // The view is a new one whenever the kernel's memory has grown.
    boneTexture.image.data = matrices.floats;
    boneTexture.needsUpdate = true;
  }
}
