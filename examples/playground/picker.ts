import { loadCharacter, type CharacterAsset, type LoadCharacterOptions } from 'surefoot';
import type { Game } from './game.js';
import { changeHero } from './hero.js';
import { announce, byId } from './hud.js';

type Load = (options: LoadCharacterOptions) => Promise<CharacterAsset>;

const MODEL_FILE = /\.(glb|gltf|vrm|vrma|fbx|bvh)$/i;
/** Every hero gets this height, in metres, so that any of them fits the crawl space and reaches the gems. */
const HEIGHT = 1.8;

/** By Quaternius (quaternius.com), as packaged in `@pmndrs/viverse`: a model, and a file for each clip. */
const loadQuaternius: Load = async (options) => {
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
  const clips = Object.fromEntries(files.map(({ url }, index) => [names[index], url]));
  return loadCharacter(model.url, { ...options, name: 'Quaternius', clips });
};

/** The largest model is the character, the others are its clips, and the rest are buffers and textures. */
function loaderOf(files: File[]): [name: string, load: Load] {
  const [model = files[0], ...clips] = files
    .filter(({ name }) => MODEL_FILE.test(name))
    .sort((a, b) => b.size - a.size);
  return [model.name, (options) => loadCharacter(model, { ...options, clips, files })];
}

/** Swaps the hero for another character, which borrows from the mannequin whatever clips it lacks. */
export function addPicker(game: Game, mannequin: CharacterAsset): void {
  const select = byId<HTMLSelectElement>('character');
  const chooser = byId<HTMLInputElement>('files');
  const loaded = new Map([['Mannequin', mannequin]]);
  let current = select.value;
  let loading: AbortController | undefined;

  async function pick(name: string, load?: Load): Promise<void> {
    loading?.abort();
    const { signal } = (loading = new AbortController());
    const onProgress = (share: number): void =>
      announce(`Loading ${name}… ${Math.round(100 * share)}%`, Infinity);
    try {
      onProgress(0);
      const options = { borrow: mannequin, height: HEIGHT, signal, onProgress, onWarning: () => {} };
      const character = load ? await load(options) : loaded.get(name)!;
      if (!character.scene.getObjectByProperty('isMesh', true)) {
        throw new Error(`${name} has no mesh to draw. Drop it together with a model, to use its clips.`);
      }
      changeHero(game, character);
      loaded.set(name, character);
      if (![...select.options].some(({ value }) => value === name)) select.add(new Option(name));
      current = name;
      announce(character.warnings[0] ?? `You are now ${name}.`, character.warnings.length > 0 ? 10 : 2);
    } catch (error) {
      if (signal.aborted) return;
      announce(error instanceof Error ? error.message : String(error), 15);
    }
    select.value = current;
  }
  const open = (files: File[]): void => void (files.length > 0 && pick(...loaderOf(files)));

  select.addEventListener('change', () => {
    // A focused list would take the keys that move the hero.
    select.blur();
    void pick(select.value, loaded.has(select.value) ? undefined : loadQuaternius);
  });
  byId('open').addEventListener('click', () => chooser.click());
  chooser.addEventListener('change', () => {
    open([...chooser.files!]);
    chooser.value = '';
  });
  addEventListener('dragover', (event) => event.preventDefault());
  addEventListener('drop', (event) => {
    event.preventDefault();
    open([...(event.dataTransfer?.files ?? [])]);
  });
}
