import { Block } from '../kernel/block.js';
import { GROUP_FLOATS, LANES, ROTATION, valueIndex } from '../pose/pose-layout.js';
import type { Rig } from '../rig/rig.js';
import type { Frames } from './frames.js';

/** Exporters leave noise on constant tracks. A row that varies by less than this share of its size is folded. */
const NOISE = 3e-6;
const ROTATION_FLOATS = 4 * LANES;

function varies({ poses }: Frames, start: number, count: number): boolean {
  for (let at = start; at < start + count; at++) {
    const first = poses[0][at];
    const tolerance = NOISE * Math.max(Math.abs(first), count === ROTATION_FLOATS ? 1 : 0.1);
    for (const pose of poses) if (Math.abs(pose[at] - first) > tolerance) return true;
  }
  return false;
}

/** Frames in the kernel's memory, as its `ClipHeader` describes them. Only rows that change are stored. */
export class PackedFrames {
  readonly address: number;
  private readonly blocks: Block[];

  constructor({ layout }: Rig, frames: Frames) {
    const rotations: number[] = [];
    const rows: number[] = [];
    for (let at = 0; at < layout.poseFloats;) {
      const isRotation = at < layout.firstProperty && at % GROUP_FLOATS === valueIndex(0, ROTATION);
      const count = isRotation ? ROTATION_FLOATS : LANES;
      if (varies(frames, at, count)) (isRotation ? rotations : rows).push(at);
      at += count;
    }

    const frameFloats = rotations.length * ROTATION_FLOATS + rows.length * LANES;
    const times = frameFloats === 0 ? [0] : frames.times;
    const keys = new Block(frameFloats * times.length);
    const { floats } = keys;
    let written = 0;
    for (const pose of frames.poses) {
      for (const at of rotations) for (let i = 0; i < ROTATION_FLOATS; i++) floats[written++] = pose[at + i];
      for (const at of rows) for (let i = 0; i < LANES; i++) floats[written++] = pose[at + i];
    }

    const timeBlock = Block.ofDoubles(times);
    const constants = Block.ofFloats(frames.poses[0]);
    const offsets = Block.ofIntegers([...rotations, ...rows].map((at) => at * 4));
    const header = Block.ofIntegers([
      times.length,
      timeBlock.address,
      constants.address,
      rotations.length,
      rows.length,
      offsets.address,
      keys.address,
    ]);
    this.address = header.address;
    this.blocks = [header, timeBlock, constants, offsets, keys];
  }

  free(): void {
    for (const block of this.blocks) block.free();
  }
}
