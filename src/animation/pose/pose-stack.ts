import { Matrix4 } from 'three';
import { Block } from '../kernel/block.js';
import { getKernel, type Kernel } from '../kernel/kernel.js';
import type { Mask } from '../rig/mask.js';
import { LANES, TRANSLATION, valueIndex, type PoseLayout, type PosePart } from './pose-layout.js';

const MATRIX_FLOATS = 16;
/** Weights that sum to 1 leave a rounding error, through which nothing shows. */
const WHOLE = 1 - 1e-9;

interface Slot {
  readonly block: Block;
  readonly address: number;
  /** It covers everything, as most poses do, so blending it needs no weight for each channel. */
  isSolid: boolean;
  /** The weight of the solid blend that it holds. */
  total: number;
}

/** Level by level, so that the processor seldom waits for the matrix that it has only just made. */
function planWalk(parents: readonly number[]): number[] {
  const depths: number[] = [];
  for (const parent of parents) depths.push(parent < 0 ? 0 : depths[parent] + 1);
  return parents
    .map((_, joint) => joint)
    .sort((a, b) => depths[a] - depths[b])
    .flatMap((joint) => [
      joint * MATRIX_FLOATS * 4,
      parents[joint] * MATRIX_FLOATS * 4,
      valueIndex(joint, TRANSLATION) * 4,
    ]);
}

/**
 * The scratch in which poses are built: clips push them, and blends pop them. Every character of a rig
 * shares one, so it stays in the cache.
 *
 * Beside its values a pose has a cover, from 0 to 1 for each channel, which works as an image's alpha
 * does: masks thin it, and what is beneath shows through.
 */
export class PoseStack {
  /** Set while pose steps work on `result`. They may look at other characters of the same rig. */
  isHeld = false;
  private readonly kernel: Kernel = getKernel();
  private readonly header: Block;
  /** The header's address. */
  private readonly rig: number;
  /** Keeps alive what the header points to. */
  private readonly held: Block[];
  private readonly live = new Set<PosePart>();
  private readonly liveOffsets: Block;
  private readonly maskOffsets: Block;
  private readonly slots: Slot[] = [];
  private readonly models: Block;
  private resultView: Float32Array = new Float32Array(0);
  private depth = 0;
  private isEdited = false;

  constructor(
    private readonly layout: PoseLayout,
    parents: readonly number[],
    private readonly restPose: Float32Array,
  ) {
    const partCount = layout.parts.length;
    this.liveOffsets = new Block(partCount);
    this.maskOffsets = new Block(partCount);
    this.held = [
      Block.ofIntegers(planWalk(parents)),
      Block.ofFloats(restPose),
      new Block(partCount * LANES),
      new Block(layout.poseFloats),
      this.liveOffsets,
      this.maskOffsets,
    ];
    const sizes = [layout.poseFloats * 4, partCount * LANES * 4];
    this.header = Block.ofIntegers([
      parents.length,
      ...sizes,
      ...this.held.map(({ address }) => address),
      0,
      0,
    ]);
    this.rig = this.header.address;
    this.models = new Block((parents.length + 1) * MATRIX_FLOATS);
    this.models.floats.set(new Matrix4().elements);
  }

  /** The pose at the bottom of the stack. Valid until the next is built. To change it, call `edit`. */
  get result(): Float32Array {
    if (this.resultView.length === 0)
      this.resultView = this.slots[0].block.floats.subarray(0, this.layout.poseFloats);
    return this.resultView;
  }

  /** Where the kernel finds the matrices that `walkHierarchy` wrote. */
  get modelsAddress(): number {
    return this.models.address + MATRIX_FLOATS * 4;
  }

  /** Has blends visit these parts from now on. Most of a pose is at rest in every clip, and is skipped. */
  enliven(parts: readonly PosePart[]): void {
    if (parts.every((part) => this.live.has(part))) return;
    for (const part of parts) this.live.add(part);
    const live = this.layout.parts.filter((part) => this.live.has(part));
    this.liveOffsets.integers.set(live.map(({ at }) => at * 4));
    this.maskOffsets.integers.set(live.map(({ maskAt }) => maskAt * 4));
    const counts = [live.filter(({ isRotation }) => isRotation).length, live.length];
    this.header.integers.set(counts, this.header.length - counts.length);
  }

