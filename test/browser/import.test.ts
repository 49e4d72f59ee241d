import { afterAll, beforeAll, expect, it } from 'vitest';
import {
  createDefaultContainer,
  VK_FORMAT_R8G8B8A8_SRGB,
  write,
} from 'three/addons/libs/ktx-parse.module.js';
import { knowsDecoders } from '../support/peers.js';
import { serve, type OpenOptions, type Site } from '../support/site.js';
import { slidingGltf } from '../support/small-files.js';

let site: Site;
beforeAll(async () => void (site = await serve()));
afterAll(() => site.close());

/** Opens a glTF of one textured triangle in the viewer. */
async function view(change: (json) => unknown, prepare?: OpenOptions['prepare']) {
  const { text } = slidingGltf((json, floats) => {
    floats.push(0, 0, 0, 1, 0, 0, 0, 1, 0);
    json.buffers[0].byteLength = json.bufferViews[0].byteLength = 4 * floats.length;
    json.accessors.push({
      bufferView: 0,
      byteOffset: 32,
      componentType: 5126,
      count: 3,
      type: 'VEC3',
      min: [0, 0, 0],
      max: [1, 1, 0],
    });
    json.meshes = [{ primitives: [{ attributes: { POSITION: 2 }, material: 0 }] }];
    json.nodes[1].mesh = 0;
    json.animations[0].name = 'Walk';
    change(json);
  });
  const { page, problems, draw } = await site.open('viewer/', { prepare });
  await page.setInputFiles('#files', { name: 'a.gltf', mimeType: '', buffer: Buffer.from(text) });
  await page.waitForFunction(
    `hero.character.name === 'a.gltf' || document.getElementById('error').textContent`,
    null,
    { polling: 50 },
  );
  await draw();
  return { page, problems };
}

/** An expression's value for the triangle's material, which must load with no complaint. */
async function materialOf(change: (json) => unknown, read: string) {
  const { page, problems } = await view(change);
  expect([await page.textContent('#error'), await page.textContent('#warnings'), ...problems].join('')).toBe(
    '',
  );
  return page.evaluate(`hero.object3d.getObjectByProperty('isMesh', true).material.${read}`);
}

function withKtx2(json) {
  const container = {
    ...createDefaultContainer(),
    vkFormat: VK_FORMAT_R8G8B8A8_SRGB,
    pixelWidth: 2,
    pixelHeight: 2,
    levelCount: 1,
  };
  container.levels = [{ levelData: new Uint8Array(16).fill(200), uncompressedByteLength: 16 }];
  const uri = `data:image/ktx2;base64,${Buffer.from(write(container)).toString('base64')}`;
  Object.assign(json, {
    extensionsUsed: ['KHR_texture_basisu'],
    extensionsRequired: ['KHR_texture_basisu'],
    images: [{ uri }],
    textures: [{ extensions: { KHR_texture_basisu: { source: 0 } } }],
    materials: [{ pbrMetallicRoughness: { baseColorTexture: { index: 0 } } }],
  });
}

it.runIf(knowsDecoders)('loads a KTX2 texture with no set-up', async () => {
  expect(await materialOf(withKtx2, 'map.image.width')).toBe(2);
});

it.runIf(knowsDecoders)('names the option for a KTX2 decoder that is not served', async () => {
  const indexPage = { contentType: 'text/html', body: '<!doctype html>' };
  const { page } = await view(withKtx2, (page) =>
    page.route('**/basis_transcoder.*', (route) => route.fulfill(indexPage)),
  );
  expect(await page.textContent('#warnings')).toMatch(/a\.gltf: its KTX2 decoder .*"ktx2Path"/);
  expect(await page.textContent('#warnings')).not.toContain('embedded texture');
});

it("gives a VRM's toon materials to three-vrm", async () => {
  const materials = [{ extensions: { VRMC_materials_mtoon: { specVersion: '1.0' } } }];
  const change = (json) => Object.assign(json, { extensionsUsed: ['VRMC_materials_mtoon'], materials });
  expect(await materialOf(change, 'isMToonMaterial')).toBe(true);
});

it('does not ask for a texture to be embedded when it is', async () => {
  const { page } = await view((json) =>
    Object.assign(json, {
      images: [{ uri: 'data:image/png;base64,AAAA' }],
      textures: [{ source: 0 }],
      materials: [{ pbrMetallicRoughness: { baseColorTexture: { index: 0 } } }],
    }),
  );
  expect(await page.textContent('#warnings')).toMatch(/an embedded texture .* Export it as PNG or JPEG/);
});
