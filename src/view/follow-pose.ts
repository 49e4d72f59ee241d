import type { Object3D } from 'three';
import type { TransformTarget } from '../animation/rig/track-target.js';
import { makeRotationLazy } from '../compat/three-lazy-euler.js';
import type { Poser } from './live-nodes.js';
import { writeTransform } from './node-view.js';

/**
 * Has an animated node that is no bone, such as the end joint of a Mixamo rig, take `targets` from the last pose when
 * its transform is read. Writing them in every frame costs many times as much as the pose. The rest of its
 * transform stays the user's to move.
 */
export function followPose(
  node: Object3D,
  poser: Poser,
  joint: number,
  targets: readonly TransformTarget[],
): void {
  // Until the first pose, it rests.
  let version = 0;
  makeRotationLazy(node);
  for (const name of ['position', 'quaternion', 'rotation', 'scale', 'matrix'] as const) {
    let value: unknown = node[name];
    Object.defineProperty(node, name, {
      get() {
        if (version !== poser.version) {
          version = poser.version;
          for (const target of targets) writeTransform(poser.readPose().locals, joint, target, node);
        }
        return value;
      },
      set: (other: unknown) => (value = other),
    });
  }
}