  /** `result`, to be changed in place before the hierarchy is walked. */
  edit(): Float32Array {
    this.isEdited = true;
    return this.result;
  }

  /** Runs `read`, which builds a pose, and then puts back any that is held. */
  aside<Result>(read: () => Result): Result {
    if (!this.isHeld) return read();
    const held = this.result.slice();
    const result = read();
    this.edit().set(held);
    this.walkHierarchy();
    return result;
  }

  reset(): this {
    // Sampling writes the live parts only, and counts on the others being at rest.
    if (this.isEdited) this.result.set(this.restPose);
    this.isEdited = false;
    this.depth = 0;
    return this;
  }

  pushClip(clipAddress: number, time: number): void {
    this.kernel.sample(this.rig, clipAddress, time, this.push(true).address);
  }

  pushEmpty(): void {
    this.kernel.clear(this.rig, this.push(false).address);
  }

  /** Joins the top pose to a normalised blend, of which `members` have been joined before. */
  blend(members: number, weight: number): void {
    const { kernel, rig } = this;
    const other = members === 0 ? undefined : this.pop();
    const pose = this.top();
    if (!other) {
      pose.total = weight;
      if (!pose.isSolid) kernel.beginBlend(rig, pose.address, weight);
    } else if (pose.isSolid && other.isSolid) {
      pose.total += weight;
      kernel.mixEvenly(rig, pose.address, other.address, weight / pose.total);
    } else {
      if (pose.isSolid) kernel.beginBlend(rig, pose.address, pose.total);
      pose.isSolid = false;
      kernel.blend(rig, pose.address, other.address, weight);
    }
  }

  /** Makes the blend on top a cross-fade, which covers only as far as its weights add up. */
  coverByTotal(): void {
    const pose = this.top();
    if (pose.isSolid) this.thin(pose.total);
    else this.kernel.coverByTotal(this.rig, pose.address);
  }

  thin(weight: number, mask?: Mask): void {
    if (weight > WHOLE && !mask) return;
    const pose = this.top();
    pose.isSolid = false;
    this.kernel.thin(this.rig, pose.address, weight, mask?.address ?? 0);
  }

  overlay(weight: number): void {
    const other = this.pop();
    const pose = this.top();
    if (pose.isSolid && other.isSolid) this.kernel.mixEvenly(this.rig, pose.address, other.address, weight);
    else this.kernel.overlay(this.rig, pose.address, other.address, weight);
  }

  add(weight: number): void {
    const difference = this.pop();
    this.kernel.add(this.rig, this.top().address, difference.address, weight);
  }

  fillWithRest(): void {
    const pose = this.top();
    if (!pose.isSolid) this.kernel.fillWithRest(this.rig, pose.address);
    pose.isSolid = true;
  }

  /** Works out the model-space matrix of every joint in `result`. */
  walkHierarchy(): void {
    this.kernel.walkHierarchy(this.rig, this.slots[0].address, this.modelsAddress);
  }

  readModelMatrix(joint: number, out: Matrix4): Matrix4 {
    return out.fromArray(this.models.floats, (joint + 1) * MATRIX_FLOATS);
  }

  private push(isSolid: boolean): Slot {
    if (this.depth === this.slots.length) {
      const block = new Block(this.layout.poseFloats + 2 * this.layout.parts.length * LANES);
      block.floats.set(this.restPose);
      this.slots.push({ block, address: block.address, isSolid, total: 0 });
    }
    const slot = this.slots[this.depth++];
    slot.isSolid = isSolid;
    return slot;
  }

  private pop(): Slot {
    return this.slots[--this.depth];
  }

  private top(): Slot {
    return this.slots[this.depth - 1];
  }
}
