/** Frames a second. At half of this, a running foot would be a centimetre off between frames. */
export const RATE = 60;

/** Numbers for each joint in a pose: its position, and then its rotation, in its parent's frame. */
export const JOINT = 7;

// What is known of each frame beside its pose, in the frame of its root: +Z is ahead and +X is left.
/** The root's velocity until the next frame, in m/s, and its turn, in rad/s. */
export const [VELOCITY_X, VELOCITY_Z, SPIN] = [0, 1, 2];
/** How far the line between the hip joints is turned from the root, in radians. */
export const HIP_YAW = 3;
/** Where the pelvis is, and then the left and the right ankle. */
export const [PELVIS, ANKLES] = [4, 7];
/** 1 while the left foot is planted, and then the same for the right. */
export const DOWN = 13;
export const SIGNALS = 15;

/** What a take is called and where it came from. */
export interface TakeInfo {
  /** That of its clip. */
  readonly name: string;
  /** Where in that clip it starts, in seconds. What is left out splits a clip into several takes. */
  readonly start: number;
  /** The styles that it belongs to. */
  readonly tags: readonly string[];
  /** Whether it is a cycle. */
  readonly loops: boolean;
  /** Whether it came from the character's own clips, to fill a gap. */
  readonly isFiller: boolean;
}

/** A take while it is being worked on. A cycle's last frame is its first again. */
export interface Motion extends TakeInfo {
  poses: Float32Array[];
  signals: Float32Array[];
}

/** A take as it is played and stored: whole numbers, each times its channel's step. */
export interface Take extends TakeInfo {
  readonly frames: number;
  /** Its first pose, from which only the numbers at `slots` differ later. */
  readonly base: Float32Array;
  readonly slots: Uint16Array;
  /** For each slot, and then for each signal, the power of two that one step is. */
  readonly exponents: Int8Array;
  /** Frame after frame: a number for each slot, and then one for each signal. */
  readonly values: Int16Array;
}

export const durationOf = ({ frames }: Take): number => (frames - 1) / RATE;
