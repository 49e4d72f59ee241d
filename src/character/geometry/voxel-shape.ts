import { Box3, Vector3, type Vector3Like } from 'three';
import { BoxPiece } from './box-piece.js';
import type { PieceList } from './piece-list.js';
import { ShapeFrame } from './shape-frame.js';
import type { Shape } from './shapes.js';

/** A chunk is this many cells each way. */
const SIDE = 16;

const localBox = new Box3();
const first = new Vector3();
const last = new Vector3();

interface Block {
  bounds: Box3;
  piece: BoxPiece;
  frame: ShapeFrame;
}

/** A cube of cells. They are merged into boxes when a character first comes near. */
class Chunk {
  /** By y and z: a bit for each x. */
  readonly rows = new Uint16Array(SIDE * SIDE);
  private blocks: Block[] | undefined;

  /** `corner` is its first cell. */
  constructor(
    private readonly corner: Vector3,
    private readonly size: Vector3,
  ) {}

  listBlocks(): readonly Block[] {
    if (this.blocks) return this.blocks;
    this.blocks = [];
    for (let y = 0; y < SIDE; y++) {
      for (let z = 0; z < SIDE; z++)
        while (this.rows[y * SIDE + z] !== 0) this.blocks.push(this.takeBlock(y, z));
    }
    return this.blocks;
  }

  /** Grows a box from the first run of cells in a row, along z and then y, and clears its cells. */
  private takeBlock(y: number, z: number): Block {
    const { rows } = this;
    const row = rows[y * SIDE + z];
    const lowest = row & -row;
    const run = row & ~(row + lowest);
    const has = (atY: number, atZ: number): boolean => (rows[atY * SIDE + atZ] & run) === run;
    let [endY, endZ] = [y + 1, z + 1];
    while (endZ < SIDE && has(y, endZ)) endZ++;
    const span = Array.from({ length: endZ - z }, (_, index) => z + index);
    while (endY < SIDE && span.every((atZ) => has(endY, atZ))) endY++;
    for (let atY = y; atY < endY; atY++) for (const atZ of span) rows[atY * SIDE + atZ] &= ~run;

    const bounds = new Box3().setFromPoints([
      new Vector3(31 - Math.clz32(lowest), y, z).add(this.corner).multiply(this.size),
      new Vector3(32 - Math.clz32(run), endY, endZ).add(this.corner).multiply(this.size),
    ]);
    const piece = new BoxPiece();
    bounds.getSize(piece.half).divideScalar(2);
    return { bounds, piece, frame: new ShapeFrame() };
  }
}

/** Voxels as exact boxes. Rapier gives one nearest point for all of them, which hides a step behind its riser. */
export class VoxelShape implements Shape {
  readonly boundingRadius: number;
  private readonly size = new Vector3();
  /** In cells. */
  private readonly cells = new Box3();
  /** In chunks. */
  private readonly range = new Box3();
  private readonly chunks = new Map<number, Chunk>();

  constructor(data: ArrayLike<number>, size: Vector3Like) {
    const { min, max } =
      data.length > 0 ? this.cells.setFromArray(data) : this.cells.set(first.setScalar(0), first);
    this.size.copy(size);
    this.range.min.copy(min).divideScalar(SIDE).floor();
    this.range.max.copy(max).divideScalar(SIDE).floor();
    this.boundingRadius = first.copy(min).negate().max(max).addScalar(1).multiply(size).length();
    for (let at = 0; at < data.length; at += 3) {
      const cell = last.fromArray(data, at);
      const { x, y, z } = first.copy(cell).divideScalar(SIDE).floor();
      const key = this.keyOf(x, y, z);
      let chunk = this.chunks.get(key);
      if (!chunk) this.chunks.set(key, (chunk = new Chunk(first.clone().multiplyScalar(SIDE), this.size)));
      cell.addScaledVector(first, -SIDE);
      chunk.rows[cell.y * SIDE + cell.z] |= 1 << cell.x;
    }
  }

  bound({ min, max }: Box3): void {
    min.multiplyVectors(this.cells.min, this.size);
    max.copy(this.cells.max).addScalar(1).multiply(this.size);
  }

  collect(box: Box3, frame: ShapeFrame, pieces: PieceList): void {
    const { size, range } = this;
    frame.boxToLocal(localBox.copy(box));
    first.copy(localBox.min).divide(size).divideScalar(SIDE).floor().max(range.min);
    last.copy(localBox.max).divide(size).divideScalar(SIDE).floor().min(range.max);
    for (let y = first.y; y <= last.y; y++) {
      for (let z = first.z; z <= last.z; z++) {
        for (let x = first.x; x <= last.x; x++) {
          const chunk = this.chunks.get(this.keyOf(x, y, z));
          if (chunk) for (const block of chunk.listBlocks()) collectBlock(block, frame, pieces);
        }
      }
    }
  }

  private keyOf(x: number, y: number, z: number): number {
    const { min, max } = this.range;
    return ((y - min.y) * (max.z - min.z + 1) + z - min.z) * (max.x - min.x + 1) + x - min.x;
  }
}

function collectBlock({ bounds, piece, frame }: Block, parent: ShapeFrame, pieces: PieceList): void {
  if (!bounds.intersectsBox(localBox)) return;
  parent.toWorld(bounds.getCenter(frame.position));
  frame.rotation.copy(parent.rotation);
  frame.update();
  pieces.add(piece, frame);
}
