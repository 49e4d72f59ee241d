import type { Matrix4, Object3D } from 'three';
import { bonesOf, distance, lineOf, type Humanoid } from '../body/humanoid.js';
import { weightedJoints } from '../body/skin.js';

/** A joint that bends the skin and hangs from no humanoid bone, as Rigify's face and palms do. */
export interface UnmappedJoint {
  node: Object3D;
  /** The bone that it goes along with, and where it is in that bone's space. */
  host: Object3D;
  offset: Matrix4;
}

/** Rigs that are held together by constraints lose those on export, so each such joint is tied to its nearest bone. */
export function findUnmappedJoints(root: Object3D, bones: Humanoid<Object3D>): UnmappedJoint[] {
  const mapped = bonesOf(bones).map((bone) => bones[bone]!);
  const above = new Set(mapped.flatMap(lineOf));
  const apart = [...weightedJoints(root)].filter(
    (node) => node && !above.has(node) && !lineOf(node).some((top) => mapped.includes(top)),
  );
  return apart
    .filter((node) => !lineOf(node.parent).some((top) => apart.includes(top)))
    .map((node) => {
      const host = mapped.reduce((near, bone) => (distance(bone, node) < distance(near, node) ? bone : near));
      return { node, host, offset: host.matrixWorld.clone().invert().multiply(node.matrixWorld) };
    });
}
