// Loaded only for a file that has VRM's extensions.
import type { AnimationClip, Object3D } from 'three';
import type { GLTF } from 'three/addons/loaders/GLTFLoader.js';
import type { ClipSource, FaceTracks } from '../../animation/clip/clip-source.js';
import type { Clip } from '../../animation/clip/clip.js';
import { printable } from '../../common/printable.js';
import { createInterpolant } from '../../compat/three-tracks.js';
import type { CharacterAsset } from '../character-asset.js';
import type { GltfJson } from './check-gltf.js';

type Target = { node?: number } | null | undefined;

/** The part of `VRMC_vrm_animation` that says which nodes stand for the face. */
export interface FaceNodes {
  expressions?: Partial<Record<'preset' | 'custom', Record<string, Target>>>;
  lookAt?: Target;
}

/** A VRMA's clip, with the tracks of those nodes as its `face`. */
function withFace(
  clip: AnimationClip,
  { expressions: named, lookAt }: FaceNodes,
  nodes: ReadonlyMap<number | undefined, Object3D>,
  scene: Object3D,
): ClipSource {
  const [body, kept] = [new Set(clip.tracks), new Set(clip.tracks)];
  function take(target: Target, path: string): FaceTracks['gaze'] {
    const node = nodes.get(target?.node);
    const track = node && clip.tracks.find(({ name }) => name === (node.name || node.uuid) + path);
    if (!track) return undefined;
    body.delete(track);
    // One in the scene keeps its track, since it is a joint of a VRMA that is loaded as a character.
    if (!scene.getObjectById(node.id)) kept.delete(track);
    const interpolant = createInterpolant(track);
    return (time) => interpolant.evaluate(time);
  }
  const expressions = new Map(
    Object.entries({ ...named?.custom, ...named?.preset }).flatMap(([name, target]) => {
      const weight = take(target, '.position');
      return weight ? [[printable(name), weight] as const] : [];
    }),
  );
  const gaze = take(lookAt, '.quaternion');
  if (!gaze && expressions.size === 0) return clip;
  const tracks = body.size > 0 ? [...kept] : [];
  const bodyEnd = Math.max(0, ...tracks.map(({ times }) => times.at(-1) ?? 0));
  return { ...clip, tracks, face: { expressions, gaze, start: 0, bodyEnd } };
}

/** A VRMA's clips, with their face tracks. The nodes of those need not be in its scene. */
export async function readFaces({ parser, scene, animations }: GLTF, face: FaceNodes): Promise<ClipSource[]> {
  const nodes = new Map<number | undefined, Object3D>();
  for (const { target } of ((parser.json as GltfJson).animations ?? []).flatMap(
    ({ channels = [] }) => channels,
  ))
    if (target?.node !== undefined)
      nodes.set(target.node, (await parser.getDependency('node', target.node)) as Object3D);
  return animations.map((clip) => withFace(clip, face, nodes, scene));
}

/** Says which of these clips' face tracks the character has nothing to show with. */
export function warnOfLostFaces(
  { name, vrm, scene }: Pick<CharacterAsset, 'name' | 'vrm' | 'scene'>,
  clips: Iterable<Clip>,
  job: { warn(message: string): void },
): void {
  // A bare rig only lends its clips.
  if (!scene.getObjectByProperty('isMesh', true)) return;
  for (const { name: clip, face } of clips) {
    const lost = [...(face?.expressions.keys() ?? [])].filter((one) => !vrm?.expressions.includes(one));
    if (face?.gaze && !vrm?.hasGaze) lost.push('the gaze');
    if (lost.length > 0)
      job.warn(
        `${name} has no face to show ${lost.join(', ')} with, so the clip "${clip}" plays without. Use a VRM that has.`,
      );
  }
}
