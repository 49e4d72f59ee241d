import type { Vector3 } from 'three';
import { Matrix4, type SkinnedMesh } from 'three';
import type { BoundMesh, CharacterAsset, Rig } from '../../core/index.js';

/** Two skeletons are of one kind if their bones point, on average, within this many radians in their own frames. */
const MOST_AXIS_ERROR = 0.35;
/** The two skeletons must have at least this share of the smaller one's bones in common. */
const LEAST_MATCHED = 0.5;

/** Exporters put the armature's name, or a number, in front of every joint's. */
const plainName = (name: string): string =>
  name
    .replace(/^mixamorig\d*/i, '')
    .replace(/[^a-z0-9]/gi, '')
    .toLowerCase();

/** For each of the outfit's joints, the wearer's of that name, or -1. */
function matchJoints(wearer: Rig, outfit: Rig): number[] {
  const plain = wearer.jointNames.map(plainName);
  return outfit.jointNames.map((name, joint) => {
    if (!('isBone' in outfit.nodes[joint])) return -1;
    const exact = wearer.jointNames.indexOf(name);
    return exact >= 0 ? exact : plain.indexOf(plainName(name));
  });
}

/** Where `joint` rests, in the axes of `parent` and in metres. */
function boneOf(rig: Rig, parent: number, joint: number): Vector3 {
  const axes = new Matrix4().extractRotation(rig.restMatrices[parent]).invert();
  return rig.restPosition(joint).sub(rig.restPosition(parent)).applyMatrix4(axes);
}

/** How many times larger the wearer's skeleton is, and by how many radians its bones point otherwise. */
function compareSkeletons(
  wearer: Rig,
  outfit: Rig,
  matches: readonly number[],
): { scale: number; error: number } {
  let [own, theirs, error] = [0, 0, 0];
  matches.forEach((match, joint) => {
    const parent = outfit.parents[joint];
    // A root's distance from the hips is a matter of the pose.
    if (match < 0 || !(matches[parent] >= 0) || !(matches[outfit.parents[parent]] >= 0)) return;
    const [bone, worn] = [boneOf(wearer, matches[parent], match), boneOf(outfit, parent, joint)];
    own += bone.length();
    theirs += worn.length();
    if (bone.lengthSq() > 0 && worn.lengthSq() > 0) error += worn.length() * bone.angleTo(worn);
  });
  return own > 0 && theirs > 0 ? { scale: own / theirs, error: error / theirs } : { scale: 1, error: 0 };
}

const countBones = ({ nodes }: Rig): number => nodes.filter((node) => 'isBone' in node).length;

function findMeshes({ name, rig }: CharacterAsset, names: readonly string[] | undefined): SkinnedMesh[] {
  const tops = names?.map((wanted) => rig.nodes[0].getObjectByName(wanted)!) ?? [rig.nodes[0]];
  const meshes = tops.flatMap((top) => {
    const found = top.getObjectsByProperty('isSkinnedMesh', true) as SkinnedMesh[];
    if (found.length > 0) return found;
    const what = names ? `${name}'s "${top.name}"` : name;
    throw new Error(
      `${what} has no skinned mesh to wear. Add a rigid one to a bone of the character instead.`,
    );
  });
  return [...new Set(meshes)];
}

function bind(wearer: CharacterAsset, asset: CharacterAsset, meshes: readonly SkinnedMesh[]): BoundMesh[] {
  const [rig, outfit] = [wearer.rig, asset.rig];
  const matches = matchJoints(rig, outfit);
  const { scale, error } = compareSkeletons(rig, outfit, matches);
  const refuse = (cause: string): never => {
    throw new Error(
      `${wearer.name} cannot wear ${asset.name}: ${cause}. Skin the outfit to this character's skeleton.`,
    );
  };
  const rideOf = (joint: number): number | undefined =>
    outfit.chainTo(joint).findLast((above) => matches[above] >= 0);
  const anyRide = matches.findIndex((match) => match >= 0);
  const matched = matches.filter((match) => match >= 0).length;
  if (anyRide < 0 || matched < LEAST_MATCHED * Math.min(countBones(rig), countBones(outfit))) {
    const lacking = meshes[0].skeleton.bones.filter((bone) => matches[outfit.jointOf(bone)] < 0).slice(0, 3);
    refuse(
      `it lacks most of that one's joints, such as ${lacking.map(({ name }) => `"${name}"`).join(', ')}`,
    );
  }
  if (error > MOST_AXIS_ERROR) refuse('their joints have the same names, but other axes');

  return meshes.map((mesh) => {
    const { bones, boneInverses } = mesh.skeleton;
    // A joint that the wearer lacks, as in a cape, rides stiffly on the nearest one above it.
    const rides = bones.map((bone) => rideOf(outfit.jointOf(bone)) ?? anyRide);
    const toWearer = rides.map((ride, bone) => {
      const size =
        (scale * outfit.restMatrices[ride].getMaxScaleOnAxis()) /
        rig.restMatrices[matches[ride]].getMaxScaleOnAxis();
      const toRide = outfit.restMatrices[ride]
        .clone()
        .invert()
        .multiply(outfit.restMatrices[outfit.jointOf(bones[bone])]);
      return new Matrix4().makeScale(size, size, size).multiply(toRide).multiply(boneInverses[bone]);
    });
    return { mesh, joints: rides.map((ride) => matches[ride]), boneInverses: toWearer };
  });
}

const known = /* @__PURE__ */ new WeakMap<Rig, WeakMap<Rig, Map<string, readonly BoundMesh[]>>>();

/** The same list each time for the same meshes, so that instanced characters that wear them are drawn together. */
export function bindOutfit(
  wearer: CharacterAsset,
  asset: CharacterAsset,
  names: readonly string[] | undefined,
): readonly BoundMesh[] {
  const meshes = findMeshes(asset, names);
  if (meshes.length === 0)
    throw new Error(`The option "meshes" names nothing of ${asset.name}. Leave it out to wear all.`);
  const byOutfit = known.get(wearer.rig) ?? new WeakMap<Rig, Map<string, readonly BoundMesh[]>>();
  const byMeshes = byOutfit.get(asset.rig) ?? new Map<string, readonly BoundMesh[]>();
  const key = meshes
    .map(({ id }) => id)
    .sort()
    .join();
  const bound = byMeshes.get(key) ?? bind(wearer, asset, meshes);
  known.set(wearer.rig, byOutfit.set(asset.rig, byMeshes.set(key, bound)));
  return bound;
}
