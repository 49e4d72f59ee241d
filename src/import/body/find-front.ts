import { Box3, Vector3, type Object3D } from 'three';
import { isBone } from '../../common/is-bone.js';
import { isMeaningless } from '../clips/clip-names.js';
import type { Take } from '../clips/take.js';
import { nodesOf } from '../read/copy-model.js';
import { nearestAxis, orientation, usualFacing, vectorOf, type Axis } from './axes.js';
import type { Footing } from './footing.js';
import { placeOf, SIDES } from './humanoid.js';
import { isCalled, isHelper, sideOf } from './names.js';
import { meanOf, placeOfPoint, type Skin } from './skin.js';
import { forwardGaits, strideDirection } from './stride.js';

const FACE = /eye|nose|snout|mouth|jaw|beak/;
/** A body that is this many times longer than it is wide lies along its length. */
const LONG = 1.3;
/** As a share of its length. */
const LOPSIDED = 0.03;

const middleOf = (joints: Object3D[]): Vector3 => meanOf(joints.map(placeOf));

/** The axis along a direction, if that is nearly level. */
function levelAxis(direction: Vector3, up: Axis, least: number): Axis | undefined {
  const level = direction.clone().projectOnPlane(vectorOf(up));
  return level.length() > least * direction.length() ? nearestAxis(level) : undefined;
}

/** An animal's head is well ahead of its hips or its tail. */
function byHead(joints: Object3D[], up: Axis): Axis | undefined {
  const [head, ...rears] = [/head/, /hip|pelvis/, /tail/].map((name) =>
    joints.find((node) => isCalled(node, name) && !sideOf(node)),
  );
  const axes = rears.map((rear) => head && rear && levelAxis(placeOf(head).sub(placeOf(rear)), up, 0.7));
  return axes.find(Boolean);
}

/** The way that its gaits go, or failing those, clips that have no name. */
function byStride(root: Object3D, takes: readonly Take[], { contacts }: Footing, up: Axis): Axis | undefined {
  const upright = orientation(vectorOf(up), vectorOf(usualFacing(up)));
  const toUpright = upright.clone().invert();
  const points = [...new Map(contacts.map(({ point }) => [point.joint, point])).values()];
  const unnamed = takes.filter(({ name }) => isMeaningless(name)).map((take) => ({ ...take, name: 'Walk' }));
  const stride = strideDirection(root, forwardGaits(takes).length > 0 ? takes : unnamed, () => {
    const places = points.map((point) => placeOfPoint(point).applyQuaternion(toUpright));
    const middle = meanOf(places).setY(0);
    return places.map((place) => place.sub(middle));
  });
  return stride && nearestAxis(stride.applyQuaternion(upright));
}

function byFace(joints: Object3D[], up: Axis): Axis | undefined {
  const face = joints.filter((node) => isCalled(node, FACE));
  return face.length > 0 ? levelAxis(middleOf(face).sub(middleOf(joints)), up, 0.5) : undefined;
}

function bySides(joints: Object3D[], up: Axis): Axis | undefined {
  const [left, right] = SIDES.map((side) => joints.filter((node) => sideOf(node) === side));
  if (left.length === 0 || right.length === 0) return undefined;
  const across = middleOf(left).sub(middleOf(right));
  return levelAxis(across, up, 0.7) && nearestAxis(across.cross(vectorOf(up)));
}

/** A long body whose bulk is toward one end, as a fish's is. Undefined if that is the usual way, or does not show. */
function byBulk({ points }: Skin, up: Axis): Axis | undefined {
  const upright = orientation(vectorOf(up), vectorOf(usualFacing(up)));
  const places = points.map((point) => placeOfPoint(point).applyQuaternion(upright.clone().invert()));
  const box = new Box3().setFromPoints(places);
  const size = box.getSize(new Vector3());
  const bulk = meanOf(places).sub(box.getCenter(new Vector3()));
  const isAcross = size.x > LONG * size.z && Math.abs(bulk.x) > LOPSIDED * size.x;
  return isAcross ? nearestAxis(new Vector3(bulk.x, 0, 0).applyQuaternion(upright)) : undefined;
}

/** Which way a body that is no humanoid faces. Its head comes before its stride, since a crab walks sideways. */
export function findFront(
  root: Object3D,
  skin: Skin,
  takes: readonly Take[],
  footing: Footing | undefined,
  up: Axis,
): { facing: Axis; isDoubtful: boolean } {
  const nodes = nodesOf(root).filter((node) => !isHelper(node));
  const bones = nodes.filter(isBone);
  const joints =
    bones.length > 0 ? bones : nodes.filter((node) => skin.counts.has(node) || !('isMesh' in node));
  const usual = usualFacing(up);
  const headed = byHead(joints, up);
  if (headed) return { facing: headed, isDoubtful: false };
  const stride = footing && byStride(root, takes, footing, up);
  const face = footing && byFace(joints, up);
  // A clip with no name may be a dance, so alone it is weak evidence that a body was modelled back to front.
  const isReversed = stride?.[1] === usual[1] && stride !== usual && stride !== face;
  if (isReversed && forwardGaits(takes).length === 0) return { facing: stride, isDoubtful: true };
  const shown = stride ?? face;
  if (shown ?? (!footing || bones.length === 0)) return { facing: shown ?? usual, isDoubtful: false };
  // Sides are often named as the viewer sees them, so they can confirm the usual way but not overturn it.
  const sided = bySides(joints, up);
  const facing = sided && sided[1] !== usual[1] ? sided : (byBulk(skin, up) ?? usual);
  return { facing, isDoubtful: sided !== usual || facing !== usual };
}
