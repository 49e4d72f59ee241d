import type { Object3D } from 'three';
import type { GLTF, GLTFLoaderPlugin, GLTFParser } from 'three/addons/loaders/GLTFLoader.js';
import type { BoneNodes } from '../body/humanoid.js';
import type { LoadedModel, Parsed } from '../read/model.js';

interface Extensions {
  VRM?: { humanoid?: { humanBones?: { bone: string; node: number }[] } };
  VRMC_vrm?: { humanoid?: { humanBones?: Record<string, { node: number }> } };
  VRMC_vrm_animation?: Extensions['VRMC_vrm'];
}

/** VRM 1.0 names each bone of the thumb one step nearer the wrist. */
const renameThumb = (bone: string): string =>
  bone.replace('ThumbProximal', 'ThumbMetacarpal').replace('ThumbIntermediate', 'ThumbProximal');

/** The humanoid bones and the facing of a VRM or VRMA, or nothing for any other model. */
export function declaredByVrm(
  model: LoadedModel,
  copyOf: (node: Object3D) => Object3D = (node) => node,
): Pick<Parsed, 'bones' | 'facing'> {
  const { parser } = model as Partial<GLTF>;
  const { VRM, VRMC_vrm, VRMC_vrm_animation } =
    (parser?.json as { extensions?: Extensions })?.extensions ?? {};
  const current = (VRMC_vrm ?? VRMC_vrm_animation)?.humanoid?.humanBones;
  const entries = current
    ? Object.entries(current).map(([bone, { node }]) => ({ bone, node }))
    : VRM?.humanoid?.humanBones?.map(({ bone, node }) => ({ bone: renameThumb(bone), node }));
  if (!entries) return {};

  const bones: BoneNodes = {};
  model.scene.traverse((object) => {
    const index = parser!.associations.get(object)?.nodes;
    const bone = entries.find(({ node }) => node === index)?.bone;
    if (bone) bones[bone as keyof BoneNodes] = copyOf(object);
  });
  return { bones, facing: current ? '+z' : undefined };
}

/** The toon materials of `@pixiv/three-vrm`, if it is installed. Without it, a VRM has its plain glTF ones. */
export async function vrmMaterials(): Promise<((parser: GLTFParser) => GLTFLoaderPlugin) | undefined> {
  try {
    const { VRMLoaderPlugin } = await import('@pixiv/three-vrm');
    return (parser) => {
      const plugin = new VRMLoaderPlugin(parser);
      // The rest of it would add a second skeleton and helpers to the scene, for a `VRM` that nothing updates.
      plugin.afterRoot = async (gltf) => {
        await plugin.mtoonMaterialPlugin.afterRoot(gltf);
        for (const material of gltf.userData.vrmMToonMaterials as { update(seconds: number): void }[])
          material.update(0);
      };
      return plugin;
    };
  } catch {
    return undefined;
  }
}
