import { Block } from '../kernel/block.js';
import type { PosePart } from '../pose/pose-layout.js';
import type { Rig } from '../rig/rig.js';
import type { Frames } from './frames.js';

/** Exporters leave noise on constant tracks. A value that varies by less than this share of its size is constant. */
const NOISE = 3e-6;

/** `unit` is the size that small values are held against: a bone's length has noise on every axis. */
function strays(poses: readonly Float32Array[], from: Float32Array, part: PosePart, unit: number): boolean {
  for (let at = part.at; at < part.at + part.floats; at++) {
    const tolerance = NOISE * Math.max(Math.abs(from[at]), part.isRotation ? 1 : unit);
    for (const pose of poses) if (Math.abs(pose[at] - from[at]) > tolerance) return true;
  }
  return false;
}

/** Frames in the kernel's memory, as its `ClipHeader` describes them. Only parts that change are stored. */
export class PackedFrames {
  readonly address: number;
  readonly times: readonly number[];
  private readonly blocks: Block[];

  /** `neutral` is the pose that changes nothing: the rest pose, or for an additive clip, no difference. */
  constructor(rig: Rig, { times, poses }: Frames, neutral: Float32Array = rig.restPose) {
    const { layout, nodes, stack } = rig;
    const unit = Math.min(
      1,
      nodes.reduce((longest, { position }) => Math.max(longest, position.length()), 0.01),
    );
    const moved = layout.parts.filter((part) => strays(poses, neutral, part, unit));
    stack.enliven(moved);
    const changing = moved.filter((part) => strays(poses, poses[0], part, unit));

    const keys = new Block(changing.reduce((sum, { floats }) => sum + floats, 0) * poses.length);
    const { floats } = keys;
    let written = 0;
    for (const pose of poses) {
      for (const part of changing)
        for (let at = part.at; at < part.at + part.floats; at++) floats[written++] = pose[at];
    }
    const constants = Block.ofFloats(neutral);
    for (const { at, floats } of moved) constants.floats.set(poses[0].subarray(at, at + floats), at);

    const keyTimes = Block.ofDoubles(changing.length > 0 ? times : [0]);
    const offsets = Block.ofIntegers([...changing.map(({ at }) => at * 4), -1]);
    const header = Block.ofIntegers([
      keyTimes.length / 2,
      keyTimes.address,
      constants.address,
      (keys.length / poses.length) * 4,
      offsets.address,
      keys.address,
    ]);
    this.times = times;
    this.address = header.address;
    this.blocks = [header, keyTimes, constants, offsets, keys];
  }

  free(): void {
    for (const block of this.blocks) block.free();
  }
}
