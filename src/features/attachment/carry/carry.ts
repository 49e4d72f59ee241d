import type { RigidBody } from '@dimforge/rapier3d-compat';
import { Vector3, type Object3D } from 'three';
import {
  checkCharacter,
  checkNumber,
  checkOptionNames,
  describeValue,
  type AnySimulation,
  type App,
  type Character,
  type Entity,
  type Follower,
  type Subject,
} from '../../../core/index.js';
import { Spot, Terrain } from '../../ik/index.js';
import { isLoose } from '../../ragdoll/index.js';
import { checkClipOption } from '../clips.js';
import { areHandsBusy, Carrying, type CarryHost } from './carrying.js';
import { carrying } from './plugin.js';

/** The options of `carry`. */
export interface CarryOptions {
  /** How far the prop's nearest point may be from the middle of the capsule, in metres. Default: the capsule's height. */
  reach?: number;
  /** The clip that the upper body loops meanwhile, or false for none. Default: one whose name says that it carries. */
  clip?: string | false;
  /** The clip of `throw`, or false for none. Default: one whose name says that it throws. */
  throwClip?: string | false;
}

function findProp({ world }: App, given: Follower | RigidBody | Object3D): Entity & Follower {
  const prop = world.entities.find(
    (entity) => entity.follow && [entity, entity.follow.body, entity.object3d].includes(given),
  );
  if (!prop?.follow!.body.isValid())
    throw new TypeError(
      `carry() got ${describeValue(given)}, which is no prop of this simulation. Give the result of sim.follow(object3d, body).`,
    );
  const { body } = prop.follow!;
  if (!body.isDynamic() || body.numColliders() === 0)
    throw new TypeError(
      'carry() got a prop that physics does not move. Give it a dynamic body with a collider.',
    );
  return prop as Entity & Follower;
}

function canTake({ world }: App, entity: Character, { prop, grip }: Carrying, reach: number): boolean {
  const { controller } = entity;
  const { body } = prop!.follow;
  const isTaken = world.entities.some((other) => other.carrying?.prop === prop);
  const isUnderfoot = controller.ground.collider?.isValid() && controller.ground.collider.parent() === body;
  if (entity.carrying || isTaken || isUnderfoot || entity.attachment?.parent === prop || areHandsBusy(entity))
    return false;
  const middle = controller.position.clone().addScaledVector(controller.up, controller.height / 2);
  const toProp = new Vector3().copy(body.worldCom()).sub(middle);
  const distance = toProp.length();
  if (distance - Math.max(grip.half.x, grip.half.y, grip.half.z) > reach) return false;
  const wall = new Spot();
  const isHidden = new Terrain(controller.physics, controller).cast(
    middle,
    toProp.normalize(),
    distance,
    wall,
  );
  return !isHidden || isLoose(wall.collider!.parent());
}

/**
 * Has a humanoid pick up a prop of `sim.follow` and hold it in both hands. Returns undefined, and does nothing, if
 * the prop is out of reach, behind a wall, underfoot or held already, or if the character's hands are not free.
 *
 * @example
 * const crate = sim.follow(door, physics.createRigidBody(RAPIER.RigidBodyDesc.dynamic()));
 * carry(sim, hero, crate)?.throw();
 */
export function carry(
  sim: AnySimulation,
  entity: Subject,
  prop: Follower | RigidBody | Object3D,
  options: CarryOptions = {},
): Carrying | undefined {
  const carrier = checkCharacter('carry', sim, entity);
  const { character, controller } = carrier;
  checkOptionNames('carry()', options, ['reach', 'clip', 'throwClip']);
  if (!character.humanoid)
    throw new Error(`${character.name} is no humanoid, so it has no hands to carry with. Give a humanoid.`);
  const reach = checkNumber('The option "reach"', options.reach ?? controller.settings.height, 0);
  const host = sim.use(carrying) as CarryHost;
  const held = new Carrying(host, carrier, findProp(host.app, prop));
  held.clips = {
    hold: checkClipOption(character, options.clip),
    throw: checkClipOption(character, options.throwClip),
  };
  held.grip.measure(held.prop!.follow.body, controller.rotation);
  if (!canTake(host.app, carrier, held, reach)) return undefined;
  held.progress.feet.copy(controller.position);
  host.app.world.addComponent(carrier, 'carrying', held);
  host.pickedUp(carrier, { prop: held.prop });
  return held;
}
