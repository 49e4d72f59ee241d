import { readFileSync } from 'node:fs';
import { REVISION } from 'three';

const manifestOf = (folder: string) =>
  JSON.parse(readFileSync(new URL(`../../${folder}/package.json`, import.meta.url), 'utf8'));
const { peerDependencies } = manifestOf('.');
const { version } = manifestOf('node_modules/@dimforge/rapier3d-compat');

/** The lowest version in each of these peers' ranges, as `name@version`. */
export const OLDEST_PEERS = ['three', '@types/three', '@dimforge/rapier3d-compat'].map(
  (name) => `${name}@${/[\d.]+/.exec(peerDependencies[name])![0]}`,
);

/** Whether the three that is installed is at least this revision. */
export const hasThree = (revision: number) => parseInt(REVISION) >= revision;

/** Whether the Rapier that is installed is at least 0.`minor`. */
export const hasRapier = (minor: number) => Number(version.split('.')[1]) >= minor;

/** Rapier 0.19 does not itself go on exactly from its own snapshot, once dynamic bodies touch. */
export const replaysBodies = hasRapier(20);

/** An older three does not know where its decoders are. */
export const knowsDecoders = hasThree(185);

/** In 0.170, `three/webgpu` is a second copy of three, whose renderer does not know the first's lights and materials. */
export const hasWebGPU = hasThree(171);
