import type { Object3D } from 'three';
import type { Animator } from '../animation/playback/animator.js';
import {
  LANES,
  readQuaternion,
  readVector,
  ROTATION,
  TRANSLATION,
  valueIndex,
} from '../animation/pose/pose-layout.js';
import type { Rig } from '../animation/rig/rig.js';
import type { TransformTarget } from '../animation/rig/track-target.js';
import type { DetailJudge } from './detail.js';
import type { Frame } from './frame.js';
import { ownMaterials, PropertyWriter } from './property-writer.js';

/** What shows an animator's pose. */
export interface View {
  /** Shows the pose of a frame, unless level of detail is to decide that. */
  present(frame: Frame): void;
  /** Shows it if it is worth showing, once the frame's cameras are in place. */
  presentInDetail?(judge: DetailJudge): void;
  dispose(): void;
}

/** Gives `node` what a pose has for one animated part of a joint's transform. */
export function writeTransform(
  pose: Float32Array,
  joint: number,
  { channel, component }: TransformTarget,
  node: Object3D,
): void {
  const at = valueIndex(joint, channel);
  if (channel === ROTATION) readQuaternion(pose, at, node.quaternion);
  else {
    const vector = channel === TRANSLATION ? node.position : node.scale;
    if (component < 0) readVector(pose, at, vector);
    else vector.setComponent(component, pose[at + component * LANES]);
  }
  if (!node.matrixAutoUpdate) node.updateMatrix();
}

/** Writes a pose to ordinary objects: only what clips animate, so that the rest stays the user's to move. */
export class NodeWriter {
  private readonly transforms: { joint: number; target: TransformTarget; node: Object3D }[];
  private readonly properties: PropertyWriter[];
  private readonly restorers: (() => void)[];

  /** `objectOf` gives the object that shows each of the rig's nodes, and `transforms` those to write. */
  constructor(rig: Rig, transforms: readonly TransformTarget[], objectOf: (node: Object3D) => Object3D) {
    this.transforms = transforms.map((target) => ({
      joint: rig.jointOf(target.node),
      target,
      node: objectOf(target.node),
    }));
    const pathsOf = (owner: Object3D): string[] =>
      rig.properties.filter(({ node }) => node === owner).map(({ path }) => path);
    const owners = new Set(rig.properties.map(({ node }) => node));
    this.restorers = [...owners].map((owner) => ownMaterials(objectOf(owner), pathsOf(owner)));
    this.properties = rig.properties.map(
      (property) =>
        new PropertyWriter(property, objectOf(property.node), rig.layout.firstProperty + property.offset),
    );
  }

  write(pose: Float32Array): void {
    const { transforms, properties } = this;
    for (let index = 0; index < transforms.length; index++) {
      const { joint, target, node } = transforms[index];
      writeTransform(pose, joint, target, node);
    }
    for (let index = 0; index < properties.length; index++) properties[index].write(pose);
  }

  dispose(): void {
    for (const restore of this.restorers) restore();
  }
}

/** Shows an animator on the very object that its rig was read from: a door, a light, a camera. */
export class NodeView implements View {
  private readonly writer: NodeWriter;
  private wasIdle = true;

  constructor(private readonly animator: Animator) {
    const { rig } = animator.clips;
    this.writer = new NodeWriter(rig, rig.transforms, (node) => node);
  }

  present({ alpha }: Frame): void {
    // Once nothing plays, the object goes back to how it was and is then left alone.
    const { mixer } = this.animator;
    if (!mixer.isIdle || !this.wasIdle) this.writer.write(mixer.pose(alpha));
    this.wasIdle = mixer.isIdle;
  }

  dispose(): void {
    this.writer.dispose();
  }
}
