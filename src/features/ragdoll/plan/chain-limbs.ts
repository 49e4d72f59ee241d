import { Vector3 } from 'three';
import { checkNumber, checkOptionNames, describeValue, type Rig } from '../../../core/index.js';
import { frameOf, hingeFrames, hingeRange, type LimbSpec } from './limb-spec.js';

/** A joint that gets a body, with its limits in radians. */
export interface RagdollLink {
  /** The joint's name. */
  joint: string;
  /** How far it swings each way from its rest pose. Default 0.6. */
  swing?: number;
  /** How far it twists each way. Default 0.3. */
  twist?: number;
  /** Makes it a hinge that bends from straight to this angle: the way that it rests bent, or else backward. */
  hinge?: number;
}

/** Lists of joints, each from the body outward, such as a spine, a leg or a tail. */
export type RagdollChains = readonly (readonly (string | RagdollLink)[])[];

/** Rapier's three angles stop telling one rotation from another beyond about a right angle. */
const WIDEST = 1.5;

function readLink(rig: Rig, given: string | RagdollLink): RagdollLink & { index: number } {
  const link = typeof given === 'object' && given ? given : { joint: given };
  checkOptionNames("A ragdoll's link", link, ['joint', 'swing', 'twist', 'hinge']);
  checkNumber(`The swing of "${link.joint}"`, link.swing ?? 0, 0, WIDEST);
  checkNumber(`The twist of "${link.joint}"`, link.twist ?? 0, 0, WIDEST);
  checkNumber(`The hinge of "${link.joint}"`, link.hinge ?? 1, 0.2, 2 * WIDEST);
  return { ...link, index: rig.joint(link.joint) };
}

/** From a joint to the next of its chain. The last reaches to its farthest descendant, or carries straight on. */
function spanOf(rig: Rig, joint: number, next: number | undefined): Vector3 {
  const start = rig.restPosition(joint);
  const ends =
    next === undefined ? [...rig.parents.keys()].filter((end) => rig.isWithin(end, joint)) : [next];
  const [longest] = ends
    .map((end) => rig.restPosition(end).sub(start))
    .sort((a, b) => b.length() - a.length());
  return longest.lengthSq() > 0 ? longest : start.sub(rig.restPosition(Math.max(rig.parents[joint], 0)));
}

/** A limb for each joint of the chains, named as its joint is. It hangs from the nearest limb above it. */
export function chainLimbs(rig: Rig, chains: RagdollChains): LimbSpec[] {
  const isList = (list: unknown): boolean => Array.isArray(list) && list.length > 0;
  if (!isList(chains) || !chains.every(isList)) {
    throw new TypeError(
      `The option "chains" is ${describeValue(chains)}. Give lists of joints, such as [['Hips', 'Head'], ['Tail1', 'Tail2']].`,
    );
  }
  const links = chains
    .map((chain) => chain.map((link) => readLink(rig, link)))
    .flatMap((chain) =>
      chain.map((link, at) => ({ ...link, span: spanOf(rig, link.index, chain[at + 1]?.index) })),
    )
    .filter((link, at, all) => all.findIndex(({ index }) => index === link.index) === at)
    .sort((a, b) => a.index - b.index);

  const back = new Vector3(0, 0, -1);
  return links.map(({ index, span, swing = 0.6, twist = 0.3, hinge }, at) => {
    const parent = links.findLastIndex((above, other) => other < at && rig.isWithin(index, above.index));
    if (parent < 0 && at > 0) {
      throw new Error(
        `Joints "${links[0].joint}" and "${links[at].joint}" of ${rig.name} hang from no joint in the chains. Add one that is above both, such as the hips.`,
      );
    }
    const limb = {
      name: rig.jointNames[index],
      joint: index,
      parent,
      length: span.length(),
      shape: 'capsule' as const,
    };
    if (hinge !== undefined && parent >= 0) {
      const [upper, frame] = hingeFrames(
        rig.restPosition(index).sub(rig.restPosition(links[parent].index)),
        span,
        back,
      );
      return { ...limb, frame, ...hingeRange(upper, hinge) };
    }
    const frame = frameOf(span, back);
    return { ...limb, frame, centre: frame, range: new Vector3(twist, swing, swing) };
  });
}
