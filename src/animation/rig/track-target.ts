import { PropertyBinding, type Object3D, type SkinnedMesh } from 'three';
import { ROTATION, SCALE, TRANSLATION, type JointChannel } from '../pose/pose-layout.js';

/** A track that moves, turns or scales its node. */
export interface TransformTarget {
  node: Object3D;
  channel: JointChannel;
  /** The track holds Euler angles, not a quaternion. */
  euler: boolean;
  /** The one component that the track sets, as in `.position[y]`, or -1 for all. */
  component: number;
}

/** Any other track: morph weights, a material's colour, a light's intensity. */
export interface PropertyTarget {
  node: Object3D;
  /** From the node on, as in `.material.opacity`. */
  path: string;
}

const CHANNELS = new Map<string, JointChannel>([
  ['position', TRANSLATION],
  ['quaternion', ROTATION],
  ['rotation', ROTATION],
  ['scale', SCALE],
]);

const indexed = (name: string, index: string | undefined): string =>
  index === undefined ? `.${name}` : `.${name}[${index}]`;

/** What a three.js track name points at under `root`, by three's own rules. */
export function findTrackTarget(
  root: Object3D,
  trackName: string,
): TransformTarget | PropertyTarget | undefined {
  const { nodeName, objectName, objectIndex, propertyName, propertyIndex } =
    PropertyBinding.parseTrackName(trackName);
  let node = PropertyBinding.findNode(root, nodeName) as Object3D | null | undefined;
  if (node && objectName === 'bones') {
    const bones = (node as Partial<SkinnedMesh>).skeleton?.bones;
    node = bones?.find(({ name }) => name === objectIndex) ?? bones?.[Number(objectIndex)];
    node ??= root.getObjectByName(objectIndex);
  }
  if (!node) return undefined;

  const owner = objectName && objectName !== 'bones' ? indexed(objectName, objectIndex) : '';
  const channel = owner ? undefined : CHANNELS.get(propertyName);
  if (channel === undefined) return { node, path: owner + indexed(propertyName, propertyIndex) };
  const component = propertyIndex === undefined ? -1 : 'xyzw'.indexOf(propertyIndex);
  return { node, channel, euler: propertyName === 'rotation', component };
}

export { bindProperty, type Binding } from '../../compat/three-tracks.js';
