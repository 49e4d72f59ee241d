import { Group, Vector3, type Bone, type Mesh, type Object3D } from 'three';
import { unknownName } from '../../common/unknown-name.js';
import { changeRestPose, poseFrom } from '../clips/posing.js';
import { bindTakes, nodeFinder, nodesMovedBy, type Channel, type Take } from '../clips/take.js';
import { dropBystanders, openingPoseEnd, trimLeadIn, trimOpeningPose } from '../clips/trim.js';
import type { LoadCharacterOptions } from '../options.js';
import { nodesOf, skinsIn } from '../read/copy-model.js';
import type { Model } from '../read/model.js';
import { facingOfAnimal, forwardOf, orientation, upOf, usualFacing, vectorOf, type Axis } from './axes.js';
import { rotationOf, setRotation } from './bone-frames.js';
import { findHumanoid } from './find-humanoid.js';
import { findOrigin } from './ground.js';
import { bonesOf, isWithin, type BoneNodes, type Humanoid } from './humanoid.js';
import { orientHumanoid } from './orient.js';
import { restoreBindPose, standsAtEase, standUp } from './rest-pose.js';
import { guessScale, measureBody } from './size.js';
import { mergeTwins } from './twins.js';

export type BodyOptions = Pick<
  LoadCharacterOptions,
  'height' | 'scale' | 'up' | 'facing' | 'floor' | 'humanoid' | 'trim'
>;

/** A model once it is understood: in metres, upright, facing +Z and standing on the origin. */
export interface Body {
  model: Model;
  /** Holds the model's scene, and turns, scales and shifts it. */
  frame: Group;
  takes: Take[];
  bones: Humanoid<Object3D> | undefined;
  /** The bones that it lacks to be a humanoid. */
  missing: string[];
  height: number;
  /** The lesser of its width and depth. */
  girth: number;
  scale: number;
  up: Axis;
  facing: Axis;
  floor: number;
  /** The guesses that may be wrong, each with the option that overrides it. */
  doubts: string[];
}

const DEFAULT_HEIGHT = 1.8;
/** In radians. A rest pose within this of an axis is along it. */
const ALIGNED = 0.35;

function givenBones({ scene, name, bones }: Model, given: BodyOptions['humanoid']): BoneNodes {
  const find = nodeFinder(scene);
  const entries = Object.entries(given || {}).map(([bone, joint]) => {
    const node = find(joint);
    if (node) return [bone, node] as const;
    throw new Error(
      unknownName(
        name,
        'joint',
        joint,
        nodesOf(scene).map((other) => other.name),
      ),
    );
  });
  return { ...bones, ...Object.fromEntries(entries) };
}

/** Users ask for joints by name, so each needs one of its own. */
function nameJoints(scene: Object3D, animated: ReadonlySet<Object3D>, bones: BoneNodes): void {
  const nodes = nodesOf(scene);
  const taken = new Set(nodes.map(({ name }) => name));
  const seen = new Set(['']);
  nodes.forEach((node, index) => {
    const bone = bonesOf(bones).find((name) => bones[name] === node);
    if (
      seen.has(node.name) &&
      node !== scene &&
      (bone || (node as Partial<Bone>).isBone || animated.has(node))
    ) {
      node.name = bone && !taken.has(bone) ? bone : `${node.name || 'joint'}_${index}`;
    }
    seen.add(node.name);
  });
}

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

function findBones(
  model: Model,
  frame: Group,
  takes: Take[],
  options: BodyOptions,
): Pick<Body, 'bones' | 'missing' | 'up' | 'facing' | 'doubts'> {
  const search = findHumanoid(frame, nodesMovedBy(takes), givenBones(model, options.humanoid));
  if (options.humanoid && search.missing.length > 0) {
    throw new Error(
      `${model.name} lacks these humanoid bones: ${search.missing.join(', ')}. Add them to the "humanoid" option.`,
    );
  }
  if (search.missing.length > 0) {
    const up = options.up ?? '+y';
    const facing = options.facing ?? facingOfAnimal(frame, up) ?? usualFacing(up);
    return { bones: undefined, missing: search.missing, up, facing, doubts: [] };
  }
  const found = search.bones as Humanoid<Object3D>;
  if (!standsAtEase(found)) changeRestPose(frame, takes, () => restoreBindPose(frame));
  const given = { up: options.up, facing: options.facing ?? (options.up ? undefined : model.facing) };
  const { bones, up, facing, isDoubtful } = orientHumanoid(frame, found, search.hasSides, takes, given);
  const doubt = `${model.name}: nothing shows which side is its front, so it was taken to face ${facing}. If it walks backward, set the "facing" option.`;
  return { bones, missing: [], up, facing, doubts: isDoubtful ? [doubt] : [] };
}

