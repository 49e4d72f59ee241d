import { Matrix4 } from 'three';
import type { Rig } from '../rig/rig.js';
import { Pose } from './pose.js';

const IDENTITY = /* @__PURE__ */ new Matrix4();

/** Calls `read` with the pose that `build` makes in the rig's stack. Any pose that is in use meanwhile stays usable. */
export function readPose<Result>(
  rig: Rig,
  build: () => void,
  read: (pose: Pose) => Result,
  alpha = 1,
  modelMatrix: Matrix4 = IDENTITY,
): Result {
  if (typeof read !== 'function')
    throw new TypeError('readPose() needs a function, which is given the pose.');
  const { stack } = rig;
  const wasHeld = stack.isHeld;
  const outer = wasHeld ? stack.holder : undefined;
  const pose = stack.sparePoses.pop() ?? new Pose(rig);
  outer?.park();
  stack.holder = undefined;
  stack.isHeld = true;
  try {
    build();
    return read(pose.begin(modelMatrix, alpha));
  } finally {
    stack.isHeld = wasHeld;
    outer?.claimStack();
    stack.sparePoses.push(pose);
  }
}
