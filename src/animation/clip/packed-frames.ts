import { Block } from '../kernel/block.js';
import { LANES, type PosePart } from '../pose/pose-layout.js';
import type { Rig } from '../rig/rig.js';
import { closeGaps, cosineAt } from './close-gaps.js';
import type { Frames } from './frames.js';

/** Exporters leave noise on constant tracks. A value that varies by less than this share of its size is constant. */
const NOISE = 3e-6;

/** `unit` is the size that small values are held against: a bone's length has noise on every axis. */
function deviates(poses: readonly Float32Array[], from: Float32Array, part: PosePart, unit: number): boolean {
  for (let at = part.at; at < part.at + part.floats; at++) {
    const tolerance = NOISE * Math.max(Math.abs(from[at]), part.isRotation ? 1 : unit);
    for (const pose of poses) if (Math.abs(pose[at] - from[at]) > tolerance) return true;
  }
  return false;
}

/** Frame after frame of these parts. Each rotation is on the same side as the one before, and has its gap to the next. */
function packKeys(poses: readonly Float32Array[], parts: readonly PosePart[]): Block {
  const sizeOf = ({ floats, isRotation }: PosePart): number => (isRotation ? floats + LANES : floats);
  const frameFloats = parts.reduce((sum, part) => sum + sizeOf(part), 0);
  const keys = new Block(frameFloats * poses.length);
  const { floats } = keys;
  let start = 0;
  for (const part of parts) {
    for (let lane = 0; lane < LANES; lane++) {
      const at = part.at + lane;
      let sign = 1;
      for (let frame = 0, key = start + lane; frame < poses.length; frame++, key += frameFloats) {
        for (let row = 0; row < part.floats; row += LANES) floats[key + row] = sign * poses[frame][at + row];
        if (!part.isRotation || frame === poses.length - 1) continue;
        const cosine = cosineAt(poses[frame], poses[frame + 1], at);
        floats[key + part.floats] = 1 - Math.abs(cosine);
        if (cosine < 0) sign = -sign;
      }
    }
    start += sizeOf(part);
  }
  return keys;
}

/** Cuts time into even buckets and lists the frame at the start of each, so that sampling needs no search. */
function sortIntoBuckets(times: readonly number[]): { perSecond: number; frames: number[] } {
  const count = 2 * times.length;
  const perSecond = times.length > 1 ? count / times[times.length - 1] : 0;
  const frames: number[] = [];
  for (let bucket = 0, frame = 0; bucket <= count; bucket++) {
    // The product is the kernel's own, so it rounds the same way.
    while (frame < times.length - 2 && times[frame + 1] * perSecond < bucket) frame++;
    frames.push(frame);
  }
  return { perSecond, frames };
}

/** Frames in the kernel's memory, as its `ClipHeader` describes them. Only parts that change are stored. */
export class PackedFrames {
  readonly address: number;
  readonly times: readonly number[];
  /** The parts that do not change, laid out as a pose. */
  readonly constants: Block;
  private readonly blocks: Block[];

  /** `neutral` is the pose that changes nothing: the rest pose, or for an additive clip, no difference. */
  constructor(rig: Rig, { times, poses }: Frames, neutral: Float32Array = rig.restPose) {
    const { layout, nodes, stack } = rig;
    const unit = Math.min(
      1,
      nodes.reduce((longest, { position }) => Math.max(longest, position.length()), 0.01),
    );
    const moved = layout.parts.filter((part) => deviates(poses, neutral, part, unit));
    stack.markAnimated(moved);
    const changing = moved.filter((part) => deviates(poses, poses[0], part, unit));

    const rotations = changing.filter(({ isRotation }) => isRotation);
    const closed = closeGaps({ times, poses }, rotations);
    const keys = packKeys(closed.poses, changing);
    const constants = (this.constants = Block.ofFloats(neutral));
    for (const { at, floats } of moved) constants.floats.set(poses[0].subarray(at, at + floats), at);

    const keyTimes = Block.ofDoubles(changing.length > 0 ? closed.times : [0]);
    const offsets = Block.ofIntegers([...changing.map(({ at }) => at * 4), -1]);
    const stillOffsets = new Block(layout.parts.length);
    const { perSecond, frames } = sortIntoBuckets(closed.times);
    const buckets = Block.ofIntegers(frames);
    const header = Block.ofIntegers([
      keyTimes.length / 2,
      keyTimes.address,
      constants.address,
      (keys.length / closed.poses.length) * 4,
      offsets.address,
      keys.address,
      rotations.length,
      changing.length,
      stillOffsets.address,
      0,
      ...new Int32Array(Float64Array.of(perSecond).buffer),
      buckets.address,
    ]);
    this.times = times;
    this.address = header.address;
    this.blocks = [header, keyTimes, constants, offsets, stillOffsets, buckets, keys];
  }

  free(): void {
    for (const block of this.blocks) block.free();
  }
}
