import { Box3, Matrix4, Vector3, type Mesh, type Object3D } from 'three';
import type { Character } from '../../core/index.js';
import type { HitPlan } from './hit-shape.js';

/** From a node to one of its ancestors. */
function matrixUpTo(ancestor: Object3D, node: Object3D): Matrix4 {
  if (node === ancestor) return new Matrix4();
  if (node.matrixAutoUpdate) node.updateMatrix();
  return matrixUpTo(ancestor, node.parent!).multiply(node.matrix);
}

/** A capsule along the longest side of an object that hangs from a character's bone, from its nearer end. */
export function measureWeapon(
  { character: { rig }, characterView }: Character,
  weapon: Object3D,
): Pick<HitPlan, 'joint' | 'from' | 'to' | 'radius'> {
  let bone: Object3D | null = weapon;
  while (bone && characterView!.jointOf(bone) < 0) bone = bone.parent;
  if (!bone)
    throw new Error(
      "addHitShape() got an object that hangs from none of the character's bones. Add it to one first.",
    );
  const box = new Box3();
  weapon.traverse((node) => {
    const { geometry } = node as Partial<Mesh>;
    if (geometry && !geometry.boundingBox) geometry.computeBoundingBox();
    if (geometry) box.union(geometry.boundingBox!.clone().applyMatrix4(matrixUpTo(weapon, node)));
  });
  if (box.isEmpty())
    throw new Error('addHitShape() got an object with no mesh. Give a joint, with from, to and radius.');

  const joint = characterView!.jointOf(bone);
  const scale = new Vector3().setFromMatrixColumn(rig.restMatrices[joint], 1).length();
  const toJoint = new Matrix4().makeScale(scale, scale, scale).multiply(matrixUpTo(bone, weapon));
  const size = box.getSize(new Vector3());
  const [longest, , thinnest] = [0, 1, 2]
    .map((axis) =>
      new Vector3().setFromMatrixColumn(toJoint, axis).multiplyScalar(size.getComponent(axis) / 2),
    )
    .sort((a, b) => b.length() - a.length());
  // Its thinnest side, since a cross-guard would make the whole blade as wide as itself.
  const radius = Math.max(thinnest.length(), longest.length() / 100);
  longest.setLength(longest.length() - radius);
  const middle = box.getCenter(new Vector3()).applyMatrix4(toJoint);
  const [from, to] = [middle.clone().sub(longest), middle.add(longest)].sort(
    (a, b) => a.length() - b.length(),
  );
  return { joint: rig.jointNames[joint], from: from.toArray(), to: to.toArray(), radius };
}
