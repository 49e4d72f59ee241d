import { Line3, Vector3, type Vector3Like } from 'three';
import {
  checkCharacter,
  checkNumber,
  checkOptionNames,
  checkVector,
  describeValue,
  type AnySimulation,
  type Character,
  type Rig,
  type Subject,
} from '../../core/index.js';
import {
  CORRECTION_OPTIONS,
  createCorrection,
  startCorrection,
  type Correction,
  type CorrectionOptions,
  type Corrector,
} from '../ik/index.js';
import { findSprings } from './find-springs.js';
import { fitBody, type RestCapsule } from './fit-body.js';
import { SwingSettings } from './settings.js';
import { Springs } from './springs.js';

/** A sphere or a capsule that moves with a joint. */
export interface SwingCollider {
  /** The joint that it moves with, and is centred on. */
  joint: string;
  /** In metres. */
  radius: number;
  /** Makes it a capsule, which ends where this joint rests. Default: it is a sphere. */
  to?: string;
  /** Shifts it, in metres along the character's axes at rest: +X is its left, and +Z ahead. Default none. */
  offset?: Vector3Like;
}

/** The options of `swing`. */
export interface SwingOptions extends CorrectionOptions, Partial<SwingSettings> {
  /** Half the thickness of the chains, in metres. Default: 1% of the character's height. */
  radius?: number;
  /** What the chains keep out of. An empty list is nothing. Default: capsules that are fitted to the body's skin. */
  colliders?: readonly SwingCollider[];
  /** A joint whose own movement does not swing them. The hips keep a skirt from trailing in a run. Default none. */
  center?: string;
}

/** Chains that swing. It fades, and is removed, as a correction is. */
export interface Swing extends Correction {
  /** Change them at any time. */
  readonly settings: SwingSettings;
}

/** After a ragdoll's step and an avatar's, so that chains hang from the body as it is drawn. */
const ORDER = 120;
const SETTINGS = ['stiffness', 'drag', 'gravity'] as const;

function givenCapsules(rig: Rig, colliders: readonly SwingCollider[]): RestCapsule[] {
  const given: unknown = colliders;
  if (!Array.isArray(given))
    throw new TypeError(`colliders is ${describeValue(colliders)}. Give a list of { joint, radius }.`);
  return colliders.map((collider) => {
    checkOptionNames('A collider', collider, ['joint', 'radius', 'to', 'offset']);
    const { joint, to = joint, radius, offset = new Vector3() } = collider;
    checkVector("A collider's offset", offset);
    const core = new Line3(...[joint, to].map((name) => rig.restPosition(rig.joint(name)).add(offset)));
    return { joint: rig.joint(joint), core, radius: checkNumber("A collider's radius", radius, 0) };
  });
}

function createCorrector(
  entity: Character,
  names: readonly string[],
  { colliders, center, radius }: SwingOptions,
  settings: SwingSettings,
): Corrector {
  const { rig } = entity.character;
  const roots = names.map((name) => rig.joint(name));
  const swings = (joint: number): boolean => roots.some((root) => rig.isWithin(joint, root));
  if (swings(Math.max(rig.hips, 0)))
    throw new Error(
      `swing() would swing all of ${rig.name}. Name the first joint of a tail or a lock of hair.`,
    );
  if (center !== undefined && swings(rig.joint(center)))
    throw new Error(`The center "${center}" is a joint that swings. Name one of the body, such as the hips.`);
  const found = findSprings(
    rig,
    [...rig.parents.keys()].filter(swings),
    colliders === undefined ? fitBody(rig, swings) : givenCapsules(rig, colliders),
    checkNumber('radius', radius ?? 0.01 * rig.height, 0),
    { settings, center: center === undefined ? undefined : rig.nodes[rig.joint(center)] },
  );
  const idle = roots.findIndex((root) => !found.some(({ node }) => rig.isWithin(rig.jointOf(node), root)));
  if (idle >= 0)
    throw new Error(
      `${rig.name}'s joint "${names[idle]}" has no skin and no child to swing. Name the joint above it.`,
    );
  const springs = new Springs(entity, found);
  return {
    kind: `swing ${names.toSorted().join()}`,
    order: ORDER,
    apply: (pose, weight, seconds) => springs.apply(pose, weight, seconds),
  };
}

/**
 * Lets a tail, hair or a cape swing, and keeps it out of the body. Each name is the first joint of a chain, and all
 * that hangs from it swings too, about whatever pose the clips give it. A second call for the same joints replaces the first.
 *
 * @example
 * const tail = swing(sim, fox, 'Tail1');
 * tail.settings.stiffness = 0.5;
 */
export function swing(
  sim: AnySimulation,
  subject: Subject,
  joints: string | readonly string[],
  options: SwingOptions = {},
): Swing {
  const entity = checkCharacter('swing', sim, subject);
  checkOptionNames('swing()', options, [...SETTINGS, 'radius', 'colliders', 'center', ...CORRECTION_OPTIONS]);
  const names = [joints].flat();
  if (names.length === 0) throw new TypeError('swing() got no joints. Name the first joint of each chain.');
  const settings = new SwingSettings();
  for (const name of SETTINGS) if (options[name] !== undefined) settings[name] = options[name];
  const create = (): Corrector => createCorrector(entity, names, options, settings);
  return startCorrection(Object.assign(createCorrection(sim, entity, create, options), { settings }));
}
