import { Box3, type Object3D, type Vector3 } from 'three';
import { isBone } from '../../common/is-bone.js';
import { median } from '../../common/median.js';
import { keepingPose, measureTakes, wholeBodyTakes } from '../clips/posing.js';
import type { Take } from '../clips/take.js';
import { nodesOf, skinsIn } from '../read/copy-model.js';
import {
  acrossOf,
  distance,
  isWithin,
  legLength,
  middleOf,
  placeOf,
  SIDES,
  type Humanoid,
} from './humanoid.js';
import { restoreBindPose } from './rest-pose.js';
import { placeOfPoint, type Skin } from './skin.js';

/** In radians. A person's trunk goes on from the line of the legs, and an animal's lies across it. */
const UPRIGHT = Math.PI / 4;
/** In leg lengths. A fish's fins may trail like legs, but its tail goes on past them. */
const PAST_THE_FEET = 0.4;

/** Midway between the far ends of the legs. What was taken for a foot may be an animal's hock. */
function legEnds(bones: Humanoid<Object3D>): Vector3 {
  const [left, right] = SIDES.map((side) => {
    const [hip, foot] = [bones[`${side}UpperLeg`], bones[`${side}Foot`]];
    return placeOf(
      nodesOf(foot).reduce((far, node) => (distance(node, hip) > distance(far, hip) ? node : far)),
    );
  });
  return left.lerp(right, 0.5);
}

const trunkOf = (bones: Humanoid<Object3D>): Vector3 =>
  middleOf(bones, 'UpperArm').sub(middleOf(bones, 'UpperLeg'));

function isUpright(bones: Humanoid<Object3D>): boolean {
  const legs = middleOf(bones, 'UpperLeg').sub(legEnds(bones));
  return trunkOf(bones).length() > 0.15 * legLength(bones) && trunkOf(bones).angleTo(legs) < UPRIGHT;
}

/** Whether the arms reach down as an animal's forelegs do. */
function isPropped(bones: Humanoid<Object3D>): boolean {
  const legs = middleOf(bones, 'UpperLeg').sub(middleOf(bones, 'Foot'));
  const forelegs = middleOf(bones, 'UpperArm').sub(middleOf(bones, 'Hand'));
  return forelegs.angleTo(legs) < UPRIGHT && forelegs.length() > 0.5 * legs.length();
}

/** Whether the skin is all above the floor of a file with Y up. A person whose file has Z up is half under it. */
function liesOnFloor({ points }: Skin): boolean {
  const { min, max } = new Box3().setFromPoints(points.map((point) => placeOfPoint(point)));
  return points.length > 0 && min.y > -0.05 * (max.y - min.y);
}

/** Whether joints of no limb stand well out from the trunk, as a spider's other legs do. */
function hasMoreLimbs(bones: Humanoid<Object3D>, joints: Object3D[], up: Vector3): boolean {
  const limbs = SIDES.flatMap((side) => [bones[`${side}UpperArm`], bones[`${side}UpperLeg`]]);
  const hips = middleOf(bones, 'UpperLeg');
  const isOut = (node: Object3D): boolean =>
    !limbs.some((limb) => isWithin(node, limb)) &&
    placeOf(node).sub(hips).projectOnPlane(up).length() > 0.5 * legLength(bones);
  return joints.filter(isOut).length >= 4;
}

/** Whether the two pairs of limbs lie across one trunk, and the legs are the end of the body. */
function hasPlanOfPerson(bones: Humanoid<Object3D>, skin: Skin): boolean {
  const [ends, leg] = [legEnds(bones), legLength(bones)];
  const up = middleOf(bones, 'UpperArm').sub(ends).normalize();
  const [hips, shoulders] = [acrossOf(bones, 'UpperLeg'), acrossOf(bones, 'UpperArm')];
  const neck = placeOf(bones.head).sub(middleOf(bones, 'UpperLeg'));
  const trunk = nodesOf(bones.head.parent!).concat(nodesOf(bones.leftUpperLeg.parent!));
  const joints = skin.seams.length > 0 ? [...skin.counts.keys()].filter(isBone) : trunk;
  const isLow = (node: Object3D): boolean => placeOf(node).sub(ends).dot(up) < -PAST_THE_FEET * leg;
  return (
    (hips.lengthSq() === 0 || hips.angleTo(shoulders) < 1.5 * UPRIGHT) &&
    neck.angleTo(trunkOf(bones)) < UPRIGHT &&
    (up.y > Math.cos(UPRIGHT) || !(liesOnFloor(skin) || hasMoreLimbs(bones, joints, up))) &&
    !joints.some((node) => isLow(node) && isLow(node.parent!) && isBone(node.parent!))
  );
}

/**
 * Whether limbs that were found are a person's: upright at rest, as the skin was bound, or through most of the clips.
 * Limbs that were found by shape alone may be wings, fins or any of eight legs, so more is asked of them.
 */
export function isBiped(
  root: Object3D,
  bones: Humanoid<Object3D>,
  takes: readonly Take[],
  skin: Skin,
  isNamed: boolean,
): boolean {
  if (!(legLength(bones) > 0)) return false;
  const holds = (): boolean => isUpright(bones) && (isNamed || hasPlanOfPerson(bones, skin));
  if (holds()) return true;
  // A file of one clip may rest in its first frame, crouching or sitting, and has no skin to say more.
  if (skinsIn(root).length === 0) {
    if (isNamed && !isPropped(bones)) return true;
  } else {
    const holdsWhenBound = keepingPose(root, () => {
      restoreBindPose(root);
      root.updateMatrixWorld(true);
      return holds();
    });
    if (holdsWhenBound) return true;
  }
  const votes = measureTakes(root, wholeBodyTakes(takes).slice(0, 8), [0, 0.3, 0.6], () => Number(holds()));
  return median(votes.flat()) === 1;
}
