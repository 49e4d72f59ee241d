import { Matrix4, Vector3, type Mesh, type Object3D, type SkinnedMesh } from 'three';
import { isBone } from '../../common/is-bone.js';
import { nodesOf, skinsIn } from '../read/copy-model.js';
import { lineOf } from './humanoid.js';

/** Of each joint's vertices in a mesh, this many are kept, besides the outermost. */
const POINTS_PER_JOINT = 10;

/** A vertex, in the spaces of the joints that move it, so that it can be placed in any pose. */
export interface SkinPoint {
  /** The joint that moves it most. */
  joint: Object3D;
  influences: { node: Object3D; weight: number; local: Vector3 }[];
}

/** A sample of what is drawn, skinned or rigid: the evidence for which joints are the body. */
export interface Skin {
  points: SkinPoint[];
  /** For each two joints that meet in a skinned mesh, an edge that joins them. */
  seams: [SkinPoint, SkinPoint][];
  /** How many vertices each joint moves most. */
  counts: Map<Object3D, number>;
  /** The joints that move a vertex, and all above them. */
  movers: Set<Object3D>;
}

const term = /* @__PURE__ */ new Vector3();

/** Where a point is, by default as of the last update of the joints' matrices. */
export function placeOfPoint(
  { influences }: SkinPoint,
  matrixOf = (node: Object3D): Matrix4 => node.matrixWorld,
): Vector3 {
  const place = new Vector3();
  for (const { node, weight, local } of influences)
    place.addScaledVector(term.copy(local).applyMatrix4(matrixOf(node)), weight);
  return place;
}

/** The bones that have a weight in some skinned mesh. */
export function weightedJoints(root: Object3D): Set<Object3D> {
  const weighted = new Set<Object3D>();
  for (const { geometry, skeleton } of skinsIn(root)) {
    const { skinIndex, skinWeight } = geometry.attributes;
    for (let at = 0; skinIndex && skinWeight && at < 4 * skinIndex.count; at++) {
      if (skinWeight.getComponent(at >> 2, at & 3) > 0)
        weighted.add(skeleton.bones[skinIndex.getComponent(at >> 2, at & 3)]);
    }
  }
  return weighted;
}

/** How one mesh's vertices are moved. `owners` holds an index of `joints` for each. */
interface Binding {
  joints: Object3D[];
  owners: Uint16Array;
  influencesOf(vertex: number, position: Vector3): SkinPoint['influences'];
}

function skinnedBinding({ geometry, skeleton, bindMatrix }: SkinnedMesh): Binding {
  const { skinIndex, skinWeight } = geometry.attributes;
  const owners = new Uint16Array(skinIndex.count).map((_, vertex) => {
    let heaviest = 0;
    for (let slot = 1; slot < 4; slot++)
      if (skinWeight.getComponent(vertex, slot) > skinWeight.getComponent(vertex, heaviest)) heaviest = slot;
    return skinIndex.getComponent(vertex, heaviest);
  });
  const influencesOf: Binding['influencesOf'] = (vertex, position) =>
    [0, 1, 2, 3].flatMap((slot) => {
      const [bone, weight] = [skinIndex.getComponent(vertex, slot), skinWeight.getComponent(vertex, slot)];
      if (!(weight > 0) || !skeleton.bones[bone]) return [];
      const local = position.clone().applyMatrix4(bindMatrix).applyMatrix4(skeleton.boneInverses[bone]);
      return { node: skeleton.bones[bone], weight, local };
    });
  return { joints: skeleton.bones, owners, influencesOf };
}

function rigidBinding(mesh: Mesh, node: Object3D): Binding {
  const toJoint = new Matrix4().copy(node.matrixWorld).invert().multiply(mesh.matrixWorld);
  return {
    joints: [node],
    owners: new Uint16Array(mesh.geometry.attributes.position.count),
    influencesOf: (_, position) => [{ node, weight: 1, local: position.applyMatrix4(toJoint) }],
  };
}

