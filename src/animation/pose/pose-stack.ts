import { Matrix4 } from 'three';
import { Block } from '../kernel/block.js';
import { getKernel, type Kernel } from '../kernel/kernel.js';
import { LANES, TRANSLATION, valueIndex, type PoseLayout, type PosePart } from './pose-layout.js';
import { PUSH_CLIP, type PoseRecipe } from './pose-recipe.js';
import type { Pose } from './pose.js';

const MATRIX_FLOATS = 16;
/** The kernel's `Slot`, which stands before each pose on the stack, and where its links are. */
const SLOT_FLOATS = 16;
const BELOW = 0;
const ABOVE = 1;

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

/** The scratch in which poses are built. Every character of a rig shares one, so it stays in the cache. */
export class PoseStack {
  /** Set while pose steps work on `result`. They may look at other characters of the same rig. */
  isHeld = false;
  /** The `Pose` whose values are in `result`, while it is held. */
  holder: Pose | undefined;
  /** Poses that `readPose` has finished with, and uses again. */
  readonly sparePoses: Pose[] = [];
  private readonly kernel: Kernel = getKernel();
  private readonly header: Block;
  /** The header's address. */
  readonly rig: number;
  /** Keeps alive what the header points to. */
  private readonly held: Block[];
  private readonly live = new Set<PosePart>();
  private readonly liveOffsets: Block;
  private readonly maskOffsets: Block;
  /** The first is only a floor, which holds no pose. */
  private readonly slots: Block[] = [new Block(SLOT_FLOATS)];
  readonly floor = this.slots[0].address;
  private readonly resultAddress: number;
  /** The steps that the kernel is to take. */
  private program = new Block(0);
  private programView = new Float64Array(0);
  private readonly models: Block;
  private resultView: Float32Array = new Float32Array(0);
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
    this.addSlot();
    this.resultAddress = this.slots[1].address + SLOT_FLOATS * 4;
  }

  /** The pose at the bottom of the stack. Valid until the next is built. To change it, call `edit`. */
  get result(): Float32Array {
    if (this.resultView.length === 0)
      this.resultView = this.slots[1].floats.subarray(SLOT_FLOATS, SLOT_FLOATS + this.layout.poseFloats);
    return this.resultView;
  }

  /** Where the kernel finds the matrices that `walkHierarchy` wrote. */
  get modelsAddress(): number {
    return this.models.address + MATRIX_FLOATS * 4;
  }

  /** Includes these parts in every blend from now on. Most of a pose is at rest in every clip, and is skipped. */
  markAnimated(parts: readonly PosePart[]): void {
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
    const { holder } = this;
    try {
      return read();
    } finally {
      this.holder = holder;
      this.edit().set(held);
      this.walkHierarchy();
    }
  }

  /** Readies it for a recipe that has this many poses on the stack at once. */
  prepare(depth: number): void {
    while (this.slots.length <= depth) this.addSlot();
    // Sampling writes the live parts only, and counts on the others being at rest.
    if (this.isEdited) this.result.set(this.restPose);
    this.isEdited = false;
  }

  /** Builds `result` by a recipe. */
  follow(recipe: PoseRecipe): void {
    this.prepare(recipe.deepest);
    recipe.readTimes();
    recipe.writeTo(this.programFor(recipe.length), 0);
    this.run(recipe.length);
  }

  /** Makes `result` the pose of packed frames at a time. */
  sample(framesAddress: number, time: number): void {
    this.prepare(1);
    const program = this.programFor(2);
    program[0] = PUSH_CLIP + framesAddress;
    program[1] = time;
    this.run(2);
  }

  /** Works out the model-space matrix of every joint in `result`. */
  walkHierarchy(): void {
    this.kernel.walkHierarchy(this.rig, this.resultAddress, this.modelsAddress);
  }

  readModelMatrix(joint: number, out: Matrix4): Matrix4 {
    return out.fromArray(this.models.floats, (joint + 1) * MATRIX_FLOATS);
  }

  private programFor(length: number): Float64Array {
    // A view has no length once the memory has grown.
    if (this.programView.length >= length) return this.programView;
    if (this.program.length < 2 * length) this.program = new Block(4 * length);
    const { address, length: floats } = this.program;
    return (this.programView = new Float64Array(this.kernel.memory.buffer, address, floats / 2));
  }

  private run(length: number): void {
    const { address } = this.program;
    this.kernel.follow(this.rig, this.floor, address, address + length * 8);
  }

  private addSlot(): void {
    const below = this.slots[this.slots.length - 1];
    const slot = new Block(SLOT_FLOATS + this.layout.poseFloats + 2 * this.layout.parts.length * LANES);
    slot.floats.set(this.restPose, SLOT_FLOATS);
    slot.integers[BELOW] = below.address;
    below.integers[ABOVE] = slot.address;
    this.slots.push(slot);
  }
}
