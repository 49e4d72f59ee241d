import { Box3, Vector3, type Bone, type Mesh, type Object3D } from 'three';
import { nodesOf, skinsIn } from '../read/copy-model.js';
import { placeOf } from './humanoid.js';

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

/** The box around the body. Weapons and hats that hang from a skin's bones are no part of it. */
export function measureBody(root: Object3D, joints: Object3D[]): Box3 {
  root.updateMatrixWorld(true);
  const skins = skinsIn(root);
  const meshes = skins.length > 0 ? skins : (nodesOf(root) as Mesh[]).filter(({ isMesh }) => isMesh);
  const bounds = new Box3();
  const vertex = new Vector3();
  for (const mesh of meshes) {
    const { position, skinIndex } = mesh.geometry.attributes;
    if (!position || (skins.length > 0 && !skinIndex)) continue;
    for (let index = 0; index < position.count; index++) {
      mesh.getVertexPosition(index, vertex).applyMatrix4(mesh.matrixWorld);
      if (Number.isFinite(vertex.lengthSq())) bounds.expandByPoint(vertex);
    }
  }
  if (bounds.isEmpty()) {
    const bones = nodesOf(root).filter((node) => (node as Partial<Bone>).isBone);
    joints = bones.length > 0 ? bones : joints.length > 0 ? nodesOf(joints[0]) : nodesOf(root);
  }
  for (const joint of joints) bounds.expandByPoint(placeOf(joint));
  return bounds;
}

export interface ScaleGuess {
  scale: number;
  /** What was assumed, if that is in doubt. */
  doubt?: string;
}

/** Metres per unit of a file, whose content is `height` units tall. */
export function guessScale(
  height: number,
  declared: number | undefined,
  kind: 'humanoid' | 'creature' | 'thing',
): ScaleGuess {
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