/** The outermost of some vertices along each axis, and an even spread of the rest. */
function pickVertices({ geometry: { attributes } }: Mesh, vertices: number[]): Set<number> {
  const stride = Math.ceil(vertices.length / POINTS_PER_JOINT);
  const picked = new Set(vertices.filter((_, at) => at % stride === 0));
  for (const axis of [0, 1, 2]) {
    let [least, most, low, high] = [Infinity, -Infinity, vertices[0], vertices[0]];
    for (const vertex of vertices) {
      const value = attributes.position.getComponent(vertex, axis);
      if (value < least) [least, low] = [value, vertex];
      if (value > most) [most, high] = [value, vertex];
    }
    picked.add(low).add(high);
  }
  return picked;
}

function pickSeams({ geometry: { index } }: Mesh, { joints, owners }: Binding): number[][] {
  const seams = new Map<number, number[]>();
  const corners = joints.length > 1 ? (index?.count ?? owners.length) : 0;
  for (let corner = 0; corner + 2 < corners; corner += 3) {
    const [from, to] = index ? [index.getX(corner), index.getX(corner + 1)] : [corner, corner + 1];
    if (owners[from] !== owners[to]) seams.set(owners[from] * joints.length + owners[to], [from, to]);
  }
  return [...seams.values()];
}

function addMesh(skin: Skin, mesh: Mesh, binding: Binding): void {
  const { joints, owners } = binding;
  const pointOf = (vertex: number): SkinPoint => ({
    joint: joints[owners[vertex]],
    influences: binding.influencesOf(
      vertex,
      new Vector3().fromBufferAttribute(mesh.geometry.attributes.position, vertex),
    ),
  });
  const isSound = (point: SkinPoint): boolean =>
    !!point.joint && point.influences.length > 0 && Number.isFinite(placeOfPoint(point).lengthSq());
  const owned = joints.map((): number[] => []);
  owners.forEach((owner, vertex) => owned[owner]?.push(vertex));
  owned.forEach((vertices, owner) => {
    if (vertices.length === 0) return;
    skin.counts.set(joints[owner], (skin.counts.get(joints[owner]) ?? 0) + vertices.length);
    skin.points.push(...[...pickVertices(mesh, vertices)].map(pointOf).filter(isSound));
  });
  for (const [from, to] of pickSeams(mesh, binding).map((edge) => edge.map(pointOf)))
    if (isSound(from) && isSound(to)) skin.seams.push([from, to]);
}

/** Samples every mesh under `root`. A rigid one belongs to the nearest bone or `animated` node, or else to `root`. */
export function sampleSkin(root: Object3D, animated: ReadonlySet<Object3D>): Skin {
  const skin: Skin = { points: [], seams: [], counts: new Map(), movers: new Set() };
  const skinned = new Set<Object3D>(skinsIn(root));
  const isJoint = (node: Object3D): boolean => animated.has(node) || isBone(node);
  for (const mesh of nodesOf(root) as Mesh[]) {
    if (!mesh.isMesh || !mesh.geometry.attributes.position) continue;
    const { skinIndex, skinWeight } = mesh.geometry.attributes;
    const binding =
      skinned.has(mesh) && skinIndex && skinWeight
        ? skinnedBinding(mesh as SkinnedMesh)
        : rigidBinding(mesh, lineOf(mesh).findLast(isJoint) ?? root);
    addMesh(skin, mesh, binding);
  }
  const influencers = new Set(skin.points.flatMap(({ influences }) => influences.map(({ node }) => node)));
  skin.movers = new Set([...influencers].flatMap(lineOf));
  return skin;
}

/** Where the points that a joint moves most are. */
export const fleshOf = ({ points }: Skin, joint: Object3D): Vector3[] =>
  points.filter((point) => point.joint === joint).map((point) => placeOfPoint(point));

export const meanOf = (places: readonly Vector3[]): Vector3 =>
  places.reduce((sum, place) => sum.add(place), new Vector3()).divideScalar(places.length || 1);
