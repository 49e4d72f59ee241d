import { MathUtils, Vector3, type Object3D } from 'three';
import { sortByDependency, type Spring } from '../../springs/index.js';
import type { ConstraintDefinition } from '../constraint.js';
import { choiceOf, numberOf, type Json, type VrmFile } from './vrm-file.js';

const AXES = ['X', 'Y', 'Z'];
const AIM_AXES = ['PositiveX', 'PositiveY', 'PositiveZ', 'NegativeX', 'NegativeY', 'NegativeZ'];

function readConstraint(file: VrmFile, node: Object3D, constraint: Json | undefined): ConstraintDefinition {
  const kind = (['roll', 'aim', 'rotation'] as const).find((name) => constraint?.[name]);
  if (!kind) throw new TypeError('it is no roll, aim or rotation.');
  const { source, rollAxis, aimAxis, weight } = constraint![kind]!;
  const axis = kind === 'aim' ? choiceOf(aimAxis, 'aimAxis', AIM_AXES) : choiceOf(rollAxis, 'rollAxis', AXES);
  return {
    kind,
    node,
    source: file.node(source),
    axis: new Vector3().setComponent(AXES.indexOf(axis.at(-1)!), axis.startsWith('Negative') ? -1 : 1),
    weight: MathUtils.clamp(numberOf(weight, 'weight', 1), 0, 1),
    followsSprings: false,
  };
}

/** The nodes whose rotations it reads. */
function inputsOf({ kind, node, source }: ConstraintDefinition): Object3D[] {
  if (kind !== 'aim') return [source];
  const above: Object3D[] = [];
  for (const end of [node, source]) end.traverseAncestors((ancestor) => above.push(ancestor));
  return above;
}

/** The file's node constraints, each after those that it reads. */
export function readConstraints(file: VrmFile, springs: readonly Spring[]): ConstraintDefinition[] {
  const byNode = new Map<Object3D, ConstraintDefinition>();
  const nameOf = (node: Object3D): string => `the constraint on "${node.name}"`;
  file.source.nodes.forEach((node, index) => {
    const extension = file.nodeList[index].extensions?.VRMC_node_constraint;
    if (node && extension)
      file.attempt(nameOf(node), () => byNode.set(node, readConstraint(file, node, extension.constraint)));
  });
  const circular = new Set<ConstraintDefinition>();
  const sorted = sortByDependency(
    byNode.values(),
    (constraint) => inputsOf(constraint).flatMap((input) => byNode.get(input) ?? []),
    (constraint) => circular.add(constraint),
  ).filter((constraint) => !circular.has(constraint));
  for (const { node } of circular) file.leaveOut(nameOf(node), 'it depends on its own result');

  const swung = new Set(springs.map(({ node }) => node));
  for (const constraint of sorted) {
    if (swung.has(constraint.node) || !inputsOf(constraint).some((input) => swung.has(input))) continue;
    constraint.followsSprings = true;
    swung.add(constraint.node);
  }
  return sorted;
}
