import type { AnimationClip, Object3D } from 'three';
import type { GLTFLoaderPlugin, GLTFParser } from 'three/addons/loaders/GLTFLoader.js';
import { readUrl, type SourceFile } from './read-source.js';

/** What three's loaders give. */
export interface LoadedModel {
  scene: Object3D;
  animations?: readonly AnimationClip[];
}

/** Reads outside buffers ourselves and, where nothing can decode an image, leaves textures out. */
function withoutBrowser(parser: GLTFParser, base: string | undefined): GLTFLoaderPlugin {
  const loadEmbedded = parser.loadBuffer.bind(parser);
  parser.loadBuffer = (index) => {
    const { uri } = (parser.json as { buffers: { uri?: string }[] }).buffers[index];
    if (uri === undefined) return loadEmbedded(index);
    if (URL.canParse(uri, base)) return readUrl(new URL(uri, base));
    throw new Error(`it keeps its data in ${uri}. Load it by its path or URL, or export it as one .glb.`);
  };
  const hasImages = typeof self !== 'undefined';
  return { name: 'surefoot', loadTexture: hasImages ? undefined : () => Promise.resolve(null as never) };
}

export async function parseGltf({ bytes, base }: SourceFile): Promise<LoadedModel> {
  const start = new TextDecoder().decode(bytes.slice(0, 64)).trimStart();
  if (!start.startsWith('glTF') && !start.startsWith('{')) {
    const what = start.startsWith('<') ? 'a web page, as servers send for a missing file' : 'not glTF or GLB';
    throw new Error(`it is ${what}. Check its address and its format.`);
  }
  const [{ GLTFLoader }, { MeshoptDecoder }] = await Promise.all([
    import('three/addons/loaders/GLTFLoader.js'),
    import('three/addons/libs/meshopt_decoder.module.js'),
  ]);
  const loader = new GLTFLoader()
    .setMeshoptDecoder(MeshoptDecoder)
    .register((parser) => withoutBrowser(parser, base));
  return loader.parseAsync(bytes, base ? new URL('.', base).href : '');
}
