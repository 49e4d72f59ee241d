import { Matrix4, Vector3 } from 'three';
import { createJointTransform, wrapAngle } from '../../../core/index.js';
import {
  ANKLES,
  DOWN,
  HIP_YAW,
  JOINT,
  PELVIS,
  RATE,
  SIGNALS,
  SPIN,
  VELOCITY_X,
  VELOCITY_Z,
  type Motion,
} from '../data/take.js';
import type { Contacts } from './contacts.js';
import { smooth } from './series.js';
import type { Body, Sample } from './trace.js';

/** In frames. The sway of a stride is smoothed out of the root's path and its heading, and stays in the pose. */
const [PATH_DEVIATION, HEADING_DEVIATION] = [10, 11];

const toRoot = /* @__PURE__ */ new Matrix4();
const matrix = /* @__PURE__ */ new Matrix4();
const vector = /* @__PURE__ */ new Vector3();
const local = /* @__PURE__ */ createJointTransform();

/** A root's x, z and yaw at each frame. */
type Root = [x: number[], z: number[], yaw: number[]];

/** The way that a body faces when this is the line from its right to its left. */
const headingOf = ({ x, z }: Vector3): number => Math.atan2(-z, x);

export const ownRoot = (samples: readonly Sample[]): Root => [
  samples.map(({ origin }) => origin.x),
  samples.map(({ origin }) => origin.z),
  samples.map(({ yaw }) => yaw),
];

/** Under the pelvis, and facing between the hips and the shoulders, which swing against each other. */
export function deriveRoot(samples: readonly Sample[]): Root {
  let last = 0;
  const headings = samples.map(({ hips, shoulders }) => {
    vector.subVectors(hips[0], hips[1]).normalize().add(shoulders[0].clone().sub(shoulders[1]).normalize());
    return (last += wrapAngle(headingOf(vector) - last));
  });
  const path = (axis: 'x' | 'z'): number[] =>
    smooth(
      samples.map(({ pelvis }) => pelvis[axis]),
      PATH_DEVIATION,
    );
  return [path('x'), path('z'), smooth(headings, HEADING_DEVIATION)];
}

/** A take's poses and signals as seen from its root, with its floor at 0. */
export function toMotion(
  body: Body,
  samples: readonly Sample[],
  [xs, zs, yaws]: Root,
  { down, floor }: Contacts,
): Pick<Motion, 'poses' | 'signals'> {
  const { rig } = body.character;
  const toParents = body.tops.map((index) =>
    rig.restMatrices[rig.parents[body.joints[index]]].clone().invert(),
  );
  const signals = samples.map(({ pose, tops, pelvis, ankles, hips }, frame) => {
    toRoot.makeRotationY(yaws[frame]).setPosition(xs[frame], floor[frame], zs[frame]).invert();
    body.tops.forEach((index, top) => {
      matrix
        .multiplyMatrices(toRoot, tops[top])
        .premultiply(toParents[top])
        .decompose(local.position, local.quaternion, local.scale);
      local.position.toArray(pose, JOINT * index);
      local.quaternion.normalize().toArray(pose, JOINT * index + 3);
    });
    const own = new Float32Array(SIGNALS);
    const from = Math.min(frame, samples.length - 2);
    vector
      .set(xs[from + 1] - xs[from], 0, zs[from + 1] - zs[from])
      .applyMatrix4(matrix.makeRotationY(-yaws[from]));
    own[VELOCITY_X] = vector.x * RATE;
    own[VELOCITY_Z] = vector.z * RATE;
    own[SPIN] = (yaws[from + 1] - yaws[from]) * RATE;
    own[HIP_YAW] = wrapAngle(headingOf(vector.subVectors(hips[0], hips[1])) - yaws[frame]);
    vector.copy(pelvis).applyMatrix4(toRoot).toArray(own, PELVIS);
    for (let side = 0; side < 2; side++) {
      vector
        .copy(ankles[side])
        .applyMatrix4(toRoot)
        .toArray(own, ANKLES + 3 * side);
      own[DOWN + side] = Number(down[side][frame]);
    }
    return own;
  });
  return { poses: samples.map(({ pose }) => pose), signals };
}
