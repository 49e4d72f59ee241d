import { Matrix4, Vector3 } from 'three';
import type { Frames } from '../clip/frames.js';
import type { PackedFrames } from '../clip/packed-frames.js';
import { createJointTransform, readJoint, readLocalMatrix, writeJoint } from '../pose/pose-layout.js';
import type { Rig } from '../rig/rig.js';
import { last, poseAt, tracePaths } from './joint-path.js';
import type { Placement } from './root-motion.js';

function undo({ position, yaw }: Placement): Matrix4 {
  return new Matrix4().makeRotationY(yaw).setPosition(position).invert();
}

/** The joints that the motion takes along: those that end much nearer their start once it is undone. */
function findTravellers(rig: Rig, clip: PackedFrames, duration: number, placements: Placement[]): number[] {
  const paths = tracePaths(rig, clip, [0, duration], [...rig.animated]);
  const [undoStart, undoEnd] = [undo(placements[0]), undo(last(placements))];
  const remaining = (start: Vector3, end: Vector3): number =>
    start.clone().applyMatrix4(undoStart).distanceTo(end.clone().applyMatrix4(undoEnd));
  return paths
    .filter(({ positions: [start, end] }) => remaining(start, end) < 0.5 * start.distanceTo(end))
    .map(({ joint }) => joint)
    .sort((a, b) => a - b);
}

/**
 * The clip's poses with the motion undone, so that the motion times the pose is the original.
 * It is undone in the carrier, and in joints outside it that travel too, such as IK targets and props.
 */
export function removeMotion(
  rig: Rig,
  clip: PackedFrames,
  times: number[],
  carrier: number,
  placements: Placement[],
): Frames {
  const travellers = findTravellers(rig, clip, last(times), placements);
  // Were an ancestor left to travel while the carrier cancels it, the two would not blend.
  const ancestors = travellers.filter((joint) => joint !== carrier && rig.isWithin(carrier, joint));
  const undone = [carrier];
  // Feet that hang beside the body are part of it wherever they end, or the legs would stretch.
  const beside = [...rig.anatomy.feet.map(({ joints }) => joints[0]), rig.anatomy.head].flatMap(
    (part) => rig.chainTo(part).find((joint) => !rig.isWithin(carrier, joint)) ?? [],
  );
  for (const joint of [...beside, ...travellers]) {
    if (!ancestors.includes(joint) && !undone.some((top) => rig.isWithin(joint, top))) undone.push(joint);
  }

  const transform = createJointTransform();
  const [model, local] = [new Matrix4(), new Matrix4()];
  const poses = times.map((time, frame) => {
    const pose = poseAt(rig, clip, time).slice();
    for (const joint of ancestors) {
      readJoint(rig.restPose, joint, transform);
      writeJoint(pose, joint, transform);
    }
    for (const joint of undone) {
      rig.stack.readModelMatrix(joint, model).premultiply(undo(placements[frame]));
      for (const above of rig.chainTo(rig.parents[joint])) {
        model.premultiply(readLocalMatrix(pose, above, local).invert());
      }
      // The scale stays as authored: a decomposition would move a mirroring to another axis.
      readJoint(pose, joint, transform);
      const { x, y, z } = transform.scale;
      if (x * y * z !== 0) model.scale(new Vector3(1 / x, 1 / y, 1 / z));
      model.decompose(transform.position, transform.quaternion, new Vector3());
      transform.quaternion.normalize();
      writeJoint(pose, joint, transform);
    }
    return pose;
  });
  return { times, poses };
}
