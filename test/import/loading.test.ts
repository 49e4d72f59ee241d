import { dirname } from 'node:path';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { corpusPath, hasCorpus } from '../support/corpus.js';
import { rebuiltMannequin } from '../support/habits.js';
import { asFile, load } from '../support/played.js';
import { onDisk, slidingGltf } from '../support/small-files.js';

it('lets other tasks run between clips, with no option', async () => {
  const source = await rebuiltMannequin(['Jump', 'Land', 'Flinch'], []);
  // On this clock every piece of work is long.
  let now = 0;
  const clock = vi.spyOn(performance, 'now').mockImplementation(() => (now += 100));
  onTestFinished(() => clock.mockRestore());
  await load(source);
  let [turns, isLoading] = [0, true];
  const count = () => isLoading && setImmediate(() => (turns++, count()));
  count();
  await load(source);
  isLoading = false;
  expect(turns).toBeGreaterThan(3);
});

describe('the Draco decoder', () => {
  const compressed = () =>
    asFile(slidingGltf((json) => (json.extensionsUsed = ['KHR_draco_mesh_compression'])).text, 'a.gltf');

  it.each([
    ['is not there', 'other.txt', /there is no file at/],
    ["is a dev server's index page", 'draco_decoder.wasm', /is a web page/],
  ])('names its option when it %s', async (_, name, cause) => {
    const page = '<!doctype html>';
    const [path] = onDisk({ [name]: page, ...(name.endsWith('wasm') && { 'draco_wasm_wrapper.js': page }) });
    const loading = load(compressed(), { dracoPath: dirname(path) });
    await expect(loading).rejects.toThrow(
      /^a\.gltf could not be loaded: its Draco decoder .*"dracoPath" option\.$/,
    );
    await expect(loading).rejects.toThrow(cause);
  });

  it.skipIf(!hasCorpus)('is read from the folder that is given', async () => {
    const dracoPath = 'node_modules/three/examples/jsm/libs/draco/gltf';
    const { scene } = await load(corpusPath('level-ecctrl-testmap-draco.glb'), { dracoPath });
    expect(scene.getObjectsByProperty('isMesh', true)).not.toHaveLength(0);
  });
});
