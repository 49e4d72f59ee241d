import type { Object3D } from 'three';
import { nodesOf } from '../read/copy-model.js';
import { keyedChannel, nodesMovedBy, samplerOf, TRANSFORMS, type Take, type Transform } from './take.js';

/** Moves the nodes to the take's pose at a time. */
export function poseFrom(root: Object3D, { channels }: Take, time: number): void {
  for (const { node, path, track } of channels) {
    const transform = TRANSFORMS.find((name) => path === `.${name}`);
    if (transform) node[transform].fromArray(samplerOf(track)(time));
    if (transform === 'quaternion') node.quaternion.normalize();
  }
  root.updateMatrixWorld(true);
}

export interface SavedTransform {
  node: Object3D;
  transform: Transform;
  values: number[];
}

export const savePose = (root: Object3D): SavedTransform[] =>
  nodesOf(root).flatMap((node) =>
    TRANSFORMS.map((transform) => ({ node, transform, values: node[transform].toArray() })),
  );

export function loadPose(root: Object3D, saved: readonly SavedTransform[]): void {
  for (const { node, transform, values } of saved) node[transform].fromArray(values);
  root.updateMatrixWorld(true);
}

/** Runs `look`, which may pose the nodes, and puts them back. */
export function keepingPose<Result>(root: Object3D, look: () => Result): Result {
  const saved = savePose(root);
  try {
    return look();
  } finally {
    loadPose(root, saved);
  }
}

/** What `measure` finds in each take, at these shares of its length. */
export function measureTakes<Value>(
  root: Object3D,
  takes: readonly Take[],
  shares: number[],
  measure: () => Value,
): Value[][] {
  return takes.map((take) =>
    keepingPose(root, () =>
      shares.map((share) => {
        poseFrom(root, take, share * take.duration);
        return measure();
      }),
    ),
  );
}

export const evenShares = (count: number): number[] =>
  Array.from({ length: count }, (_, index) => index / count);

export const differ = (a: ArrayLike<number>, b: number[]): boolean =>
  b.some((value, axis) => Math.abs(value - a[axis]) > 1e-4 * Math.hypot(...b) + 1e-7);

/** The takes that move most of the body, and so say how it stands. */
export function wholeBodyTakes(takes: readonly Take[]): Take[] {
  const most = nodesMovedBy(takes).size;
  return takes.filter((take) => 2 * nodesMovedBy([take]).size >= most);
}

/** Lets `change` give the nodes another rest pose. Takes that relied on the old one get it as keys. */
export function changeRestPose(root: Object3D, takes: readonly Take[], change: () => void): void {
  const saved = savePose(root);
  change();
  root.updateMatrixWorld(true);
  const moved = saved.filter(({ node, transform, values }) => differ(node[transform].toArray(), values));
  for (const { channels } of wholeBodyTakes(takes)) {
    for (const { node, transform, values } of moved) {
      const prefix = transform === 'quaternion' ? /^\.(quaternion|rotation)/ : new RegExp(`^\\.${transform}`);
      if (!channels.some((channel) => channel.node === node && prefix.test(channel.path))) {
        channels.push(keyedChannel(node, transform, [0], values));
      }
    }
  }
}
