import type { Quaternion } from 'three';
import { Box3, Matrix4, Vector3, type Object3D } from 'three';
import type { Clip } from '../../animation/clip/clip.js';
import { poseAt } from '../../animation/motion/joint-path.js';
import { rotationOf } from '../body/bone-frames.js';
import { ARM, bonesOf, LEG, SIDES } from '../body/humanoid.js';
import type { Body } from '../body/normalize-model.js';
import { placeOfPoint } from '../body/skin.js';
import { evenShares } from '../clips/posing.js';

const MOMENTS = 6;

/** What is seen of a body at one moment of a clip, in metres and radians. */
export interface Moment {
  /** How far its trunk leans from upright, or if it is no humanoid, from how it rests. */
  lean: number;
  /** The box round it, with the capsule's foot at the origin. */
  bounds: Box3;
  /** The most that a bone or an edge of the skin has grown, and the joint at its end. */
  tear: { length: number; joint: string };
}

type MatrixOf = (node: Object3D) => Matrix4;

const originOf = (matrix: Matrix4): Vector3 => new Vector3().setFromMatrixPosition(matrix);

/** The lengths that should not change: the long bones of limbs, and the edges of the skin between joints. */
function spansOf({ bones, skin }: Body, matrixOf: MatrixOf): Moment['tear'][] {
  const limbs = bones
    ? SIDES.flatMap((side) => [ARM, LEG].map((parts) => parts.map((part) => bones[`${side}${part}`])))
    : [];
  return [
    ...limbs.flatMap((limb) =>
      limb.slice(1).map((end, at) => ({
        length: originOf(matrixOf(end)).distanceTo(originOf(matrixOf(limb[at]))),
        joint: end.name,
      })),
    ),
    ...skin.seams.map(([from, to]) => ({
      length: placeOfPoint(from, matrixOf).distanceTo(placeOfPoint(to, matrixOf)),
      joint: to.joint.name,
    })),
  ];
}

/** Looks at the body at a few moments of a clip, as a character that plays it is drawn. */
export function watchClip(body: Body, { rig, frames, duration }: Clip): Moment[] {
  const { bones, skin } = body;
  // A mesh that no joint carries stays with the model.
  const within = (matrices: readonly Matrix4[]): MatrixOf => {
    return (node) => matrices[rig.jointOf(node)] ?? node.matrixWorld;
  };
  const atRest = spansOf(body, within(rig.restMatrices));
  const turnOf = (matrixWorld: Matrix4): Quaternion => rotationOf({ matrixWorld } as Object3D);
  // A bare rig may hold a prop, which shows little of where it is.
  const bare = skin.counts.size < 2 ? [rig.hips, ...rig.feet].map((joint) => rig.nodes[joint]) : [];
  const joints = bones ? bonesOf(bones).map((bone) => bones[bone]!) : bare;
  const matrices = rig.nodes.map(() => new Matrix4());
  const matrixOf = within(matrices);

  return evenShares(MOMENTS).map((share) => {
    poseAt(rig, frames, share * duration);
    matrices.forEach((matrix, joint) => rig.stack.readModelMatrix(joint, matrix));
    const up = new Vector3(0, 1, 0);
    const trunk = bones
      ? originOf(matrixOf(bones.head)).sub(
          originOf(matrixOf(bones.leftFoot)).lerp(originOf(matrixOf(bones.rightFoot)), 0.5),
        )
      : up
          .clone()
          .applyQuaternion(turnOf(matrices[rig.hips]).multiply(turnOf(rig.restMatrices[rig.hips]).invert()));
    const places = [
      ...skin.points.map((point) => placeOfPoint(point, matrixOf)),
      ...joints.map((joint) => originOf(matrixOf(joint))),
    ];
    const tears = spansOf(body, matrixOf).map(({ length, joint }, at) => ({
      length: length - atRest[at].length,
      joint,
    }));
    return {
      lean: trunk.angleTo(up),
      bounds: new Box3().setFromPoints(places),
      tear: tears.reduce((worst, tear) => (tear.length > worst.length ? tear : worst), {
        length: 0,
        joint: '',
      }),
    };
  });
}
