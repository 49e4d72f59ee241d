import { Box3, Group, Vector3, type AnimationClip, type Object3D } from 'three';
import { clone } from 'three/addons/utils/SkeletonUtils.js';
import { ClipSet } from '../animation/clip/clip-set.js';
import { findRoles } from '../animation/graph/roles.js';
import { Rig } from '../animation/rig/rig.js';
import { checkNumber } from '../common/checks.js';
import { checkOptionNames } from '../common/unknown-name.js';
import type { CharacterAsset } from './character-asset.js';
import { parseGltf, type LoadedModel } from './parse-gltf.js';
import { nameOf, readSource, type FileSource } from './read-source.js';

/** A URL, a file path under Node, bytes, a `Blob`, or what a three.js loader gave. */
export type CharacterSource = FileSource | LoadedModel;

export interface LoadCharacterOptions {
  /** What errors call the character. Default: its file's name. */
  name?: string;
  /** More files of clips for the same skeleton: a list, or by the name that each clip should have. */
  clips?: readonly CharacterSource[] | Readonly<Record<string, CharacterSource>>;
  /** Scales the character to this height, in metres. Default: it keeps its size. */
  height?: number;
}

const isLoaded = (source: CharacterSource): source is LoadedModel =>
  typeof source === 'object' && 'scene' in source;

async function load(source: CharacterSource): Promise<LoadedModel> {
  if (isLoaded(source)) return source;
  try {
    return await parseGltf(await readSource(source));
  } catch (error) {
    throw new Error(`${nameOf(source)} could not be loaded: ${(error as Error).message}`, { cause: error });
  }
}

async function loadClips(sources: NonNullable<LoadCharacterOptions['clips']>): Promise<AnimationClip[]> {
  const lists = Object.entries<CharacterSource>(sources as Record<string, CharacterSource>).map(
    async ([name, source]) => {
      const { animations = [] } = await load(source);
      return Array.isArray(sources)
        ? animations
        : animations.slice(0, 1).map((clip) => Object.assign(clip.clone(), { name }));
    },
  );
  return (await Promise.all(lists)).flat();
}

/** A copy, with the same ids, since tracks find unnamed joints by them. */
function copyModel(source: Object3D): Object3D {
  const ids: string[] = [];
  source.traverse(({ uuid }) => ids.push(uuid));
  const copy = clone(source);
  copy.traverse((node) => {
    Object.assign(node, { uuid: ids.shift() });
    node.castShadow = node.receiveShadow = true;
  });
  return copy;
}

function measureHeight(scene: Object3D): number {
  scene.updateMatrixWorld(true);
  const bounds = new Box3().setFromObject(scene, true);
  if (bounds.isEmpty()) scene.traverse((node) => bounds.expandByPoint(node.getWorldPosition(new Vector3())));
  return bounds.max.y - Math.min(0, bounds.min.y) || 1.8;
}

/**
 * Loads a character and prepares its clips. What is given is not modified.
 *
 * @example
 * const character = await loadCharacter('hero.glb', { clips: { Roll: 'roll.glb' }, height: 1.8 });
 */
export async function loadCharacter(
  source: CharacterSource,
  options: LoadCharacterOptions = {},
): Promise<CharacterAsset> {
  checkOptionNames('loadCharacter()', options, ['name', 'clips', 'height']);
  if (options.height !== undefined) checkNumber('The option "height"', options.height, 0.01);
  const [model, more] = await Promise.all([load(source), loadClips(options.clips ?? [])]);
  const name = options.name ?? (isLoaded(source) ? source.scene.name || 'The character' : nameOf(source));

  const scene = new Group().add(copyModel(model.scene));
  const ownHeight = measureHeight(scene);
  const height = options.height ?? ownHeight;
  scene.scale.setScalar(height / ownHeight);

  const sources = [...(model.animations ?? []), ...more];
  const rig = new Rig(scene, sources, { name, height });
  const clips = new ClipSet(rig);
  for (const clip of sources) clips.add(clip);
  return { name, scene, rig, clips, roles: findRoles(clips), height, radius: height / 6, warnings: [] };
}
