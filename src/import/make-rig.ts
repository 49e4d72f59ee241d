import type { Bone, Object3D } from 'three';
import type { Anatomy } from '../animation/rig/anatomy.js';
import { Rig } from '../animation/rig/rig.js';
import { bonesOf, SIDES, type Humanoid } from './body/humanoid.js';
import { isHelper } from './body/names.js';
import type { Body } from './body/normalize-model.js';
import { clipMaker, keyedChannel, nodesMovedBy, type Take } from './clips/take.js';
import { nodesOf } from './read/copy-model.js';

function anatomyOf(rig: Rig, bones: Humanoid<Object3D>, own: ReadonlySet<Object3D>): Anatomy {
  const hips = rig.jointOf(bones.hips);
  const isSkeleton = (node: Object3D): boolean => own.has(node) || (node as Partial<Bone>).isBone === true;
  const feet = SIDES.map((side) => {
    const foot = bones[`${side}Foot`];
    const parts = nodesOf(foot).filter((node) => !isHelper(node) || node.children.length === 0);
    return {
      side,
      joints: [...new Set([foot, ...parts])].map((node) => rig.jointOf(node)).filter((joint) => joint >= 0),
    };
  });
  return {
    root: rig.chainTo(hips).find((joint) => isSkeleton(rig.nodes[joint])) ?? hips,
    hips,
    spine: rig.jointOf(bones.spine ?? bones.head),
    head: rig.jointOf(bones.head),
    feet,
  };
}

/** The rig of a body under `root`, which can play its own takes and these others. */
export function makeRig(root: Object3D, body: Body, others: Pick<Take, 'channels'>[] = []): Rig {
  const { bones, height, model, takes } = body;
  const channels = [...takes, ...others].flatMap((take) => take.channels);
  // A humanoid's bones are joints even if they are plain nodes that no clip moves.
  for (const bone of bones ? bonesOf(bones) : []) {
    const node = bones![bone]!;
    if (!(node as Partial<Bone>).isBone)
      channels.push(keyedChannel(node, 'quaternion', [0], node.quaternion.toArray()));
  }
  // A clip that is added later may move the hips.
  if (bones && !(bones.hips as Partial<Bone>).isBone)
    channels.push(keyedChannel(bones.hips, 'position', [0], bones.hips.position.toArray()));
  const all = clipMaker(root)({ name: '', duration: 0, channels, unbound: [] });
  const anatomy = bones && ((rig: Rig) => anatomyOf(rig, bones, nodesMovedBy(takes)));
  return new Rig(root, [all], { name: model.name, height, anatomy });
}
