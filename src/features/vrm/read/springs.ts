import { MathUtils, Vector3, type Object3D } from 'three';
import { restMatrixOf, type Spring, type SpringCollider } from '../../springs/index.js';
import { itemOf, listOf, numberOf, vectorOf, type Json, type VrmFile } from './vrm-file.js';

/** In the file's units: how far VRM 0.x carries on a chain past its last node. */
const LAST_BONE = 0.07;
/** The same. A shorter bone has no direction to swing in. */
const SHORTEST = 1e-6;

type Sized = SpringCollider & { radius: number };
type Groups = readonly ((Sized | undefined)[] | undefined)[];
type Settings = Omit<Spring, 'node' | 'tail'>;

/** `joint` holds the settings, and `chain` the colliders and the centre. */
function readSettings(file: VrmFile, joint: Json, chain: Json, groups: Groups): Settings {
  const { scale } = file.source;
  const hitRadius = numberOf(joint.hitRadius, 'hitRadius', 0);
  const colliders = listOf(chain.colliderGroups, 'colliderGroups').flatMap(
    (index) => file.attempt('a collider group', () => itemOf(groups, index, 'collider group')) ?? [],
  );
  const contacts = colliders.flatMap((collider) => {
    if (!collider) return [];
    const reach = collider.radius + (collider.inside ? -hitRadius : hitRadius);
    return { collider, reach: Math.max(reach, 0) * scale };
  });
  const hasCenter = Number(chain.center ?? -1) !== -1;
  return {
    settings: {
      // That is how VRM 0.x spells it.
      stiffness: numberOf(joint.stiffness ?? joint.stiffiness, 'stiffness', 1),
      drag: MathUtils.clamp(numberOf(joint.dragForce, 'dragForce', 0.4), 0, 1),
      gravity: numberOf(joint.gravityPower, 'gravityPower', 0),
    },
    scale,
    gravityDirection: vectorOf(joint.gravityDir, 'gravityDir', [0, -1, 0]),
    center: hasCenter ? file.attempt("a spring's center", () => file.node(chain.center)) : undefined,
    contacts,
  };
}

function readCollider(file: VrmFile, { node, shape, extensions }: Json): Sized {
  const { sphere, capsule, plane } = extensions?.VRMC_springBone_extended_collider?.shape ?? shape ?? {};
  const given = sphere ?? capsule ?? plane;
  if (!given) throw new TypeError('it is no sphere, capsule or plane.');
  return {
    node: file.node(node),
    offset: vectorOf(given.offset, 'offset'),
    tail: given === capsule ? vectorOf(given.tail, 'tail') : undefined,
    normal: given === plane ? vectorOf(given.normal, 'normal', [0, 0, 1]) : undefined,
    inside: given !== plane && Boolean(given.inside),
    radius: numberOf(given.radius, 'radius', 0),
  };
}

function readCurrent(file: VrmFile, extension: Json): (Spring[] | undefined)[] {
  const { rig } = file.source;
  const colliders = file.each('collider', extension.colliders, (collider) => readCollider(file, collider));
  const groups = file.each('collider group', extension.colliderGroups, (group) =>
    listOf(group.colliders, 'colliders').map((index) =>
      Number(index) in colliders ? colliders[Number(index)] : itemOf(colliders, index, 'collider'),
    ),
  );
  return file.each('spring', extension.springs, (chain) => {
    const joints = listOf(chain.joints, 'joints');
    return joints.slice(0, -1).map((joint, at) => {
      const [node, child] = [file.node(joint.node), file.node(joints[at + 1].node)];
      if (child === node || !node.getObjectById(child.id))
        throw new Error(`its joint "${child.name}" does not hang from "${node.name}".`);
      const tail = new Vector3().setFromMatrixPosition(restMatrixOf(rig, child));
      tail.applyMatrix4(restMatrixOf(rig, node).invert());
      return { ...readSettings(file, joint, chain, groups), node, tail, measuresLate: true };
    });
  });
}

/** VRM 0.x names only the top of a chain. Every node beneath it swings toward its first child. */
function readOld(file: VrmFile, { colliderGroups, boneGroups }: Json): (Spring[] | undefined)[] {
  const groups = file.each('collider group', colliderGroups, ({ node, colliders }) =>
    listOf(colliders, 'colliders').map(({ offset, radius }): Sized => ({
      node: file.node(node),
      // It has them in Unity's axes.
      offset: vectorOf(offset, 'offset').multiply({ x: 1, y: 1, z: -1 }),
      radius: numberOf(radius, 'radius', 0),
    })),
  );
  const tailOf = (node: Object3D, child: Object3D | undefined): Vector3 =>
    child ? child.position.clone() : node.position.clone().setLength(LAST_BONE);
  return file.each('spring', boneGroups, (chain) => {
    const settings = readSettings(file, chain, chain, groups);
    const springsFrom = (index: Json): Spring[] => {
      const node = file.node(index);
      const children = listOf(file.nodeList[Number(index)].children, 'children');
      const tail = tailOf(node, file.source.nodes[Number(children[0])]);
      return [
        { ...settings, node, tail, measuresLate: children.length > 0 },
        ...children.flatMap(springsFrom),
      ];
    };
    // Unity writes -1 for an empty slot.
    const tops = listOf(chain.bones, 'bones').filter((index) => Number(index) !== -1);
    return tops.flatMap((index) => file.attempt('a chain of springs', () => springsFrom(index)) ?? []);
  });
}

/** The file's spring bones. A node that it names twice swings as it first says. */
export function readSprings(file: VrmFile): Spring[] {
  const current = file.source.json.extensions?.VRMC_springBone;
  const chains = current ? readCurrent(file, current) : readOld(file, file.old?.secondaryAnimation ?? {});
  const springs = new Map<Object3D, Spring>();
  for (const spring of chains.flatMap((chain) => chain ?? []))
    if (!springs.has(spring.node) && spring.tail.length() > SHORTEST) springs.set(spring.node, spring);
  return [...springs.values()];
}
