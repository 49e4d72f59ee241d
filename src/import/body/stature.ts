import { Vector3, type Box3, type Group, type Object3D } from 'three';
import { changeRestPose, poseFrom } from '../clips/posing.js';
import type { Channel, Take } from '../clips/take.js';
import { openingPoseEnd, trimOpeningPose } from '../clips/trim.js';
import { skinsIn } from '../read/copy-model.js';
import type { Model } from '../read/model.js';
import { forwardOf, orientation, upOf } from './axes.js';
import { rotationOf, setRotation } from './bone-frames.js';
import { findOrigin } from './ground.js';
import { bonesOf, isWithin, type Humanoid } from './humanoid.js';
import { standsAtEase, standUp } from './rest-pose.js';
import { guessScale, measureBody } from './size.js';
import type { Body, BodyOptions } from './normalize-model.js';

const DEFAULT_HEIGHT = 1.8;
/** In radians. A rest pose within this of an axis is along it. */
const ALIGNED = 0.35;
/** In heights. Soles this little above the floor were meant to be there. */
const HOVERING = 0.05;
/** With fewer bones and no skin, a model may be anything, and keeps its size. */
const FEWEST_BONES = 12;

export const countOf = (root: Object3D, flag: 'isBone' | 'isMesh'): number =>
  root.getObjectsByProperty(flag, true).length;

/** Leaves a humanoid resting at ease and facing +Z, which retargeting and the reading of motion start from. */
function settleRestPose(
  frame: Group,
  bones: Humanoid<Object3D>,
  takes: Take[],
  opening: Take | undefined,
): void {
  changeRestPose(frame, takes, () => {
    // The T-pose that opens a capture has truer limbs than the rig's zero pose, whose legs may be splayed.
    const isLimb = ({ node, path }: Channel): boolean =>
      path === '.quaternion' && !isWithin(bones.head, node);
    if (opening) poseFrom(frame, { ...opening, channels: opening.channels.filter(isLimb) }, 0);
    if (!standsAtEase(bones)) return standUp(frame, bones, takes);
    const up = upOf(bones).y > Math.cos(ALIGNED) ? new Vector3(0, 1, 0) : upOf(bones);
    const forward = forwardOf(bones, up);
    if (up.y < 1 || forward.z < Math.cos(opening ? 0 : ALIGNED)) {
      setRotation(bones.hips, orientation(up, forward).invert().multiply(rotationOf(bones.hips)));
    }
  });
}

/** A body's extent, in the units of its file. */
interface Stature {
  bounds: Box3;
  /** The point that it stands on. */
  origin: Vector3;
  height: number;
}

export function measureThing(frame: Group, floor = 0): Stature {
  const bounds = measureBody(frame, []);
  return { bounds, origin: new Vector3(0, floor, 0), height: bounds.max.y - Math.min(floor, bounds.min.y) };
}

/** Puts a humanoid at ease on the floor, and measures it. */
export function settleHumanoid(
  frame: Group,
  bones: Humanoid<Object3D>,
  takes: Take[],
  options: BodyOptions,
): Stature {
  const joints = bonesOf(bones).map((bone) => bones[bone]!);
  const hasSoles = countOf(frame, 'isMesh') > 0;
  const asFiled = measureBody(frame, joints);
  const opening = hasSoles
    ? undefined
    : takes.find((take) => openingPoseEnd(frame, take, bones) !== undefined);
  const isTrueRest = standsAtEase(bones) && upOf(bones).y > Math.cos(ALIGNED);
  // Axes that the user gave say how the rest pose is meant, however it looks.
  const isAsMeant = (options.facing ?? options.up) && !opening && standsAtEase(bones);
  if (!isAsMeant) settleRestPose(frame, bones, takes, opening);
  for (const take of (options.trim ?? true) ? takes : []) trimOpeningPose(frame, take, bones);

  const bounds = opening || !isTrueRest ? measureBody(frame, joints) : asFiled;
  const origin = findOrigin(frame, bones, bounds.min.y, takes, {
    floor: options.floor,
    hasSoles,
    isTrueRest,
  });
  // A bare skeleton is as tall as its file shows it, so that a given height scales it as the user expects.
  const { min, max } = hasSoles ? bounds : asFiled;
  const hovers = hasSoles && min.y > origin.y && min.y - origin.y < HOVERING * (max.y - min.y);
  return { bounds, origin, height: max.y - (hovers ? origin.y : min.y) };
}

export function findSize(
  model: Model,
  measured: number,
  isHumanoid: boolean,
  options: BodyOptions,
): Pick<Body, 'height' | 'scale' | 'doubts'> {
  const isCreature = skinsIn(model.scene).length > 0 || countOf(model.scene, 'isBone') >= FEWEST_BONES;
  const kind = isHumanoid ? 'humanoid' : isCreature ? 'creature' : 'thing';
  const declared = model.unit ?? (kind === 'thing' || !model.format ? 1 : undefined);
  const guess = measured > 0 ? guessScale(measured, declared, kind) : { scale: declared ?? 1 };
  const ownHeight = measured > 0 ? measured : DEFAULT_HEIGHT / guess.scale;
  const scale = options.height ? options.height / ownHeight : (options.scale ?? guess.scale);
  const height = options.height ?? ownHeight * scale;
  if (!guess.doubt || options.height || options.scale) return { height, scale, doubts: [] };
  const doubt =
    `${model.name} is ${Number(measured.toPrecision(4))} units tall and ${guess.doubt}, so it is now ` +
    `${height.toFixed(2)} m. If that is wrong, set the "height" or "scale" option.`;
  return { height, scale, doubts: [doubt] };
}
