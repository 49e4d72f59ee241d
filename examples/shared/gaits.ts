import { defaultMachine, type CharacterAsset, type GraphDefinition } from 'surefoot';

export const hasGait = ({ roles, clips }: CharacterAsset): boolean =>
  roles.gaits.some((name) => clips.get(name).motion.speed > 0);

/** The default graph, without its warning in the console of a missing gait: the pages say that themselves. */
export const graphFor = (character: CharacterAsset): GraphDefinition => ({ root: defaultMachine(character) });

/** False for a rig whose feet are IK targets beside the body: `placeFeet` needs them to hang from the shins. */
export function canPlaceFeet({ humanoid, rig }: CharacterAsset): boolean {
  if (!humanoid) return false;
  const shin = rig.joint(humanoid.leftLowerLeg);
  let joint = rig.joint(humanoid.leftFoot);
  while (joint > shin) joint = rig.parents[joint];
  return joint === shin;
}
