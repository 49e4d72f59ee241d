import { Box3, Matrix4, Vector3, type Mesh, type Object3D, type SkinnedMesh } from 'three';
import type { Rig } from '../../../core/index.js';
import type { LimbSpec } from './limb-spec.js';

/** The share of a limb's vertices that may stick out of each side of its box: a plume, a buckle. */
const OUTLIERS = 0.02;
const FEWEST_VERTICES = 8;
/** As shares of the rig's height. A thinner limb would slip through gaps in a level. */
const THINNEST = 0.03;
const USUAL_THICKNESS = 0.07;

type Visit = (joint: number, point: Vector3) => void;

/** Visits each vertex where it rests, with the joint that moves it most. */
function visitSkin(rig: Rig, { geometry, skeleton, bindMatrix }: SkinnedMesh, visit: Visit): void {
  const { position, skinIndex, skinWeight } = geometry.attributes;
  if (!position || !skinIndex || !skinWeight) return;
  const joints = skeleton.bones.map((bone) => rig.jointOf(bone));
  const toRest = joints.map((joint, bone) =>
    rig.restMatrices[joint].clone().multiply(skeleton.boneInverses[bone]).multiply(bindMatrix),
  );
  for (let vertex = 0; vertex < position.count; vertex++) {
    let main = 0;
    for (let slot = 1; slot < 4; slot++) {
      if (skinWeight.getComponent(vertex, slot) > skinWeight.getComponent(vertex, main)) main = slot;
    }
    const bone = skinIndex.getComponent(vertex, main);
    if (toRest[bone])
      visit(joints[bone], new Vector3().fromBufferAttribute(position, vertex).applyMatrix4(toRest[bone]));
  }
}

function visitRigid(rig: Rig, mesh: Mesh, visit: Visit): void {
  const toRest = new Matrix4();
  let node: Object3D = mesh;
  for (; rig.jointOf(node) < 0; node = node.parent!) toRest.premultiply(node.matrix);
  toRest.premultiply(rig.restMatrices[rig.jointOf(node)]);
  const { position } = mesh.geometry.attributes;
  for (let vertex = 0; vertex < (position?.count ?? 0); vertex++) {
    visit(rig.jointOf(node), new Vector3().fromBufferAttribute(position, vertex).applyMatrix4(toRest));
  }
}

/** Visits every vertex of the model, skinned or not. */
export function visitFlesh(rig: Rig, skinned: Visit, rigid: Visit): void {
  rig.nodes[0].traverse((node) => {
    const mesh = node as SkinnedMesh;
    if (mesh.isSkinnedMesh && mesh.skeleton) visitSkin(rig, mesh, skinned);
    else if (mesh.isMesh) visitRigid(rig, mesh, rigid);
  });
}

function boxAround(points: Vector3[]): Box3 {
  const box = new Box3();
  const skipped = Math.floor(points.length * OUTLIERS);
  for (const axis of ['x', 'y', 'z'] as const) {
    const sorted = Float32Array.from(points, (point) => point[axis]).sort();
    box.min[axis] = sorted[skipped];
    box.max[axis] = sorted[sorted.length - 1 - skipped];
  }
  return box;
}

/** A box round each limb's flesh, in the limb's own frame. Rigid meshes count only where there is no skin. */
export function fitBoxes(rig: Rig, limbs: readonly LimbSpec[]): Box3[] {
  const limbOfJoint: number[] = [];
  rig.parents.forEach((parent, joint) => {
    const own = limbs.findIndex((limb) => limb.joint === joint);
    limbOfJoint.push(own >= 0 ? own : (limbOfJoint[parent] ?? -1));
  });
  const [skin, rigid] = [limbs.map((): Vector3[] => []), limbs.map((): Vector3[] => [])];
  visitFlesh(
    rig,
    (joint, point) => skin[limbOfJoint[joint]]?.push(point),
    (joint, point) => rigid[limbOfJoint[joint]]?.push(point),
  );

  return limbs.map(({ joint, frame, length }, index) => {
    const [origin, toLimb] = [rig.restPosition(joint), frame.clone().invert()];
    const points = [skin[index], rigid[index]].find((found) => found.length >= FEWEST_VERTICES);
    const half = (USUAL_THICKNESS * rig.height) / 2;
    const box = points
      ? boxAround(points.map((point) => point.sub(origin).applyQuaternion(toLimb)))
      : new Box3(new Vector3(0, -half, -half), new Vector3(length, half, half));
    const size = box.getSize(new Vector3()).clampScalar(THINNEST * rig.height, Infinity);
    return box.setFromCenterAndSize(box.getCenter(new Vector3()), size);
  });
}
