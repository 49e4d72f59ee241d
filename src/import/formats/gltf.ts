import type { Loader, Texture } from 'three';
import { GLTFLoader, type GLTFLoaderPlugin, type GLTFParser } from 'three/addons/loaders/GLTFLoader.js';
import { replaceParserMethod, waiveKtx2Loader } from '../../compat/three-gltf-parser.js';
import { cutOff } from '../limits.js';
import { decodeText } from '../read/detect-format.js';
import { hasVrm } from '../read/has-vrm.js';
import type { ParseContext, Parsed } from '../read/model.js';
import { resolvePointers } from './animation-pointers.js';
import { isGlb, readGltfJson, type GltfJson } from './check-gltf.js';

const showsImages = ({ wantsTextures }: ParseContext): boolean =>
  wantsTextures && typeof self !== 'undefined' && typeof createImageBitmap !== 'undefined';

/** Reads outside buffers ourselves, since three's loader cannot under Node, nor from dropped files. */
function readBuffers(parser: GLTFParser, json: GltfJson, context: ParseContext): void {
  const loadEmbedded: GLTFParser['loadBuffer'] = replaceParserMethod(parser, 'loadBuffer', async (index) => {
    const { uri, byteLength } = json.buffers![index];
    const bytes = await (uri === undefined ? loadEmbedded(index) : context.readBeside(uri));
    const size = (bytes as ArrayBuffer | null)?.byteLength ?? 0;
    const which = uri === undefined || uri.startsWith('data:') ? 'its buffer' : uri;
    if (size > 0 && /^\s*<(!doctype|html)|^version https:/i.test(decodeText(bytes.slice(0, 32)))) {
      throw new Error(`${which} is a web page or a Git LFS pointer. Put the real file beside the model.`);
    }
    if (size < byteLength) throw cutOff(`${which} has ${size} of its ${byteLength} bytes`);
    return bytes;
  });
}

function readImages(parser: GLTFParser, json: GltfJson, context: ParseContext): void {
  const load = async (index: number, loader: Loader): Promise<Texture> => {
    const image = json.images![index];
    const { uri } = image;
    let url: string | undefined;
    try {
      if (uri !== undefined)
        image.uri = url = URL.createObjectURL(
          new Blob([await context.readBeside(uri)], { type: image.mimeType }),
        );
      return await decode(index, loader);
    } catch (error) {
      context.missingTexture(uri ?? 'data:');
      throw error;
    } finally {
      image.uri = uri;
      if (url) URL.revokeObjectURL(url);
    }
  };
  const loading = new Map<number, Promise<Texture>>();
  const decode = replaceParserMethod(
    parser,
    'loadImageSource',
    (index, loader) =>
      loading.get(index)?.then((texture) => texture.clone()) ??
      loading.set(index, load(index, loader)).get(index)!,
  );
}

function skipImages(parser: GLTFParser, json: GltfJson, context: ParseContext): void {
  waiveKtx2Loader(parser);
  replaceParserMethod(parser, 'loadTextureImage', async (_, index) => {
    const uri = json.images?.[index]?.uri;
    if (uri !== undefined) await context.skipTexture(uri);
    return null as never;
  });
}

function withoutKtx2(parser: GLTFParser): GLTFLoaderPlugin {
  waiveKtx2Loader(parser);
  const loadImage: GLTFParser['loadTextureImage'] = replaceParserMethod(
    parser,
    'loadTextureImage',
    (texture, image, loader) =>
      loader === (parser.options.ktx2Loader as unknown)
        ? Promise.resolve(null as never)
        : loadImage(texture, image, loader),
  );
  return { name: 'surefoot-without-ktx2' };
}

/** Gives the loader the decoders that this file needs, and returns those that hold workers. */
async function addDecoders(
  loader: GLTFLoader,
  json: GltfJson,
  context: ParseContext,
): Promise<{ dispose(): unknown }[]> {
  const uses = (pattern: RegExp): boolean => (json.extensionsUsed ?? []).some((name) => pattern.test(name));
  if (uses(/_meshopt_compression$/)) {
    loader.setMeshoptDecoder((await import('three/addons/libs/meshopt_decoder.module.js')).MeshoptDecoder);
  }
  if (uses(/^KHR_draco_mesh_compression$/)) {
    loader.setDRACOLoader(await (await import('./draco.js')).createDracoLoader(context.dracoPath));
  }
  if (uses(/^KHR_texture_basisu$/) && showsImages(context)) {
    const ktx2 = await (await import('./ktx2.js')).sharedKtx2Loader(context);
    if (ktx2) loader.setKTX2Loader(ktx2);
    else loader.register(withoutKtx2);
  }
  if (uses(/^(VRM|VRMC_materials_mtoon)$/) && showsImages(context)) {
    const plugin = await (await import('./mtoon.js')).vrmMaterials(json, context);
    if (plugin) loader.register(plugin);
  }
  return loader.dracoLoader ? [loader.dracoLoader] : [];
}

export async function parseGltf(bytes: ArrayBuffer, context: ParseContext): Promise<Parsed> {
  const checked = readGltfJson(bytes);
  const loader = new GLTFLoader().register((parser): GLTFLoaderPlugin => {
    const json = Object.assign(parser.json as GltfJson, { scenes: checked.scenes, scene: 0 });
    resolvePointers(json, context);
    readBuffers(parser, json, context);
    (showsImages(context) ? readImages : skipImages)(parser, json, context);
    return { name: 'surefoot' };
  });
  const decoders = await addDecoders(loader, checked, context);
  try {
    await context.pause();
    const gltf = await loader.parseAsync(isGlb(bytes) ? bytes : (checked as never), '');
    const vrm = hasVrm(gltf) && (await (await import('./vrm.js')).declaredByVrm(gltf, showsImages(context)));
    return { scene: gltf.scene, animations: gltf.animations, unit: 1, ...vrm };
  } finally {
    for (const decoder of decoders) decoder.dispose();
  }
}
