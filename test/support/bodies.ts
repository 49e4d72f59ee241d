import { loadCharacter, type CharacterAsset } from 'surefoot';
import { Vector3 } from 'three';
import { corpusPath, hasCorpus, QUATERNIUS } from './corpus.js';
import { sharedMannequin } from './stage.js';

export interface Body {
  name: string;
  load: () => Promise<CharacterAsset>;
  /** A file of the corpus, or else the mannequin's. */
  file?: string;
  walk: string;
}

function fromCorpus(name: string, file: string, walk: string): Body {
  let loaded: Promise<CharacterAsset> | undefined;
  const load = async () => loadCharacter(corpusPath(file), { borrow: await sharedMannequin() });
  return { name, file, walk, load: () => (loaded ??= load()) };
}

export const MANNEQUIN: Body = { name: 'the mannequin', load: sharedMannequin, walk: 'Walk' };

/** Other builds, which borrow the mannequin's clips. The knight's legs are a sixth of his height. */
export const CORPUS_BODIES: Body[] = hasCorpus
  ? [
      fromCorpus("Quaternius's character", QUATERNIUS, 'Walk_Loop'),
      fromCorpus('the knight', 'kaykit-knight.glb', 'Walking_A'),
    ]
  : [];

/** A humanoid's bone in the linked object, by its VRM name. */
export const bone = (hero, name: string) => hero.object3d.getObjectByName(hero.character.humanoid[name]);

/** Where that bone is drawn. */
export const drawn = (hero, name: string): Vector3 => bone(hero, name).getWorldPosition(new Vector3());
