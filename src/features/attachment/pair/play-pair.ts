import { Quaternion, Vector3, type Vector3Like } from 'three';
import {
  checkCharacter,
  checkNumber,
  checkOptionNames,
  checkVector,
  describeValue,
  wrapAngle,
  type AnySimulation,
  type Character,
  type ClipLike,
  type Controller,
  type Subject,
} from '../../../core/index.js';
import { Spot, Terrain } from '../../ik/index.js';
import { Pairing, type PairHost } from './pairing.js';
import { pairedActions } from './plugin.js';

/** The options of `playPair`. */
export interface PairOptions {
  /** Where the partner stands as the clips begin, in metres in the leader's frame. Default: ahead, by half their mean height. */
  position?: Vector3Like;
  /** How far the partner is turned from the leader's facing, in radians to the left. Default π, face to face. */
  yaw?: number;
  /** The share of the way to their marks that the leader goes, from 0 to 1. The partner goes the rest. Default 0.5. */
  share?: number;
  /** The seconds that they take to align. Default 0.3. */
  align?: number;
  /** The longest way that they close between them, in metres. Default: the leader's height. */
  maxDistance?: number;
  /** The leader's hand and the partner's, to be joined whenever the clips bring them near. Default: none. */
  hands?: readonly ['left' | 'right', 'left' | 'right'];
  /** A multiple of the clips' own pace. Default 1. */
  speed?: number;
  /** The seconds in which the clips fade in and out. Default 0.15. */
  fade?: number;
}

const OPTION_NAMES = ['position', 'yaw', 'share', 'align', 'maxDistance', 'hands', 'speed', 'fade'];

function checkHands(hands: PairOptions['hands'], both: Character[]): void {
  if (hands === undefined) return;
  if (
    !Array.isArray(hands) ||
    hands.length !== 2 ||
    !hands.every((side) => side === 'left' || side === 'right')
  )
    throw new TypeError(
      `The option "hands" is ${describeValue(hands)}. Give two sides, such as ['right', 'right'].`,
    );
  const handless = both.find(({ character }) => !character.humanoid);
  if (handless) throw new Error(`${handless.character.name} is no humanoid. Leave the option "hands" out.`);
}

function isFree({ controller, pairing, ragdoll }: Character): boolean {
  return (
    controller.enabled && !pairing && (!ragdoll || (ragdoll.state === 'standing' && !ragdoll.staggering))
  );
}

function isWalledOff(from: Controller, to: Controller): boolean {
  const chest = from.position.clone().addScaledVector(from.up, from.height / 2);
  const line = to.position
    .clone()
    .addScaledVector(to.up, to.height / 2)
    .sub(chest);
  const distance = line.length();
  return distance > 0 && new Terrain(from.physics, from).cast(chest, line.normalize(), distance, new Spot());
}

/** The angle to the left from the +Z of a frame to a direction. */
function bearingOf(direction: Vector3, frame: Readonly<Quaternion>): number {
  const { x, z } = direction.clone().applyQuaternion(frame.clone().invert());
  return Math.atan2(x, z);
}

/**
 * Has two characters step to their marks and play a clip each, in step, passing through each other. Whatever
 * interrupts one frees both. Returns the leader's part, or undefined, having done nothing, if they are too far apart or
 * a wall is between them, or if either is seated, down or paired already.
 *
 * @example
 * playPair(sim, hero, guard, ['Handshake', 'Handshake'], { hands: ['right', 'right'] });
 */
export function playPair(
  sim: AnySimulation,
  leader: Subject,
  partner: Subject,
  clips: readonly [ClipLike, ClipLike],
  options: PairOptions = {},
): Pairing | undefined {
  const both = [leader, partner].map((entity) => checkCharacter('playPair', sim, entity));
  if (leader === partner) throw new Error('playPair() got one character twice. Give two.');
  if (!Array.isArray(clips) || clips.length !== 2)
    throw new TypeError(
      `playPair() got ${describeValue(clips)} as its clips. Give a list of two: the leader's and the partner's.`,
    );
  checkOptionNames('playPair()', options, OPTION_NAMES);
  const played = both.map(({ animator }, index) => animator.clips.get(clips[index] as ClipLike));
  const [first, second] = both.map(({ controller }) => controller);
  const ahead = { x: 0, y: 0, z: (first.settings.height + second.settings.height) / 4 };
  const mark = new Vector3().copy(checkVector('The option "position"', options.position ?? ahead)).setY(0);
  const yaw = checkNumber('The option "yaw"', options.yaw ?? Math.PI);
  const share = checkNumber('The option "share"', options.share ?? 0.5, 0, 1);
  const duration = checkNumber('The option "align"', options.align ?? 0.3, 0);
  const maxDistance = checkNumber(
    'The option "maxDistance"',
    options.maxDistance ?? first.settings.height,
    0,
  );
  const speed = checkNumber('The option "speed"', options.speed ?? 1, 0.01, 100);
  const fade = checkNumber('The option "fade"', options.fade ?? 0.15, 0);
  checkHands(options.hands, both);

  // The leader turns until the mark lies toward the partner, so that they only have to close along that line.
  const line = second.position.clone().sub(first.position);
  const rise = Math.abs(line.dot(first.up));
  const hasBearing = line.projectOnPlane(first.up).lengthSq() > 1e-8 && mark.lengthSq() > 0;
  const turn = hasBearing
    ? wrapAngle(bearingOf(line, first.rotation) - bearingOf(mark, new Quaternion()))
    : 0;
  const excess = line.sub(mark.applyQuaternion(first.rotation).applyAxisAngle(first.up, turn));
  if (
    !both.every(isFree) ||
    excess.length() > maxDistance ||
    rise > first.height / 2 ||
    isWalledOff(first, second)
  )
    return undefined;
  const facing = new Vector3(0, 0, 1).applyQuaternion(first.rotation).applyAxisAngle(first.up, turn + yaw);

  const host = sim.use(pairedActions) as PairHost;
  const parts = both.map((entity, index) => {
    const hands = options.hands ? [options.hands[index], options.hands[1 - index]] : null;
    const action = entity.animator.play(played[index], { speed, fade, layer: 0, hold: false });
    const part = new Pairing(host, entity, both[1 - index], action, {
      speed,
      partnerDuration: played[1 - index].duration,
      hands,
    });
    part.alignment.gap.copy(excess).multiplyScalar(share - index);
    return part;
  });
  parts.forEach((part, index) => {
    Object.assign(part.alignment, {
      duration,
      angle: index === 0 ? turn : bearingOf(facing, second.rotation),
    });
    host.app.world.addComponent(part.entity, 'pairing', part);
    host.pairStart(part.entity, { partner: part.partner });
  });
  return parts[0];
}
