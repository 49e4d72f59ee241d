import type { Object3D, SkinnedMesh } from 'three';
import { clone } from 'three/addons/utils/SkeletonUtils.js';
import type { LoadedModel, Parsed } from './model.js';

export function nodesOf(root: Object3D): Object3D[] {
  const nodes: Object3D[] = [];
  root.traverse((node) => nodes.push(node));
  return nodes;
}

export const skinsIn = (root: Object3D): SkinnedMesh[] =>
  (nodesOf(root) as SkinnedMesh[]).filter((node) => node.isSkinnedMesh && node.skeleton?.bones.length > 0);

/** A copy of what the user loaded or built, with the same ids, since tracks find unnamed joints by them. */
export function copyModel(source: LoadedModel): Parsed {
  const originals = nodesOf(source.scene);
  const inside = new Set(originals);
  const detached = skinsIn(source.scene).find(({ skeleton }) =>
    skeleton.bones.some((bone) => bone && !inside.has(bone)),
  );
  if (detached)
    throw new Error(`its mesh "${detached.name}" has bones outside it. Give an object that holds both.`);

  const scene = clone(source.scene);
  const copies = nodesOf(scene);
  copies.forEach((copy, index) => Object.assign(copy, { uuid: originals[index].uuid }));
  const { unitScaleFactor } = source.scene.userData;
  return {
    scene,
    animations: source.animations ?? source.scene.animations,
    // FBXLoader leaves the file's unit here, in centimetres.
    unit: unitScaleFactor > 0 ? unitScaleFactor / 100 : undefined,
  };
}
