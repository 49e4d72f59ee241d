import type { Object3D } from 'three';
import { checkNumber, describe } from '../../common/checks.js';
import { checkOptionNames, unknownName } from '../../common/unknown-name.js';
import { Block } from '../kernel/block.js';
import { ROTATION, SCALE, TRANSLATION, weightIndex } from '../pose/pose-layout.js';
import type { Rig } from './rig.js';

/** Picks joints. Later members win over earlier ones. */
export interface MaskDefinition {
  /** Joints that are in, with all that hangs from them. Default: everything, unless only `joints` is given. */
  include?: string | readonly string[];
  /** Joints that are out, with all that hangs from them. */
  exclude?: string | readonly string[];
  /** Softens the edges of `include` and `exclude` over this many joints. Default 0. */
  feather?: number;
  /** Single joints that are in, or a weight from 0 to 1 for each. */
  joints?: readonly string[] | Readonly<Record<string, number>>;
}

/** A definition, a mask's name, or a joint's name, which stands for that joint and all that hangs from it. */
export type MaskLike = string | MaskDefinition;

/** How far each channel of a rig takes part, from 0 to 1. */
export class Mask {
  /** The weight of the rig's root, and so of root motion. */
  readonly root: number;
  /** The smallest weight of all: how far a pose under this mask can hide another. */
  readonly least: number;
  readonly address: number;
  private readonly block: Block;
  private readonly products = new WeakMap<Mask, Mask>();

  constructor(
    private readonly rig: Rig,
    readonly weights: Float32Array,
  ) {
    this.block = Block.ofFloats(weights);
    this.address = this.block.address;
    this.root = weights[weightIndex(rig.anatomy.root, TRANSLATION)];
    const turned = [...rig.animated].map((joint) => weights[weightIndex(joint, ROTATION)]);
    this.least = Math.min(this.root, ...turned);
  }

  times(other: Mask | undefined): Mask {
    if (!other) return this;
    let product = this.products.get(other);
    if (!product) {
      const weights = this.weights.map((weight, channel) => weight * other.weights[channel]);
      this.products.set(other, (product = new Mask(this.rig, weights)));
    }
    return product;
  }
}

export function setJointWeight(weights: Float32Array, joint: number, weight: number): void {
  for (const channel of [TRANSLATION, ROTATION, SCALE] as const)
    weights[weightIndex(joint, channel)] = weight;
}

/** A property goes with the joint that its node is, or hangs from. */
function fromJointWeights(rig: Rig, jointWeights: number[]): Mask {
  const weights = new Float32Array(rig.layout.weightFloats);
  jointWeights.forEach((weight, joint) => setJointWeight(weights, joint, weight));
  for (const { node, offset, rest } of rig.properties) {
    let owner: Object3D | null = node;
    while (owner && rig.jointOf(owner) < 0) owner = owner.parent;
    const start = rig.layout.firstPropertyWeight + offset;
    weights.fill(jointWeights[owner ? rig.jointOf(owner) : 0], start, start + rest.length);
  }
  return new Mask(rig, weights);
}

/** 1 for the joints within any of `tops`, rising over the first `feather` of them, and 0 elsewhere. */
function subtreeWeights(rig: Rig, tops: number[], feather: number): number[] {
  const weights: number[] = [];
  rig.parents.forEach((parent, joint) => {
    const above = parent < 0 ? 0 : weights[parent];
    weights.push(above > 0 || tops.includes(joint) ? Math.min(1, above + 1 / (feather + 1)) : 0);
  });
  return weights;
}

function defineMask(rig: Rig, definition: MaskDefinition): Mask {
  checkOptionNames('A mask', definition, ['include', 'exclude', 'feather', 'joints']);
  const { include, exclude, joints } = definition;
  const feather = checkNumber("A mask's feather", definition.feather ?? 0, 0);
  const subtrees = (names: MaskDefinition['include']): number[] => {
    const tops = [names ?? []].flat().map((name) => rig.joint(name));
    return subtreeWeights(rig, tops, feather);
  };
  const startsFull = include === undefined && (exclude !== undefined || joints === undefined);
  const excluded = subtrees(exclude);
  const weights = subtrees(include).map((weight, joint) => (startsFull ? 1 : weight) * (1 - excluded[joint]));
  const singles = Array.isArray(joints)
    ? joints.map((name: string) => [name, 1] as const)
    : Object.entries(joints ?? {});
  for (const [name, weight] of singles) {
    weights[rig.joint(name)] = checkNumber(`The mask weight of ${name}`, weight, 0, 1);
  }
  return fromJointWeights(rig, weights);
}

const BODY_HALVES = ['upperBody', 'lowerBody'];

function makeMask(rig: Rig, mask: MaskLike, named: readonly string[]): Mask {
  if (typeof mask === 'object' && mask !== null) return defineMask(rig, mask);
  if (typeof mask !== 'string')
    throw new TypeError(`The mask is ${describe(mask)}. Give a name or a definition.`);
  if (rig.findJoint(mask) >= 0) return defineMask(rig, { include: mask });
  const halves = rig.anatomy.spine < 0 ? [] : BODY_HALVES;
  if (!halves.includes(mask)) {
    throw new Error(unknownName(rig.name, 'mask or joint', mask, [...named, ...halves, ...rig.jointNames]));
  }
  const upper = subtreeWeights(rig, [rig.anatomy.spine], 0);
  return fromJointWeights(rig, mask === 'upperBody' ? upper : upper.map((weight) => 1 - weight));
}

const masksOfRig = new WeakMap<Rig, Map<string, Mask>>();

/** Resolves a mask's name or definition, and caches the result for each rig. `named` are the graph's masks. */
export function resolveMask(
  rig: Rig,
  mask: MaskLike,
  named: Readonly<Record<string, MaskDefinition>> = {},
): Mask {
  const meant = typeof mask === 'string' && Object.hasOwn(named, mask) ? named[mask] : mask;
  const made = masksOfRig.get(rig) ?? new Map<string, Mask>();
  masksOfRig.set(rig, made);
  const key = JSON.stringify(meant);
  const resolved = made.get(key) ?? makeMask(rig, meant, Object.keys(named));
  made.set(key, resolved);
  return resolved;
}
