import type { DataTexture } from 'three';
import { createMatrixBuffer, type Instance, type MatrixBuffer, type ModelLayout } from '../../core/index.js';
import { MatrixGrid, roomFor } from './matrix-grid.js';

const MATRIX_FLOATS = 16;

/** The matrices of every member of a crowd, slot after slot. The kernel writes them into the texture's own pixels. */
export class CrowdPoses {
  /** How many slots are taken. Memory is found for them only when one is written or drawn. */
  count = 0;
  grid = new MatrixGrid(0);
  private room = 0;
  private buffer: MatrixBuffer | undefined;
  private texture: DataTexture | undefined;
  private hasChanged = false;

  constructor(private readonly layout: ModelLayout) {}

  write(member: Instance): void {
    member.writeMatrices(
      this.count <= this.room ? this.buffer! : this.fit(),
      member.slot * this.layout.matrixCount,
    );
    this.hasChanged = true;
  }

  read(slot: number, firstMatrix: number, count: number, out: Float32Array): void {
    const { floats } = this.fit();
    const start = (slot * this.layout.matrixCount + firstMatrix) * MATRIX_FLOATS;
    for (let index = 0; index < count * MATRIX_FLOATS; index++) out[index] = floats[start + index];
  }

  /** Frees a slot by moving the last one into it. */
  free(slot: number): void {
    const last = --this.count;
    const size = this.layout.matrixCount * MATRIX_FLOATS;
    if (last < this.room) this.buffer!.floats.copyWithin(slot * size, last * size, (last + 1) * size);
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
    this.buffer?.free();
    this.texture = this.buffer = undefined;
    this.room = 0;
  }

  private fit(): MatrixBuffer {
    const room = roomFor(this.count, this.room);
    if (room === this.room) return this.buffer!;
    const grid = new MatrixGrid(room * this.layout.matrixCount);
    const buffer = createMatrixBuffer(grid.floats);
    if (this.buffer) buffer.floats.set(this.buffer.floats.subarray(0, grid.floats));
    this.dispose();
    this.room = room;
    this.grid = grid;
    return (this.buffer = buffer);
  }
}
