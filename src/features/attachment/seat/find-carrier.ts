import type { RigidBody } from '@dimforge/rapier3d-compat';
import type { Object3D } from 'three';
import { describeValue, unknownName, type App, type Entity, type Subject } from '../../../core/index.js';
import { isObject3D } from '../../ik/index.js';
import { Carrier, jointAt } from './carrier.js';

/** What `attach` takes as a parent: an object, a Rapier body, or an entity from `spawn`, `follow` or `animate`. */
export type AttachParent = Object3D | RigidBody | Subject | Pick<Entity, 'object3d' | 'follow'>;

const isBody = (value: unknown): value is RigidBody =>
  typeof (value as RigidBody | undefined)?.linvel === 'function';

export const isSimulated = ({ controller, follow, animator }: Entity): boolean =>
  !!(controller ?? follow ?? animator);

/** An object that the simulation moves is only a picture, so the rider goes by what that shows. */
function fromObject({ world }: App, object: Object3D): Carrier {
  const carrier = Object.assign(new Carrier(), { object, objectName: object.name });
  const owners = new Map(world.entities.filter(isSimulated).map((entity) => [entity.object3d, entity]));
  const path = [object];
  while (!owners.has(path.at(-1)) && path.at(-1)!.parent) path.push(path.at(-1)!.parent!);
  const entity = (carrier.entity = owners.get(path.at(-1)));
  const node = entity && path.find((candidate) => jointAt(entity, candidate) >= 0);
  if (node)
    carrier.joint =
      node === entity.object3d ? '' : entity.animator!.clips.rig.jointNames[jointAt(entity, node)];
  if (entity && (object === node || object === entity.object3d))
    Object.assign(carrier, { object: undefined, objectName: null });
  return carrier;
}

function fromBody({ world, sim }: App, body: RigidBody): Carrier {
  if (!body.isValid() || sim.physics.getRigidBody(body.handle) !== body)
    throw new Error('attach() got a body that is not in this simulation. Give one from sim.physics.');
  const entity = world.entities.find(({ follow, controller }) => (follow ?? controller)?.body === body);
  return Object.assign(new Carrier(), entity ? { entity } : { ownBody: body });
}

function fromEntity({ world }: App, entity: Entity): Carrier {
  if (!entity || !isSimulated(entity))
    throw new TypeError(
      `attach() got ${describeValue(entity)} as the parent. Give an Object3D, a Rapier body or an entity.`,
    );
  if (!world.has(entity) || entity.follow?.body.isValid() === false)
    throw new Error('attach() got a parent that is not in this simulation. Spawn a new one.');
  return Object.assign(new Carrier(), { entity, joint: entity.controller || entity.follow ? false : '' });
}

function nodeOf(top: Object3D | undefined, name: string): Object3D {
  if (!top)
    throw new TypeError(
      `The parent has no joint "${name}", since it has no model. Leave the option "joint" out.`,
    );
  const node = top.getObjectByName(name);
  if (node) return node;
  const names: string[] = [];
  top.traverse((child) => child.name && names.push(child.name));
  throw new Error(unknownName('The parent', 'joint', name, names));
}

/** Throws if the parent, or its joint, is not there. */
export function findCarrier(app: App, parent: AttachParent, joint: string | undefined): Carrier {
  let carrier: Carrier;
  if (isObject3D(parent)) carrier = fromObject(app, parent);
  else carrier = isBody(parent) ? fromBody(app, parent) : fromEntity(app, parent as Entity);
  if (joint === undefined) return carrier;
  if (typeof joint !== 'string')
    throw new TypeError(`The option "joint" is ${describeValue(joint)}. Give its name.`);
  const { entity, object } = carrier;
  if (!entity?.character || object) return fromObject(app, nodeOf(object ?? entity?.object3d, joint));
  carrier.joint = joint;
  // The rig words the error.
  if (carrier.jointIndex < 0) entity.character.rig.joint(joint);
  return carrier;
}
