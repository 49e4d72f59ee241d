import { DataTexture, FloatType, RGBAFormat } from 'three';

/** Room for a number of 4 × 4 matrices, at four pixels each. No matrix straddles two rows. */
export class MatrixGrid {
  readonly width: number;
  readonly height: number;

  constructor(matrices: number) {
    this.width = 4 * Math.max(1, Math.ceil(Math.sqrt(matrices / 4)));
    this.height = Math.max(1, Math.ceil((4 * matrices) / this.width));
  }

  get floats(): number {
    return 4 * this.width * this.height;
  }

  createTexture(pixels: Float32Array = new Float32Array(this.floats)): DataTexture {
    const texture = new DataTexture(pixels, this.width, this.height, RGBAFormat, FloatType);
    texture.needsUpdate = true;
    return texture;
  }
}

const LEAST_ROOM = 16;

/** How many members to keep room for. Textures are uploaded whole, so the room is never far above the need. */
export function roomFor(members: number, room: number): number {
  const fits = members <= room && room <= Math.max(LEAST_ROOM, 2 * members);
  return fits ? room : Math.max(LEAST_ROOM, Math.ceil(1.25 * members));
}
