import type { Mesh, Object3D } from 'three';
import { isBone } from '../../common/is-bone.js';
import { nodesOf, skinsIn } from '../read/copy-model.js';
import { distance, lineOf } from './humanoid.js';
import { isCalled, wordsIn } from './names.js';
import type { Skin } from './skin.js';

/** Some converters give each part of an FBX bone's transform a node of its own, above the bone. */
function isPivot(node: Object3D, hasBones: boolean): boolean {
  if (node.name.includes('$AssimpFbx$')) return true;
  const [child, other] = node.children;
  const isInSkeleton = hasBones && !isBone(node) && lineOf(node).some(isBone);
  return isInSkeleton && !!child && !other && !('isMesh' in child) && distance(node, child) === 0;
}

/** The nodes that may be joints, with those that move the skin first, and then the topmost. */
export function listJoints(root: Object3D, animated: ReadonlySet<Object3D>, { movers }: Skin): Set<Object3D> {
  const skinned = new Set<Object3D>(skinsIn(root).flatMap(({ skeleton }) => skeleton.bones));
  const nodes = nodesOf(root).slice(1);
  const hasBones = nodes.some(isBone);
  const rank = (node: Object3D): number =>
    (movers.has(node) ? 0 : 3) + (skinned.has(node) ? 0 : animated.has(node) ? 1 : 2);
  const isProp = (node: Object3D): boolean => hasBones && (node as Partial<Mesh>).isMesh === true;
  // A whole Rigify rig has each bone several times over, and marks those that bend the skin.
  const marked = nodes.filter((node) => wordsIn(node)[0] === 'def');
  const isMarked = [/foot/, /hand/, /head|spine006/].every((part) =>
    marked.some((node) => isCalled(node, part)),
  );
  const joints = (isMarked ? marked : nodes).filter((node) => !isProp(node) && !isPivot(node, hasBones));
  return new Set(joints.sort((a, b) => rank(a) - rank(b)));
}

/** Leaves out any skeleton that neither bends a skin nor moves, and controls that hang beside one that does. */
export function bodyJoints(
  root: Object3D,
  joints: ReadonlySet<Object3D>,
  animated: ReadonlySet<Object3D>,
  { seams, counts, movers }: Skin,
): Set<Object3D> {
  const skinned = skinsIn(root).flatMap(({ skeleton }) => skeleton.bones);
  const used = new Set<Object3D>(skinned.length > 0 ? skinned : animated);
  const above = new Set([...used].flatMap(lineOf));
  const isUsed = (node: Object3D): boolean =>
    used.size === 0 || above.has(node) || lineOf(node).some((top) => used.has(top));
  // A joint that moves no skin may still mark the end of a limb that does.
  const isControl = (node: Object3D): boolean =>
    seams.length > 0 && !movers.has(node) && !lineOf(node).some((top) => counts.has(top) && isBone(top));
  return new Set([...joints].filter((node) => isUsed(node) && !isControl(node)));
}