/** Works out what a model is, and puts it and its clips in order. It takes over the model's scene. */
export function understand(model: Model, options: BodyOptions): Body {
  const { scene, name } = model;
  let takes = bindTakes(scene, model.animations ?? [], name);
  const frame = new Group().add(scene);
  frame.updateMatrixWorld(true);
  mergeTwins(frame, takes);
  const { bones, missing, up, facing, doubts } = findBones(model, frame, takes, options);
  if (up[1] === facing[1])
    throw new RangeError(
      `${name} cannot face ${facing} while ${up} is up. Set both the "up" and "facing" options.`,
    );
  nameJoints(scene, nodesMovedBy(takes), bones ?? {});
  frame.quaternion.copy(orientation(vectorOf(up), vectorOf(facing)).invert());

  const nodes = nodesOf(scene);
  const joints = bones ? bonesOf(bones).map((bone) => bones[bone]!) : [];
  const hasBones = nodes.some((node) => (node as Partial<Bone>).isBone);
  const hasMesh = nodes.some((node) => (node as Partial<Mesh>).isMesh);
  let bounds = measureBody(frame, joints);
  // A bare skeleton is as tall as its file shows it, so that a given height scales it as the user expects.
  const bareHeight = bounds.max.y - bounds.min.y;

  if (hasBones || bones) dropBystanders(frame, takes, bones?.hips);
  takes = takes.filter(({ channels, unbound }) => channels.length + unbound.length > 0);
  const trims = options.trim ?? true;
  for (const take of trims ? takes : []) {
    if (hasBones || nodesMovedBy([take]).size > 2) trimLeadIn(take, model.format === 'FBX');
  }
  let origin = new Vector3(0, options.floor ?? 0, 0);
  if (bones) {
    const opening = hasMesh
      ? undefined
      : takes.find((take) => openingPoseEnd(frame, take, bones) !== undefined);
    const wasAtEase = standsAtEase(bones) && upOf(bones).y > Math.cos(ALIGNED);
    // Axes that the user gave say how the rest pose is meant, however it looks.
    const isAsMeant = (options.facing ?? options.up) && !opening && standsAtEase(bones);
    if (!isAsMeant) settleRestPose(frame, bones, takes, opening);
    for (const take of trims ? takes : []) trimOpeningPose(frame, take, bones);
    if (opening || !wasAtEase) bounds = measureBody(frame, joints);
    origin = findOrigin(frame, bones, bounds.min.y, takes, {
      floor: options.floor,
      hasSoles: hasMesh,
      isTrueRest: wasAtEase,
    });
  }

  const standsHigh = bounds.min.y > origin.y && (!bones || bounds.min.y - origin.y < 0.05 * bareHeight);
  const measured = bones && !hasMesh ? bareHeight : bounds.max.y - (standsHigh ? origin.y : bounds.min.y);
  const isCreature =
    skinsIn(frame).length > 0 || nodes.filter((node) => (node as Partial<Bone>).isBone).length >= 12;
  const kind = bones ? 'humanoid' : isCreature ? 'creature' : 'thing';
  const declared = model.unit ?? (kind === 'thing' || !model.format ? 1 : undefined);
  const guess = measured > 0 ? guessScale(measured, declared, kind) : { scale: declared ?? 1 };
  const ownHeight = measured > 0 ? measured : DEFAULT_HEIGHT / guess.scale;
  const scale = options.height ? options.height / ownHeight : (options.scale ?? guess.scale);
  if (guess.doubt && !options.height && !options.scale) {
    doubts.push(
      `${name} is ${Number(measured.toPrecision(4))} units tall and ${guess.doubt}, so it is now ` +
        `${(measured * scale).toFixed(2)} m. If that is wrong, set the "height" or "scale" option.`,
    );
  }
  frame.scale.setScalar(scale);
  frame.position.addScaledVector(origin, -scale);
  frame.updateMatrixWorld(true);
  const size = bounds.getSize(new Vector3());
  const girth = hasMesh ? Math.min(size.x, size.z) * scale : 0;
  const height = options.height ?? ownHeight * scale;
  return {
    model,
    frame,
    takes,
    bones: options.humanoid === false ? undefined : bones,
    missing,
    height,
    girth,
    scale,
    up,
    facing,
    floor: origin.y,
    doubts,
  };
}
