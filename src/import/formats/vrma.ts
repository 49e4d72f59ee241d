// Loaded only for a file that has VRM's extensions.
import type { KeyframeTrack, Object3D } from 'three';
import type { ClipSource, FaceTracks } from '../../animation/clip/clip-source.js';
import type { Clip } from '../../animation/clip/clip.js';
import { printable } from '../../common/printable.js';
import { createInterpolant } from '../../compat/three-tracks.js';
import type { CharacterAsset } from '../character-asset.js';

type Target = { node?: number } | null | undefined;

/** The part of `VRMC_vrm_animation` that says which nodes stand for the face. */
export interface FaceNodes {
  expressions?: Partial<Record<'preset' | 'custom', Record<string, Target>>>;
  lookAt?: Target;
}

/** A VRMA's clip, with the tracks of those nodes as its `face`. */
export function withFace(
  clip: ClipSource,
  { expressions: named, lookAt }: FaceNodes,
  nodes: readonly (Object3D | undefined)[],
): ClipSource {
  const others = new Set(clip.tracks);
  function take(target: Target, path: string): FaceTracks['gaze'] {
    const node = nodes[target?.node ?? -1];
    const track = node && clip.tracks.find(({ name }) => name === (node.name || node.uuid) + path);
    if (!track) return undefined;
    others.delete(track);
    const interpolant = createInterpolant(track as KeyframeTrack);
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
  // Beside a body's tracks they stay, since they are checked with those, and are joints of a VRMA that is a character.
  return {
    ...clip,
    tracks: others.size > 0 ? clip.tracks : [],
    face: { expressions, gaze, start: 0, bodyEnd: Infinity },
  };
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
