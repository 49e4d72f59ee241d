import { Matrix4, PropertyBinding, Skeleton, type Bone, type Mesh, type Object3D } from 'three';
import { nodesMovedBy, type Take } from '../clips/take.js';
import { nodesOf, skinsIn } from '../read/copy-model.js';
import { lineOf } from './humanoid.js';
import { originalName } from './names.js';

function areNear({ elements: a }: Matrix4, { elements: b }: Matrix4): boolean {
  const size = Math.max(...a.map(Math.abs));
  return a.every((value, index) => Math.abs(value - b[index]) < 1e-3 * size);
}

/** For each needless copy of a joint, the joint that stands in for it. */
function findDuplicateJoints(root: Object3D, takes: readonly Take[]): Map<Object3D, Object3D> {
  const skinned = new Set<Object3D>(skinsIn(root).flatMap(({ skeleton }) => skeleton.bones));
  const animated = nodesMovedBy(takes);
  const joints = nodesOf(root).filter((node) => !(node as Partial<Mesh>).isMesh && node !== root);
  const duplicateJoints = new Map<Object3D, Object3D>();

  // three's FBX loader makes a bone for each skin that uses it, one inside the other.
  for (const node of joints) {
    const parent = node.parent!;
    const isInner =
      node.name === parent.name && 'isBone' in node && 'isBone' in parent && !animated.has(node);
    if (isInner && areNear(node.matrix, new Matrix4())) {
      duplicateJoints.set(node, duplicateJoints.get(parent) ?? parent);
    }
  }

  // Exporters write a whole skeleton again, for a second mesh or a second clip.
  const rank = (node: Object3D): number => 2 * Number(skinned.has(node)) + Number(animated.has(node));
  const singles = joints.filter((node) => node.name !== '' && !duplicateJoints.has(node));
  const sizeOf = new Map(
    singles.map((node) => [node, nodesOf(node).reduce((sum, part) => sum + rank(part), 0)]),
  );
  function pairUp(copy: Object3D, kept: Object3D, pairs: Object3D[][]): Object3D[][] {
    pairs.push([copy, kept]);
    for (const child of copy.children) {
      const match = kept.children.find((other) => originalName(other) === originalName(child));
      if (match && sizeOf.has(child) && !duplicateJoints.has(child)) pairUp(child, match, pairs);
    }
    return pairs;
  }
  const byName = new Map<string, Object3D[]>();
  for (const node of singles)
    byName.set(originalName(node), [...(byName.get(originalName(node)) ?? []), node]);
  for (const namesakes of byName.values()) {
    const [kept, ...copies] = namesakes
      .filter((node) => !duplicateJoints.has(node))
      .sort((a, b) => sizeOf.get(b)! - sizeOf.get(a)!);
    for (const copy of copies) {
      if (lineOf(copy).includes(kept) || lineOf(kept).includes(copy)) continue;
      const pairs = pairUp(copy, kept, []);
      const isSkeleton =
        pairs.length >= 5 && pairs.some((pair) => pair.some((node) => (node as Partial<Bone>).isBone));
      // Two bodies that stand apart, or two like limbs, are both meant.
      const isShown = nodesOf(copy).some((node) => skinned.has(node) || (node as Partial<Mesh>).isMesh);
      if (isSkeleton && (!isShown || pairs.every(([a, b]) => areNear(a.matrixWorld, b.matrixWorld)))) {
        for (const [a, b] of pairs) duplicateJoints.set(a, b);
      }
    }
  }
  return duplicateJoints;
}

/** Leaves one of each joint, and points every skin and track at it. */
export function mergeDuplicateJoints(root: Object3D, takes: readonly Take[]): void {
  const duplicateJoints = findDuplicateJoints(root, takes);
  const keptOf = (node: Object3D): Object3D =>
    duplicateJoints.has(node) ? keptOf(duplicateJoints.get(node)!) : node;
  for (const mesh of skinsIn(root)) {
    const { bones, boneInverses } = mesh.skeleton;
    // An FBX skin may list a bone that the file lacks.
    const kept = Array.from(bones, (bone) => keptOf(bone ?? bones.find(Boolean)) as Bone);
    if (kept.some((bone, index) => bone !== bones[index])) mesh.skeleton = new Skeleton(kept, boneInverses);
  }
  if (duplicateJoints.size === 0) return;
  for (const take of takes) {
    const own = take.channels.filter(({ node }) => !duplicateJoints.has(node));
    for (const channel of take.channels.filter(({ node }) => duplicateJoints.has(node))) {
      const node = keptOf(channel.node);
      if (!own.some((other) => other.node === node && other.path === channel.path))
        own.push({ ...channel, node });
    }
    take.channels = own;
  }
  for (const copy of duplicateJoints.keys()) {
    const kept = keptOf(copy);
    for (const child of copy.children.filter((node) => !duplicateJoints.has(node))) kept.add(child);
    if (copy.name === PropertyBinding.sanitizeNodeName(originalName(kept))) kept.name = copy.name;
    copy.removeFromParent();
  }
  root.updateMatrixWorld(true);
}
