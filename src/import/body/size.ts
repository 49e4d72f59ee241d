import { Box3, Vector3, type Mesh, type Object3D } from 'three';
import { isBone } from '../../common/is-bone.js';
import { nodesOf, skinsIn } from '../read/copy-model.js';
import { lineOf, placeOf } from './humanoid.js';
import { weightedJoints } from './skin.js';

/** In metres. A character that its file's unit makes this tall keeps that size. */
const PLAUSIBLE = [0.2, 12];
/** A person whose unit cannot be told gets this height. */
const USUAL_HEIGHT = 1.8;
/** Units to try, each with the heights that make it believable. */
const UNITS = [
  { name: 'metres', size: 1, least: 0.5, most: 3 },
  { name: 'centimetres', size: 0.01, least: 0.9, most: 3 },
  { name: 'inches', size: 0.0254, least: 1.4, most: 2.2 },
  { name: 'millimetres', size: 0.001, least: 1.2, most: 2.3 },
  { name: 'metres, shrunk a hundredfold', size: 100, least: 0.5, most: 3 },
];

/**
 * The meshes of the body. Beside a skin, a rigid mesh is part of it if it is all that its bone shows, as a robot's
 * head is. On a bone that has skin, it is a hat or a weapon. `joints` are a humanoid's bones.
 */
function bodyMeshes(root: Object3D, joints: Object3D[]): Mesh[] {
  const meshes = (nodesOf(root) as Mesh[]).filter(({ isMesh }) => isMesh);
  const skins: Mesh[] = skinsIn(root);
  if (skins.length === 0) return meshes;
  const onBones = meshes.filter((mesh) => !skins.includes(mesh) && lineOf(mesh).some(isBone));
  const weighted = onBones.length > 0 ? weightedJoints(root) : new Set();
  const parts = onBones.filter((mesh) => {
    const bone = lineOf(mesh).findLast((node) => joints.includes(node));
    if (!bone) return joints.length === 0 && !lineOf(mesh).some((node) => weighted.has(node));
    return !weighted.has(bone);
  });
  return [...skins.filter(({ geometry }) => geometry.attributes.skinIndex), ...parts];
}

/** The box around the body, and around these joints. */
export function measureBody(root: Object3D, joints: Object3D[]): Box3 {
  root.updateMatrixWorld(true);
  const bounds = new Box3();
  const vertex = new Vector3();
  for (const mesh of bodyMeshes(root, joints)) {
    const { position } = mesh.geometry.attributes;
    if (!position) continue;
    for (let index = 0; index < position.count; index++) {
      mesh.getVertexPosition(index, vertex).applyMatrix4(mesh.matrixWorld);
      if (Number.isFinite(vertex.lengthSq())) bounds.expandByPoint(vertex);
    }
  }
  if (bounds.isEmpty()) {
    const bones = nodesOf(root).filter(isBone);
    joints = bones.length > 0 ? bones : joints.length > 0 ? nodesOf(joints[0]) : nodesOf(root);
  }
  for (const joint of joints) bounds.expandByPoint(placeOf(joint));
  return bounds;
}

export type BodyKind = 'humanoid' | 'creature' | 'thing';

export interface ScaleGuess {
  scale: number;
  /** What was assumed, if that is in doubt. */
  doubt?: string;
}

/** Metres per unit of a file, whose content is `height` units tall. */
export function guessScale(height: number, declared: number | undefined, kind: BodyKind): ScaleGuess {
  const isPlausible = (unit: number): boolean =>
    height * unit >= PLAUSIBLE[0] && height * unit <= PLAUSIBLE[1];
  if (declared !== undefined && (kind === 'thing' || isPlausible(declared))) return { scale: declared };
  if (kind !== 'humanoid') {
    // Animals come in every size, so only the two common mistakes of unit are corrected.
    if (height > 2.5 * PLAUSIBLE[1] && isPlausible(0.01))
      return { scale: 0.01, doubt: 'was read in centimetres' };
    if (height * (declared ?? 1) < 0.03 && isPlausible(100 * (declared ?? 1))) {
      return { scale: 100 * (declared ?? 1), doubt: 'was enlarged a hundredfold' };
    }
    if (height * (declared ?? 1) <= 2.5 * PLAUSIBLE[1]) return { scale: declared ?? 1 };
  }
  const unit = UNITS.find(({ size, least, most }) => height * size >= least && height * size <= most);
  if (!unit) return { scale: USUAL_HEIGHT / height, doubt: 'fits no usual unit' };
  const isCommon = unit.size === 1 || unit.size === 0.01 || unit.size === 100;
  return { scale: unit.size, doubt: isCommon ? undefined : `was read in ${unit.name}` };
}
