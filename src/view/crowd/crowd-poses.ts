import type { DataTexture, Sphere } from 'three';
import { Block } from '../../animation/kernel/block.js';
import type { ModelPlan } from '../model-plan.js';
import type { Binding } from '../skin.js';
import { MatrixGrid, roomFor } from './matrix-grid.js';

const MATRIX_FLOATS = 16;
const MATRIX_BYTES = 64;

/** The matrices of every member of a crowd, slot after slot. The kernel writes them into the texture's own pixels. */
export class CrowdPoses {
  /** How many slots are taken. Memory is found for them only when one is written or drawn. */
  count = 0;
  grid = new MatrixGrid(0);
  private room = 0;
  private block: Block | undefined;
  private texture: DataTexture | undefined;
  private hasChanged = false;

  constructor(private readonly plan: ModelPlan) {}

  /** Writes the pose whose hierarchy was last walked, and sets `bounds` round it. */
  write(slot: number, bounds: Sphere): void {
    const { bindings, matrixCount } = this.plan;
    const block = this.count <= this.room ? this.block! : this.fit();
    let address = block.address + slot * matrixCount * MATRIX_BYTES;
    for (let index = 0; index < bindings.length; index++) {
      bindings[index].write(address, bounds, index > 0);
      address += bindings[index].joints.length * MATRIX_BYTES;
    }
    this.hasChanged = true;
  }

  read(slot: number, binding: Binding, out: Block): void {
    const { floats } = this.fit();
    const copy = out.floats;
    const start = (slot * this.plan.matrixCount + this.plan.firstMatrixOf(binding)) * MATRIX_FLOATS;
    for (let index = 0; index < binding.joints.length * MATRIX_FLOATS; index++)
      copy[index] = floats[start + index];
  }

  /** Frees a slot by moving the last one into it. */
  free(slot: number): void {
    const last = --this.count;
    const size = this.plan.matrixCount * MATRIX_FLOATS;
    if (last < this.room) this.block!.floats.copyWithin(slot * size, last * size, (last + 1) * size);
    this.hasChanged = true;
  }

  /** The texture, flagged for upload if a pose has changed. */
  getTexture(): DataTexture {
    const { floats } = this.fit();
    const texture = (this.texture ??= this.grid.createTexture(floats));
    // The view is a new one whenever the kernel's memory has grown.
    texture.image.data = floats;
    if (this.hasChanged) texture.needsUpdate = true;
    this.hasChanged = false;
    return texture;
  }

  dispose(): void {
    this.texture?.dispose();
    this.block?.free();
    this.texture = this.block = undefined;
    this.room = 0;
  }

  private fit(): Block {
    const room = roomFor(this.count, this.room);
    if (room === this.room) return this.block!;
    const grid = new MatrixGrid(room * this.plan.matrixCount);
    const block = new Block(grid.floats);
    if (this.block) block.floats.set(this.block.floats.subarray(0, block.length));
    this.dispose();
    this.room = room;
    this.grid = grid;
    return (this.block = block);
  }
}
