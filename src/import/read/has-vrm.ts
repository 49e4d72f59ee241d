import type { GLTF } from 'three/addons/loaders/GLTFLoader.js';
import type { LoadedModel } from './model.js';

/** Whether it came from a glTF that has any of VRM's extensions. */
export function hasVrm(model: LoadedModel): boolean {
  const json = (model as Partial<GLTF>).parser?.json as
    { extensionsUsed?: string[]; extensions?: object } | undefined;
  return /\bVRM/.test([json?.extensionsUsed, Object.keys(json?.extensions ?? {})].join());
}
