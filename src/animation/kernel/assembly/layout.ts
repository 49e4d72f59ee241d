// The memory layout that the kernel shares with pose/pose-layout.ts, which explains it.

/** Bytes in a row: one number for each of four joints. */
export const ROW: usize = 16;
export const TRANSLATION: usize = 0;
export const ROTATION: usize = 3 * ROW;
export const SCALE: usize = 7 * ROW;
export const GROUP: usize = 10 * ROW;
export const MATRIX: usize = 64;

/** A rig's description. Sizes and offsets are in bytes. */
export class RigHeader {
  jointCount: usize = 0;
  /** Where the joints' rows end in a pose, and the rows of properties begin. */
  jointBytes: usize = 0;
  /** Where a pose's values end, and its cover begins. */
  poseBytes: usize = 0;
  /** The size of anything that holds one weight per channel: a cover, a total, a mask. */
  weightBytes: usize = 0;
  parents: usize = 0;
  restPose: usize = 0;
  /** Scratch, of weightBytes. */
  factors: usize = 0;
  /** Scratch, of twelve rows. */
  localMatrices: usize = 0;
}

export class ClipHeader {
  frameCount: usize = 0;
  /** One f64 per frame, ascending. */
  times: usize = 0;
  /** A whole pose, holding every row that never changes. */
  constants: usize = 0;
  rotationCount: usize = 0;
  rowCount: usize = 0;
  /** Where in a pose each changing rotation, and then each other changing row, belongs. */
  offsets: usize = 0;
  frames: usize = 0;
}
