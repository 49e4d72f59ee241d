import { loadCharacter, type CharacterAsset, type LoadCharacterOptions } from 'surefoot';
import { loadMannequin } from 'surefoot/mannequin';

/** A character that the picker offers. */
export interface Model {
  readonly name: string;
  readonly isHumanoid: boolean;
  load(options: LoadCharacterOptions & { clips: File[] }): Promise<CharacterAsset>;
}

export const MANNEQUIN: Model = {
  name: 'Mannequin',
  isHumanoid: true,
  load: (options) => loadMannequin({ ...options, borrow: undefined }),
};

/** By Quaternius (quaternius.com), as packaged in `@pmndrs/viverse`: a model, and a file for each clip. */
export const QUATERNIUS: Model = {
  name: 'Quaternius',
  isHumanoid: true,
  async load(options) {
    const [model, ...files] = await Promise.all([
      import('@pmndrs/viverse/dist/assets/mannequin.js'),
      import('@pmndrs/viverse/dist/assets/idle.js'),
      import('@pmndrs/viverse/dist/assets/walk.js'),
      import('@pmndrs/viverse/dist/assets/run.js'),
      import('@pmndrs/viverse/dist/assets/jump-up.js'),
      import('@pmndrs/viverse/dist/assets/jump-loop.js'),
      import('@pmndrs/viverse/dist/assets/jump-down.js'),
      import('@pmndrs/viverse/dist/assets/jump-forward.js'),
    ]);
    const names = ['Idle', 'Walk', 'Run', 'Jump', 'Fall', 'Land', 'Leap'];
    const urls = files.map(({ url }) => url);
    const named = Object.fromEntries(urls.map((url, index) => [names[index], url]));
    // Only a list takes every clip of a file.
    const clips = options.clips.length > 0 ? [...urls, ...options.clips] : named;
    return loadCharacter(model.url, { ...options, name: 'Quaternius', clips });
  },
};
