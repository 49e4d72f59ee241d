import type { Object3D, Vector3Like } from 'three';
import {
  checkCharacter,
  checkFlag,
  checkNumber,
  checkOptionNames,
  checkVector,
  describeValue,
  saveVector,
  type AnySimulation,
  type Character,
  type Subject,
} from '../../core/index.js';
import { isObject3D } from '../ik/index.js';
import { findJoint, HitShape, type HitPlan } from './hit-shape.js';
import { measureWeapon } from './measure-weapon.js';
import { hits } from './plugin.js';

/** The options of `addHitShape`. Places are in metres along the joint's own axes, whatever the model's scale. */
export interface HitShapeOptions {
  /** The end of the capsule's axis that is nearer the body. Default: the joint, or the object's nearer end. */
  from?: Vector3Like;
  /** Its other end. Default: `from`, which makes a ball, or the object's farther end. */
  to?: Vector3Like;
  /** In metres. Default: a twentieth of the character's height, or half the object's thickness. */
  radius?: number;
  /** It strikes while a window of this name is open. Default `'hit'`. */
  window?: string;
  /** Only the windows of these clips count. Default: those of any clip. */
  clips?: readonly string[];
  /** Reports each limb of a character once in a window, and not only the first that it meets. Default false. */
  everyLimb?: boolean;
  /** A new shape replaces the character's last of this name. Default: its joint's. */
  name?: string;
}

const OPTION_NAMES = ['from', 'to', 'radius', 'window', 'clips', 'everyLimb', 'name'];

function checkName(what: string, name: unknown): string {
  if (typeof name === 'string' && name !== '') return name;
  throw new TypeError(`${what} is ${describeValue(name)}. Give a name.`);
}

function planShape(entity: Character, on: string | Object3D, options: HitShapeOptions): HitPlan {
  const { character } = entity;
  const { window = 'hit', clips, everyLimb = false } = options;
  const measured = isObject3D(on) ? measureWeapon(entity, on) : undefined;
  const joint = measured?.joint ?? checkName('The joint of a hit shape', on);
  // The rig words the error.
  if (findJoint(character, joint) < 0) character.rig.joint(joint);
  const point = (name: 'from' | 'to'): number[] | undefined =>
    options[name] === undefined
      ? measured?.[name]
      : saveVector(checkVector(`The option "${name}"`, options[name]));
  const from = point('from') ?? [0, 0, 0];
  const radius = checkNumber(
    'The option "radius"',
    options.radius ?? measured?.radius ?? character.height / 20,
    0.001,
  );
  checkFlag('The option "everyLimb"', everyLimb);
  if (clips !== undefined && !Array.isArray(options.clips))
    throw new TypeError(`The option "clips" is ${describeValue(clips)}. Give a list of names.`);
  const named = clips?.map((name) => character.clips.get(name));
  checkName('The option "window"', window);
  if (!(named ?? [...character.clips]).some(({ windows }) => windows.some(({ name }) => name === window)))
    throw new Error(
      `None of ${named ? 'those clips' : `${character.name}'s clips`} has a window "${window}", so the shape would never strike. ` +
        `Mark one first: character.clips.edit(clip, { windows: [{ name: '${window}', start, end }] }).`,
    );
  return {
    joint,
    from,
    to: point('to') ?? from,
    radius,
    window,
    clips: named?.map(({ name }) => name) ?? null,
    everyLimb,
  };
}

/**
 * Puts a capsule on a joint, which may be named as a humanoid's bone, or round an object that hangs from one. While a
 * clip's `hit` window is open, it is swept along the joint's arc, and raises `strike` once for each thing that it meets.
 *
 * @example
 * character.clips.edit('Attack2', { windows: [{ name: 'hit', start: 0.3, end: 0.45 }] });
 * addHitShape(sim, hero, 'rightHand', { radius: 0.1 });
 * sim.on('strike', ({ target, limb }) => console.log(target === enemy, limb?.name));
 */
export function addHitShape(
  sim: AnySimulation,
  entity: Subject,
  on: string | Object3D,
  options: HitShapeOptions = {},
): HitShape {
  const attacker = checkCharacter('addHitShape', sim, entity);
  checkOptionNames('addHitShape()', options, OPTION_NAMES);
  const plan = planShape(attacker, on, options);
  const name = checkName('The option "name"', options.name ?? plan.joint);
  const app = sim.use(hits);
  const shape = new HitShape(app, attacker, name, plan);
  shape.fit();
  attacker.hitShapes?.find((other) => other.name === name)?.remove();
  app.world.addComponent(attacker, 'hitShapes', []);
  (attacker.hitShapes as HitShape[]).push(shape);
  return shape;
}
