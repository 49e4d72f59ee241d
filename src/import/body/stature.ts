import { Vector3, type Box3, type Group, type Object3D } from 'three';
import { median } from '../../common/median.js';
import { changeRestPose, evenShares, measureTakes, poseFrom, wholeBodyTakes } from '../clips/posing.js';
import type { Channel, Take } from '../clips/take.js';
import { openingPoseEnd, trimOpeningPose } from '../clips/trim.js';
import type { Progress } from '../progress.js';
import { skinsIn } from '../read/copy-model.js';
import type { Model } from '../read/model.js';
import { forwardOf, orientation, upOf } from './axes.js';
import { rotationOf, setRotation } from './bone-frames.js';
import { findOrigin } from './ground.js';
import { bonesOf, isWithin, type Humanoid } from './humanoid.js';
import { isFolded, standsAtEase, standUp, unfold } from './rest-pose.js';
import { guessScale, measureBody, type BodyKind } from './size.js';
import { placeOfPoint, type Skin } from './skin.js';
import { standingTakes } from './stride.js';
import type { Body, BodyOptions } from './normalize-model.js';

const DEFAULT_HEIGHT = 1.8;
/** In radians. A rest pose within this of an axis is along it. */
const ALIGNED = 0.35;
/** In heights. Soles this little above the floor were meant to be there. */
const HOVERING = 0.05;
/** In heights. A creature this far from the floor was not made to stand on it. One with no feet may lie twice as deep. */
const OFF_FLOOR = 0.1;
/** In metres. A unit that makes a body taller than this, or a person shorter than that, is probably not meant. */
const TALLEST = { humanoid: 3, creature: 5, thing: 30 };
const SHORTEST_PERSON = 0.4;
/** A skeleton whose height changes by more than this share when it is stood up did not rest standing. */
const NO_POSE = 0.15;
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
    else if (isFolded(bones)) unfold(frame, bones, takes);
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

/** As `measureThing`, but a body that its clips keep under the floor, or on its feet above it, is stood on the floor. */
export function measureCreature(
  frame: Group,
  { points }: Skin,
  takes: readonly Take[],
  hasFeet: boolean,
  floor: number | undefined,
): Stature {
  const asFiled = measureThing(frame, floor);
  if (floor !== undefined || points.length === 0) return asFiled;
  const { min, max } = asFiled.bounds;
  const isOff = (y: number): boolean => (hasFeet ? Math.abs(y) : -y / 2) > OFF_FLOOR * (max.y - min.y);
  const lowest = (): number => points.reduce((low, point) => Math.min(low, placeOfPoint(point).y), Infinity);
  const standing = standingTakes(takes);
  const typical = standing.length > 0 ? standing : wholeBodyTakes(takes).slice(0, 5);
  const lows = measureTakes(frame, typical, evenShares(4), lowest).map((each) => Math.min(...each));
  const ground = median(lows) ?? min.y;
  if (!isOff(ground)) return asFiled;
  const origin = new Vector3(0, Math.abs(ground - min.y) < OFF_FLOOR * (max.y - min.y) ? min.y : ground, 0);
  return { bounds: asFiled.bounds, origin, height: max.y - min.y };
}

/** Puts a humanoid at ease on the floor, and measures it. */
export async function settleHumanoid(
  frame: Group,
  bones: Humanoid<Object3D>,
  takes: Take[],
  options: BodyOptions,
  progress: Progress,
): Promise<Stature> {
  const joints = bonesOf(bones).map((bone) => bones[bone]!);
  const hasSoles = countOf(frame, 'isMesh') > 0;
  const asFiled = measureBody(frame, joints);
  const opening = hasSoles
    ? undefined
    : takes.find((take) => openingPoseEnd(frame, take, bones) !== undefined);
  const isTrueRest = standsAtEase(bones) && upOf(bones).y > Math.cos(ALIGNED);
  // The box round a body that rests turned aside is as deep as its arms are wide.
  const isTurned = isTrueRest && forwardOf(bones, new Vector3(0, 1, 0)).z < Math.cos(ALIGNED);
  // Axes that the user gave say how the rest pose is meant, however it looks.
  const isAsMeant = (options.facing ?? options.up) && !opening && standsAtEase(bones);
  if (!isAsMeant) settleRestPose(frame, bones, takes, opening);
  for (const take of (options.trim ?? true) ? takes : []) {
    await progress.pause();
    trimOpeningPose(frame, take, bones);
  }

  const bounds = opening || !isTrueRest || isTurned ? measureBody(frame, joints) : asFiled;
  const origin = findOrigin(frame, bones, bounds.min.y, takes, {
    floor: options.floor,
    hasSoles,
    isTrueRest,
  });
  // A bare skeleton is as tall as its file shows it, so that a given height scales it as the user expects.
  // A zero pose that is no pose at all, with every bone along one axis, shows nothing.
  const [filed, settled] = [asFiled, bounds].map((box) => box.max.y - box.min.y);
  const { min, max } = hasSoles || Math.abs(filed / settled - 1) > NO_POSE ? bounds : asFiled;
  const hovers = hasSoles && min.y > origin.y && min.y - origin.y < HOVERING * (max.y - min.y);
  return { bounds, origin, height: max.y - (hovers ? origin.y : min.y) };
}

/** A model that is animated by morph targets alone is a creature too. */
export function kindOf({ scene }: Model, takes: readonly Take[], isHumanoid: boolean): BodyKind {
  if (isHumanoid) return 'humanoid';
  const morphs = takes.some(({ channels }) => channels.some(({ path }) => path.startsWith('.morphTarget')));
  return morphs || skinsIn(scene).length > 0 || countOf(scene, 'isBone') >= FEWEST_BONES
    ? 'creature'
    : 'thing';
}

export function findSize(
  model: Model,
  measured: number,
  kind: BodyKind,
  options: BodyOptions,
): Pick<Body, 'height' | 'scale' | 'doubts'> {
  const declared = model.unit ?? (kind === 'thing' || !model.format ? 1 : undefined);
  const guess = measured > 0 ? guessScale(measured, declared, kind) : { scale: declared ?? 1 };
  const ownHeight = measured > 0 ? measured : DEFAULT_HEIGHT / guess.scale;
  const scale = options.height ? options.height / ownHeight : (options.scale ?? guess.scale);
  const height = options.height ?? ownHeight * scale;
  const isOdd = height > TALLEST[kind] || (kind === 'humanoid' && height < SHORTEST_PERSON);
  if (!(guess.doubt ?? isOdd) || options.height || options.scale) return { height, scale, doubts: [] };
  const finding = guess.doubt
    ? `${Number(measured.toPrecision(4))} units tall and ${guess.doubt}, so it is now ${height.toFixed(2)} m`
    : `${height.toFixed(2)} m tall by its file's unit`;
  const doubt = `${model.name} is ${finding}. If that is wrong, set the "height" or "scale" option.`;
  return { height, scale, doubts: [doubt] };
}
