import type { Rig } from '../../../core/index.js';

/** A joint that is nearer to the midline than this share of the next is a shoulder blade or a pelvis. */
const GIRDLE = 0.7;
/** Neither bone of a leg is shorter than this share of the other. */
const SHORTEST_BONE = 0.2;

function findLeg(rig: Rig, ankle: number): number[] | undefined {
  const at = (joint: number): ReturnType<Rig['restPosition']> => rig.restPosition(joint);
  const own = rig
    .chainTo(ankle)
    .filter((joint) => !rig.feet.some((foot) => foot !== ankle && rig.isWithin(foot, joint)));
  while (own.length > 3 && Math.abs(at(own[0]).x) < GIRDLE * Math.abs(at(own[1]).x)) own.shift();
  const [hip] = own;
  const bonesAt = (knee: number): number[] => [hip, ankle].map((end) => at(end).distanceTo(at(knee)));
  const lengthAt = (knee: number): number => bonesAt(knee)[0] + bonesAt(knee)[1];
  // Of an animal's several joints, the one that rests most bent gives the leg most reach.
  const [knee] = own
    .slice(1, -1)
    .filter((joint) => Math.min(...bonesAt(joint)) > SHORTEST_BONE * Math.max(...bonesAt(joint)))
    .sort((a, b) => lengthAt(b) - lengthAt(a));
  if (knee === undefined) return undefined;
  const ball = rig.parents.indexOf(ankle);
  return ball < 0 ? [hip, knee, ankle] : [hip, knee, ankle, ball];
}

/** Each leg as its hip, knee, ankle and perhaps ball. None, if any foot hangs from no leg, as an IK bone does. */
export function findLegs(rig: Rig): number[][] {
  const legs = rig.feet.map((ankle) => findLeg(rig, ankle));
  return legs.every((leg) => leg !== undefined) ? legs : [];
}
