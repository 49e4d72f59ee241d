import type { Bone, Object3D } from 'three';
import type { Anatomy } from '../animation/rig/anatomy.js';
import { Rig } from '../animation/rig/rig.js';
import type { Paw } from './body/find-paws.js';
import { bonesOf, commonAncestor, pathBelow, placeOf, SIDES, type Humanoid } from './body/humanoid.js';
import { isHelper } from './body/names.js';
import type { Body } from './body/normalize-model.js';
import { placeOfPoint, type Skin } from './body/skin.js';
import { clipMaker, keyedChannel, nodesMovedBy, type Take } from './clips/take.js';
import { nodesOf } from './read/copy-model.js';

/** In heights. A joint that rests below this is a root. */
const LOWEST_HIPS = 0.12;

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

/** The joint that the legs hang from. Where the feet hang beside the body, it is the top of the trunk. */
function hipsOfCreature(rig: Rig, paws: Paw[], { counts }: Skin): number {
  const countBelow = (top: Object3D): number =>
    nodesOf(top).reduce((sum, node) => sum + (counts.get(node) ?? 0), 0);
  let hips = commonAncestor(...paws.map(({ ankle }) => ankle));
  const half = countBelow(hips) / 2;
  const isLow = (node: Object3D): boolean => placeOf(node).y < LOWEST_HIPS * rig.height;
  const hangsBeside = paws.some(({ ankle }) => pathBelow(hips, ankle).every(isLow));
  while (hangsBeside && isLow(hips)) {
    const trunk = hips.children.find((child) => rig.jointOf(child) >= 0 && countBelow(child) > half);
    if (!trunk) break;
    hips = trunk;
  }
  return rig.jointOf(hips);
}

function anatomyOfCreature(rig: Rig, found: Paw[], skin: Skin): Partial<Anatomy> {
  const paws = found.filter(({ ankle }) => rig.jointOf(ankle) >= 0);
  const feet = paws.map(({ side, ankle, sole }) => ({
    side,
    joints: nodesOf(ankle)
      .map((node) => rig.jointOf(node))
      .filter((joint) => joint >= 0),
    sole: sole.map((point) => ({
      joint: rig.jointOf(point.joint),
      offset: point.joint.worldToLocal(placeOfPoint(point)),
    })),
  }));
  return { feet, hips: paws.length > 0 ? hipsOfCreature(rig, paws, skin) : undefined };
}

/** The rig of a body under `root`, which can play its own takes and these others. */
export function makeRig(root: Object3D, body: Body, others: Pick<Take, 'channels'>[] = []): Rig {
  const { bones, paws, skin, height, model, takes } = body;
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
  const anatomy = (rig: Rig): Partial<Anatomy> =>
    bones ? anatomyOf(rig, bones, nodesMovedBy(takes)) : paws ? anatomyOfCreature(rig, paws, skin) : {};
  return new Rig(root, [all], { name: model.name, height, anatomy });
}
