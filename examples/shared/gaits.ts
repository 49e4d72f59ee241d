import { defaultMachine, type CharacterAsset, type GraphDefinition } from 'surefoot';

export const hasGait = ({ roles, clips }: CharacterAsset): boolean =>
  roles.gaits.some((name) => clips.get(name).motion.speed > 0);

/** The default graph, without its warning in the console of a missing gait: the pages say that themselves. */
export const graphFor = (character: CharacterAsset): GraphDefinition => ({ root: defaultMachine(character) });
