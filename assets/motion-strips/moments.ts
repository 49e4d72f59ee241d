import { COURSES, type Course } from './courses.js';

/** A few seconds of play. The character starts at the origin, facing +Z. */
export interface Moment {
  /** From each time on, in seconds: the speed in m/s, and the direction in degrees to the left of +Z. */
  stick: [time: number, speed: number, degrees?: number][];
  /** The seconds that are shown. */
  shown: [from: number, to: number];
  /** The camera's degrees round from +Z. Default -90, from the side. */
  azimuth?: number;
  /** From this time on it faces this way, in degrees. */
  face?: [time: number, degrees: number];
  jump?: number;
  roll?: number;
  /** A wall at z = 6 that is this high, in metres. One of 1 m is vaulted. */
  wall?: number;
  /** A flight from z = 2: its riser, which is negative going down, and its tread. */
  stairs?: [riser: number, tread: number];
  /** What it is played on, with `traverse`. */
  course?: Course;
  /** The like moment of a captured take in the corpus's `o3de` folder. */
  take?: [name: string, from: number, to: number];
}

// prettier-ignore
export const MOMENTS: Record<string, Moment> = {
  start: { stick: [[0, 1.4]], shown: [0, 1.1], take: ['WalkStopTurn1', 1.3, 2.6] },
  stop: { stick: [[0, 1.4], [2.1, 0]], shown: [2, 3.1], take: ['WalkStopTurn1', 5.5, 6.9] },
  runStart: { stick: [[0, 5]], shown: [0, 0.9], take: ['Acceleration1', 0.5, 1.8] },
  runStop: { stick: [[0, 5], [2, 0]], shown: [1.95, 3.05] },
  jog: { stick: [[0, 3]], shown: [2, 2.75] },
  corner: { stick: [[0, 1.4], [2, 1.4, 90]], shown: [1.9, 3], azimuth: 30, take: ['WalkTurns1', 5.2, 6.3] },
  runCorner: { stick: [[0, 5], [2, 5, 90]], shown: [1.9, 2.9], azimuth: 20 },
  reversal: { stick: [[0, 4], [2, 4, 179]], shown: [1.95, 3.05], take: ['RunPivotTurn1', 2.8, 4.7] },
  walkReversal: { stick: [[0, 1.4], [2, 1.4, 179]], shown: [1.95, 3.05] },
  behind: { stick: [[0, 1.4, 179]], shown: [0, 1.1] },
  spot: { stick: [], face: [0, 150], shown: [0, 1.3], azimuth: 40 },
  strafe: { stick: [[0, 1.2, 90]], face: [0, 0], shown: [2, 3], azimuth: 0 },
  runStrafe: { stick: [[0, 3, 90]], face: [0, 0], shown: [2, 2.66], azimuth: 0 },
  back: { stick: [[0, 1.2, 180]], face: [0, 0], shown: [2, 3] },
  jump: { stick: [[0, 5]], jump: 2.05, shown: [2, 3.05] },
  hop: { stick: [], jump: 0.05, shown: [0, 1.2] },
  wall: { stick: [[0, 5]], wall: 3, shown: [1.2, 2.2] },
  roll: { stick: [[0, 5]], roll: 2, shown: [2, 3.2] },
  vault: { stick: [[0, 5]], wall: 1, shown: [1.1, 2.5] },
  slowJog: { stick: [[0, 1.4]], shown: [2, 2.8] },
  stairs: { stick: [[0, 1]], stairs: [0.17, 0.29], shown: [3.4, 4.1] },
  runStairs: { stick: [[0, 5]], stairs: [0.17, 0.29], shown: [1.3, 1.75] },
  downstairs: { stick: [[0, 1]], stairs: [-0.17, 0.29], shown: [3.4, 4.1] },
  ...COURSES,
  // For the README.
  tour: { stick: [[0.3, 5], [1.7, 5, 179], [3.3, 0], [4.4, 1.4, 20], [5.8, 5, 0], [7.4, 0]], jump: 6.5, shown: [0, 8.6], azimuth: -70 },
};
