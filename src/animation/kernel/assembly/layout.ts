// The memory layout that the kernel shares with pose/pose-layout.ts, which explains it.

/** Bytes in a row: one number for each of four joints. */
export const ROW: usize = 16;
export const TRANSLATION: usize = 0;
export const ROTATION: usize = 3 * ROW;
export const SCALE: usize = 7 * ROW;
export const GROUP: usize = 10 * ROW;
export const MATRIX: usize = 64;
export const WALK_STEP: usize = 12;

/**
 * A rig's description. Sizes and offsets are in bytes. Blends visit only its live parts: the rotations and
 * the other rows that some clip moves from rest. A pose is followed by a row of cover for each of them,
 * and at `coverBytes` further on, by a row of total weight.
 */
export class RigHeader {
  jointCount: usize = 0;
  poseBytes: usize = 0;
  coverBytes: usize = 0;
  /** For each joint, parents first: where its matrix goes, where its parent's is, and where it is in a pose. */
  walk: usize = 0;
  restPose: usize = 0;
  /** Scratch: a row for each live part. */
  factors: usize = 0;
  /** Scratch, the size of a pose. */
  scratch: usize = 0;
  /** Where each live part is in a pose, rotations first. */
  liveOffsets: usize = 0;
  /** Where each is in a mask. */
  maskOffsets: usize = 0;
  liveRotations: usize = 0;
  liveParts: usize = 0;
}

/** Bytes from a `Slot` to its pose. */
export const SLOT: usize = 64;

/** One level of the stack on which poses are built. */
export class Slot {
  below: usize = 0;
  above: usize = 0;
  /** Its pose covers everything, as most do. Then its rows of cover are not kept up. */
  isSolid: bool = false;
  /** The weight of the solid blend that it holds. */
  total: f64 = 0;
}

/** Which joints a skin follows. */
export class BindingHeader {
  count: usize = 0;
  joints: usize = 0;
  inverseBinds: usize = 0;
}

export class ClipHeader {
  frameCount: usize = 0;
  /** One f64 per frame, ascending. */
  times: usize = 0;
  /** A whole pose, holding every row that never changes. */
  constants: usize = 0;
  frameBytes: usize = 0;
  /** Where in a pose each changing part belongs, in the order of the rig's live parts, and then -1. */
  offsets: usize = 0;
  /** Rotations are followed by a row of their gaps, 1 − cos, to the next frame's. No gap is over 0.1. */
  frames: usize = 0;
  changingRotations: usize = 0;
  changingParts: usize = 0;
  /** The same for the other live parts. The kernel lists them, and notes how many live parts there were. */
  stillOffsets: usize = 0;
  listedParts: usize = 0;
  /** Cuts the clip into even buckets of time, and gives the frame whose span each starts in. */
  bucketsPerSecond: f64 = 0;
  buckets: usize = 0;
}
