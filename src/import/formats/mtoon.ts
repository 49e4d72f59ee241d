// Loaded only for a VRM that will be drawn.
import type { GLTFLoaderPlugin, GLTFParser } from 'three/addons/loaders/GLTFLoader.js';
import type { ParseContext } from '../read/model.js';

interface ToonJson {
  extensionsUsed?: string[];
  extensions?: { VRM?: { materialProperties?: unknown } };
}

/** The toon materials of `@pixiv/three-vrm`, if it is installed. Without it, a VRM has its plain glTF ones. */
export async function vrmMaterials(
  { extensionsUsed, extensions }: ToonJson,
  context: ParseContext,
): Promise<((parser: GLTFParser) => GLTFLoaderPlugin) | undefined> {
  try {
    const { VRMLoaderPlugin } = await import('@pixiv/three-vrm');
    if (typeof VRMLoaderPlugin !== 'function') throw new TypeError('The bundler has left it out.');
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
    if (/mtoon/i.test(JSON.stringify([extensionsUsed, extensions?.VRM?.materialProperties])))
      context.warn('its toon materials are drawn as plain ones. Run npm install @pixiv/three-vrm.');
    return undefined;
  }
}
