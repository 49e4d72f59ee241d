import type { Rig } from '../rig/rig.js';
import type { Curve } from './curve.js';

/** Far above real use: ten minutes of 120 Hz capture on 100 joints takes 290 MB. */
const MOST_FRAME_BYTES = 512 * 2 ** 20;

/** A clip as whole poses, to be interpolated linearly. Times ascend from 0. */
export interface Frames {
  times: number[];
  poses: Float32Array[];
}

/** Reads the curves at `times`. What no curve sets keeps its value in `defaults`. */
export function bakeFrames(
  rig: Rig,
  curves: readonly Curve[],
  times: number[],
  defaults: Float32Array,
): Frames {
  const bytes = times.length * rig.layout.poseFloats * 4;
  if (bytes > MOST_FRAME_BYTES) {
    throw new RangeError(
      `its ${times.length} frames would take ${Math.round(bytes / 2 ** 20)} MB, and the limit is ` +
        `${MOST_FRAME_BYTES / 2 ** 20}. Cut it with the start and end options, or export fewer keys.`,
    );
  }
  const poses = times.map(() => defaults.slice());
  for (const curve of curves) {
    const { indices, isQuaternion } = curve;
    times.forEach((time, frame) => {
      const values = curve.at(time);
      const length = isQuaternion ? Math.hypot(values[0], values[1], values[2], values[3]) : 1;
      for (let axis = 0; axis < indices.length; axis++) {
        const value = values[axis] / length;
        if (!Number.isFinite(Math.fround(value))) {
          throw new RangeError(
            `its track ${curve.name} is (${Array.from(values).join(', ')}) at ${time.toFixed(3)} s. ` +
              `It needs ${indices.length} finite numbers${isQuaternion ? ', not all 0' : ''}: mend that key.`,
          );
        }
        poses[frame][indices[axis]] = value;
      }
    });
  }
  return { times: times.map((time) => time - times[0]), poses };
}
