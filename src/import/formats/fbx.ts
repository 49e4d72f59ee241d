import {
  Loader,
  LoadingManager,
  Texture,
  TextureLoader,
  type Light,
  type Material,
  type Mesh,
  type MeshPhongMaterial,
} from 'three';
import { FBXLoader } from 'three/addons/loaders/FBXLoader.js';
import { withTextureLoader } from '../../compat/three-fbx.js';
import { nodesOf } from '../read/copy-model.js';
import type { ParseContext, Parsed } from '../read/model.js';
import { baseName } from '../read/read-source.js';
import { prepareFbx } from './check-fbx.js';

/** Hands out empty textures, and notes which file each stands for. */
class TextureList extends Loader<Texture> {
  readonly files = new Map<Texture, string>();

  override load(reference: string): Texture {
    const texture = new Texture();
    this.files.set(texture, reference);
    return texture;
  }
}

const isEmbedded = (reference: string): boolean => /^(blob|data):/.test(reference);

async function decodeImage(bytes: ArrayBuffer): Promise<Texture> {
  const url = URL.createObjectURL(new Blob([bytes]));
  try {
    // TGA has no signature, so it is whatever the browser cannot read.
    return await new TextureLoader().loadAsync(url).catch(async () => {
      const { TGALoader } = await import('three/addons/loaders/TGALoader.js');
      return new TGALoader().loadAsync(url);
    });
  } finally {
    URL.revokeObjectURL(url);
  }
}

async function loadImage(file: string, context: ParseContext): Promise<Texture | undefined> {
  // An FBX holds paths on its author's machine, so a texture is looked for beside it.
  const reference = isEmbedded(file) ? file : encodeURIComponent(baseName(file));
  try {
    if (context.wantsTextures && typeof document !== 'undefined')
      return await decodeImage(await context.readBeside(reference));
    if (!isEmbedded(file)) await context.skipTexture(reference);
  } catch {
    context.missingTexture(file);
  } finally {
    if (file.startsWith('blob:')) URL.revokeObjectURL(file);
  }
  return undefined;
}

function finishMaterial(
  material: Material,
  files: Map<Texture, string>,
  images: Map<string, Texture | undefined>,
): void {
  const { map, alphaMap } = material as MeshPhongMaterial;
  // Mixamo names the colour map again for its alpha. three would read the green from it, and show a ghost.
  if (map && alphaMap && files.get(map) === files.get(alphaMap)) {
    Object.assign(material, { alphaMap: null, transparent: material.opacity < 1, alphaTest: 0.5 });
  }
  for (const [slot, texture] of Object.entries(material) as [string, Texture | null][]) {
    if (!texture?.isTexture) continue;
    const image = images.get(files.get(texture) ?? '');
    // A texture with no image would draw black.
    if (!image) Object.assign(material, { [slot]: null });
    else {
      const { colorSpace, wrapS, wrapT, repeat, offset, name, mapping } = texture;
      const filled = Object.assign(image.clone(), {
        colorSpace,
        wrapS,
        wrapT,
        repeat,
        offset,
        name,
        mapping,
      });
      Object.assign(material, { [slot]: filled });
    }
  }
}

export async function parseFbx(bytes: ArrayBuffer, context: ParseContext): Promise<Parsed> {
  const textures = new TextureList();
  const loader = new FBXLoader(new LoadingManager().addHandler(/./, textures));
  const scene = withTextureLoader(textures, () => loader.parse(prepareFbx(bytes), ''));
  const images = new Map<string, Texture | undefined>();
  const files = [...new Set(textures.files.values())];
  await Promise.all(files.map(async (file) => images.set(file, await loadImage(file, context))));

  const materials = new Set<Material>();
  for (const node of nodesOf(scene)) {
    // The author's lights would come along with every copy of the character.
    if ((node as Partial<Light>).isLight && node.children.length === 0) node.removeFromParent();
    delete node.userData.transformData;
    for (const material of [(node as Partial<Mesh>).material ?? []].flat()) materials.add(material);
  }
  for (const material of materials) finishMaterial(material, textures.files, images);
  const { animations, userData } = scene;
  scene.animations = [];
  return { scene, animations, unit: (Number(userData.unitScaleFactor) || 1) / 100 };
}
