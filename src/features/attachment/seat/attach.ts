import { Quaternion, type QuaternionLike, type Vector3Like } from 'three';
import {
  checkCapsule,
  checkFlag,
  checkOptionNames,
  checkQuaternion,
  checkVector,
  saveVector,
  type AnySimulation,
  type Capsule,
  type CharacterAsset,
  type Entity,
} from '../../../core/index.js';
import { checkClipOption } from '../clips.js';
import { Attachment, type SeatHost } from './attachment.js';
import type { Carrier } from './carrier.js';
import { findCarrier, type AttachParent } from './find-carrier.js';
import { attachments } from './plugin.js';
import { seatedClip, type SeatPlan } from './seat.js';

/** The options of `attach`. Places are in metres whatever the parent's scale, from the parent's origin or its joint. */
export interface AttachOptions {
  /**
   * A joint or a node of the parent, by name. On a character, +Y is up and +Z is forward as it rests, whatever the
   * bone's own axes. Default: on a character with no `position` or `seat`, the middle of its back, and else none.
   */
  joint?: string;
  /** Where the rider's origin goes, which is level with its feet. Default: see `seat`. */
  position?: Vector3Like;
  /** Where the rider sits, in place of `position`. With neither, it sits on a character's skin, and else has its origin at the parent's. */
  seat?: Vector3Like;
  /** Default: it faces the parent's +Z. */
  rotation?: QuaternionLike;
  /** The clip that loops meanwhile, or false for its idle. Default: one whose name says that it sits, or on a character, rides. */
  clip?: string | false;
  /** Whether the rider's `control` moves a parent that is a character. Default true. */
  steer?: boolean;
}

const warned = /* @__PURE__ */ new WeakSet<CharacterAsset>();

function planSeat({ character }: Entity, carrier: Carrier, options: AttachOptions): SeatPlan {
  const { position, seat, rotation, clip, steer = true } = options;
  checkFlag('The option "steer"', steer);
  if (position !== undefined && seat !== undefined)
    throw new TypeError('attach() got both a position and a seat. Give only one.');
  const given = seat === undefined ? 'position' : 'seat';
  const point =
    options[given] === undefined ? undefined : checkVector(`The option "${given}"`, options[given]);
  const { x, y, z, w } =
    rotation === undefined ? new Quaternion() : checkQuaternion('The option "rotation"', rotation);
  const isSaddle = !point && !!carrier.entity?.controller && !carrier.object;
  return {
    kind: isSaddle ? 'saddle' : seat ? 'seat' : 'origin',
    point: point ? saveVector(point) : [0, 0, 0],
    rotation: new Quaternion(x, y, z, w).normalize().toArray(),
    clip: checkClipOption(character, clip),
    steer,
  };
}

function checkChain(rider: Entity, carrier: Carrier): void {
  for (let below = carrier.entity; below; below = below.attachment?.carrier.entity) {
    if (below === rider || below === rider.carrying?.prop)
      throw new Error('attach() would have a character ride itself, or what it bears. Give another parent.');
  }
  if (carrier.entity?.ragdoll?.state === 'fallen')
    throw new Error('attach() got a parent that is a fallen ragdoll. Wait until it is up.');
}

/** An attachment outranks a ragdoll. */
function standUp({ ragdoll, animator }: Entity): void {
  if (ragdoll?.state === 'gettingUp') animator!.stop();
  if (ragdoll?.state === 'fallen' && !ragdoll.getUp({ clip: false, fade: 0 }))
    throw new Error('attach() got a character that is down, with no room to get up. Teleport it first.');
}

function warnOfNoClip({ entity, carrier, plan }: Attachment): void {
  const { character } = entity;
  if (
    !character?.humanoid ||
    plan.clip !== null ||
    seatedClip(entity, carrier, plan) ||
    warned.has(character)
  )
    return;
  warned.add(character);
  console.warn(
    `${character.name} has no clip for sitting, so it stands in its seat. Name one with the option "clip", ` +
      'or load the character with { borrow: await loadMannequin() }.',
  );
}

/**
 * Seats a character on an object, a body, a prop or another character, in place of any seat that it had. Its capsule
 * is off meanwhile, and its `control` steers a parent that is a character.
 *
 * @example
 * const ride = attach(sim, hero, fox);
 * hero.control.move.set(0, 0, 1); // the fox runs
 * ride.remove();
 */
export function attach(
  sim: AnySimulation,
  entity: Capsule,
  parent: AttachParent,
  options: AttachOptions = {},
): Attachment {
  const rider = checkCapsule('attach', sim, entity);
  const host = sim.use(attachments) as SeatHost;
  checkOptionNames('attach()', options, ['joint', 'position', 'seat', 'rotation', 'clip', 'steer']);
  const carrier = findCarrier(host.app, parent, options.joint);
  const plan = planSeat(rider, carrier, options);
  if (plan.kind === 'saddle' && carrier.entity!.character) carrier.joint ||= true;
  checkChain(rider, carrier);
  standUp(rider);
  const attachment = new Attachment(host, rider, carrier, plan).start();
  warnOfNoClip(attachment);
  return attachment;
}
