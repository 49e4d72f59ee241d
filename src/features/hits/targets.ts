import type { Collider } from '@dimforge/rapier3d-compat';
import { Quaternion, Vector3, type Sphere } from 'three';
import type { Character, Controller, Entity } from '../../core/index.js';
import type { Limb } from '../ragdoll/index.js';
import type { History } from './rewind.js';

/** Something that a shape may meet in this tick. */
export interface Target {
  collider: Collider;
  entity: Entity | undefined;
  limb: Limb | undefined;
  /** The same for all that counts as one hit. Null for a wall. */
  key: string | null;
  /** How far it went in the tick. */
  travel: Vector3;
  /** From where it is to where Rapier has its collider, which for a rider may be a tick behind. */
  lag: Vector3;
  /** If it is met where it was a while ago: where its middle was then, and how it has turned since. */
  past?: { middle: Vector3; turn: Quaternion };
  /** It is known to be at least this far from the shape, in metres. */
  clearance: number;
}

/** The entities of a simulation that can be struck, and their ids. */
export interface Strikable {
  readonly characters: readonly (Entity & { controller: Controller })[];
  readonly props: readonly Entity[];
  readonly history: History;
  idOf(entity: Entity): number | undefined;
}

/** In metres. Rapier's tree has a body where it was before the step, and a fast one is looked for this much farther off. */
const TREE_SLACK = 1;

const before = /* @__PURE__ */ new Vector3();
const now = /* @__PURE__ */ new Vector3();
const middle = /* @__PURE__ */ new Vector3();
const unused = /* @__PURE__ */ new Quaternion();

const carries = (mount: Entity, rider: Entity): boolean => rider.attachment?.parent === mount;

type Rewind = { history: History; seconds: number };

/** Has a target be met where it was. Its collider stays where it is, and the shape is carried there. */
function moveBack(target: Target, { history, seconds }: Rewind, dt: number): void {
  const { collider } = target;
  const past = { middle: new Vector3(), turn: new Quaternion() };
  if (!history.read(collider, seconds, past.middle, past.turn)) return;
  history.read(collider, seconds + dt, before, unused);
  past.turn.invert().premultiply(unused.copy(collider.rotation(unused)));
  target.travel = past.middle.clone().sub(before);
  target.lag.subVectors(collider.translation(), past.middle);
  target.past = past;
}

function addCharacter(
  entity: Strikable['characters'][number],
  id: number,
  bounds: Sphere,
  everyLimb: boolean,
  targets: Target[],
  rewind: Rewind | undefined,
): void {
  const { controller, ragdoll } = entity;
  const { height, settings, up, collider } = controller;
  controller.interpolate(0, before, unused);
  controller.interpolate(1, now, unused);
  const isRewound = rewind?.history.read(collider, rewind.seconds, middle, unused);
  const size = 1.5 * height + Math.max(settings.front, settings.back, entity.character?.extent.back ?? 0);
  if ((isRewound ? middle : now).distanceTo(bounds.center) > bounds.radius + size + now.distanceTo(before))
    return;
  const travel = now.clone().sub(before);
  const limbs = ragdoll?.limbs.filter((limb) => limb.collider?.isValid()) ?? [];
  for (const limb of limbs) {
    const key = everyLimb ? `${id} ${limb.name}` : `${id}`;
    targets.push({ collider: limb.collider!, entity, limb, key, travel, lag: new Vector3(), clearance: 0 });
  }
  // A capsule that its user has disabled is out of play, but one that is carried is not.
  if (limbs.length > 0 || (!controller.enabled && controller.mover === 'default')) return;
  const lag = new Vector3()
    .copy(collider.translation())
    .sub(now)
    .addScaledVector(up, -height / 2);
  targets.push({ collider, entity, limb: undefined, key: `${id}`, travel, lag, clearance: 0 });
}

function findScenery(
  { controller }: Character,
  { center, radius }: Sphere,
  strikable: Strikable,
): Collider[] {
  const { physics, settings } = controller;
  const found: Collider[] = [];
  const note = (collider: Collider): boolean => found.push(collider) > 0;
  physics.collidersWithAabbIntersectingAabb(center, now.setScalar(radius + TREE_SLACK), note);
  const groups = settings.collisionGroups;
  const isSolid = (collider: Collider): boolean => {
    const others = collider.collisionGroups();
    return (
      collider.isEnabled() &&
      !collider.isSensor() &&
      ((groups >>> 16) & others) !== 0 &&
      ((others >>> 16) & groups) !== 0
    );
  };
  const isOfCharacter = (collider: Collider): boolean =>
    strikable.characters.some(
      (entity) => entity.controller.collider === collider || entity.ragdoll?.limbOf(collider),
    );
  return found
    .filter(
      (collider) => isSolid(collider) && !controller.ignores(collider.parent()) && !isOfCharacter(collider),
    )
    .filter((collider) => settings.filter?.(collider) ?? true)
    .sort((a, b) => a.handle - b.handle);
}

/** All that is near `bounds`, but for the attacker, what it rides or carries, and its riders. */
export function findTargets(
  attacker: Character,
  bounds: Sphere,
  everyLimb: boolean,
  strikable: Strikable,
  dt: number,
): Target[] {
  const targets: Target[] = [];
  for (const collider of findScenery(attacker, bounds, strikable)) {
    const body = collider.parent();
    const travel = new Vector3();
    if (body) travel.copy(body.velocityAtPoint(body.isDynamic() ? body.worldCom() : bounds.center, travel));
    const entity = strikable.props.find(({ follow }) => follow!.body === body);
    const key = body?.isDynamic() ? `body ${body.handle}` : null;
    targets.push({
      collider,
      entity,
      limb: undefined,
      key,
      travel: travel.multiplyScalar(dt),
      lag: new Vector3(),
      clearance: 0,
    });
  }
  const figures: Target[] = [];
  const seconds = attacker.hitRewind?.seconds ?? 0;
  const rewind = seconds > 0 ? { history: strikable.history, seconds } : undefined;
  for (const entity of strikable.characters) {
    if (entity === attacker || carries(entity, attacker) || carries(attacker, entity)) continue;
    addCharacter(entity, strikable.idOf(entity)!, bounds, everyLimb, figures, rewind);
  }
  if (rewind) for (const figure of figures) moveBack(figure, rewind, dt);
  // The order of a query does not outlast a restore.
  return [...targets, ...figures.sort((a, b) => strikable.idOf(a.entity!)! - strikable.idOf(b.entity!)!)];
}
