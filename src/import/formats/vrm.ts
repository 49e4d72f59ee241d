// Loaded only for a file that has VRM's extensions.
import type { Mesh, Object3D } from 'three';
import type { GLTF } from 'three/addons/loaders/GLTFLoader.js';
import { printable } from '../../common/printable.js';
import type { BoneNodes } from '../body/humanoid.js';
import type { LoadedModel, Parsed } from '../read/model.js';
import { readFaces, type FaceNodes } from './vrma.js';

interface Extensions {
  VRM?: { humanoid?: { humanBones?: { bone: string; node: number }[] } };
  VRMC_vrm?: { humanoid?: { humanBones?: Record<string, { node: number }> } };
  VRMC_vrm_animation?: Extensions['VRMC_vrm'] & FaceNodes;
}

type Nodes = (Object3D | undefined)[];

/** VRM 1.0 names each bone of the thumb one step nearer the wrist. */
const renameThumb = (bone: string): string =>
  bone.replace('ThumbProximal', 'ThumbMetacarpal').replace('ThumbIntermediate', 'ThumbProximal');

/** Licences come in lines, so those are kept. */
const text = (value: unknown): string | undefined =>
  typeof value === 'string' && value !== '' ? value.split(/\r?\n/).map(printable).join('\n') : undefined;

function declaredBody({ VRM, VRMC_vrm, VRMC_vrm_animation }: Extensions, nodes: Nodes): Partial<Parsed> {
  const current = (VRMC_vrm ?? VRMC_vrm_animation)?.humanoid?.humanBones;
  const entries = current
    ? Object.entries(current).map(([bone, { node }]) => ({ bone, node }))
    : VRM?.humanoid?.humanBones?.map(({ bone, node }) => ({ bone: renameThumb(bone), node }));
  if (!entries) return {};

  const bones: BoneNodes = {};
  for (const object of new Set(nodes)) {
    const bone = object && entries.find(({ node }) => nodes[node] === object)?.bone;
    if (bone) bones[bone as keyof BoneNodes] = object;
  }
  return { bones, facing: current ? '+z' : undefined };
}

/** What a VRM or a VRMA says of itself. `ownScene` is our copy of a scene that is the user's, with the same ids. */
export async function declaredByVrm(
  model: LoadedModel,
  isDrawn: boolean,
  ownScene = model.scene,
): Promise<Partial<Parsed>> {
  const copies = new Map<string, Object3D>();
  ownScene.traverse((node) => copies.set(node.uuid, node));
  const copyOf = ({ uuid }: Object3D): Object3D | undefined => copies.get(uuid);
  const { associations, json } = (model as GLTF).parser as Pick<GLTF['parser'], 'associations'> & {
    json: { extensions?: Extensions };
  };
  const nodes: Nodes = [];
  const meshes: Mesh[][] = [];
  model.scene.traverse((object) => {
    const { nodes: index, meshes: mesh } = associations.get(object) ?? {};
    if (index !== undefined) nodes[index] = copyOf(object);
    // A node of several primitives, or one that is also a bone, holds its meshes.
    let owner = index;
    for (let above = object.parent; above && owner === undefined; above = above.parent)
      owner = associations.get(above)?.nodes;
    const copy = mesh !== undefined && 'isMesh' in object && copyOf(object);
    if (copy && owner !== undefined) (meshes[owner] ??= []).push(copy as Mesh);
  });

  const face = json.extensions?.VRMC_vrm_animation;
  const body = declaredBody(json.extensions ?? {}, nodes);
  if (face) return { ...body, animations: await readFaces(model as GLTF, face) };
  return {
    ...body,
    async readAvatar(rig, scale, warn) {
      // The one import of a feature by an inner layer. It is how a VRM works with no call, and costs other games nothing.
      const { readAvatar } = await import('../../features/vrm/index.js');
      const inModel = new Set<Object3D | undefined>();
      rig.nodes[0].traverse((node) => inModel.add(node));
      const kept = nodes.map((node) => (inModel.has(node) ? node : undefined));
      return readAvatar({ json: json as never, rig, scale, nodes: kept, meshes, isDrawn, text, warn });
    },
  };
}
