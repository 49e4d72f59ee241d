import {
  PropertyBinding,
  QuaternionKeyframeTrack,
  VectorKeyframeTrack,
  type KeyframeTrack,
  type Object3D,
} from 'three';
import { isKeyed, type ClipSource, type FaceTracks, type Track } from '../../animation/clip/clip-source.js';
import { findTrackTarget } from '../../animation/rig/track-target.js';
import { createInterpolant } from '../../compat/three-tracks.js';
import { nameKey, originalName } from '../body/names.js';
import { LIMITS } from '../limits.js';
import { nodesOf } from '../read/copy-model.js';

/** A track, with the node that it animates. */
export interface Channel {
  node: Object3D;
  /** From the node on, as in `.position`. */
  path: string;
  track: Track;
}

/** A clip while it is being imported. Its tracks may be the user's, so they are replaced and never changed. */
export interface Take {
  name: string;
  /** As the file has it. */
  originalName: string;
  duration: number;
  blendMode?: number;
  channels: Channel[];
  face?: FaceTracks;
  /** The tracks that point at nothing in their own file. */
  unbound: Track[];
  /** The seconds that were cut from its start. */
  trimmed: number;
}

export const TRANSFORMS = ['position', 'quaternion', 'scale'] as const;
export type Transform = (typeof TRANSFORMS)[number];

export const endOf = (track: Track): number =>
  isKeyed(track) ? track.times[track.times.length - 1] : Infinity;

/** A track that differs from this one in `changes` alone. glTF's splines keep their own interpolant. */
export const changed = (track: Track, changes: Partial<KeyframeTrack>): Track =>
  Object.assign(Object.create(Object.getPrototypeOf(track) as object) as Track, track, changes);

/** The track's value at a time. The next call overwrites the result. */
export function samplerOf(track: Track): (time: number) => ArrayLike<number> {
  if (!isKeyed(track)) return (time) => track.value(time) as ArrayLike<number>;
  const interpolant = createInterpolant(track);
  return (time) => interpolant.evaluate(time);
}

export function keyedChannel(
  node: Object3D,
  transform: Transform,
  times: ArrayLike<number>,
  values: number[],
): Channel {
  const Keyed = transform === 'quaternion' ? QuaternionKeyframeTrack : VectorKeyframeTrack;
  return { node, path: `.${transform}`, track: new Keyed(`${node.name}.${transform}`, times, values) };
}

export const hasTracks = ({ channels, unbound, face }: Take): boolean =>
  channels.length + unbound.length > 0 || face !== undefined;

export const nodesMovedBy = (takes: readonly Take[]): Set<Object3D> =>
  new Set(takes.flatMap(({ channels }) => channels.map(({ node }) => node)));

/** Finds nodes by a name as any program may have written it. */
export function nodeFinder(root: Object3D): (name: string) => Object3D | undefined {
  const [exact, loose] = [new Map<string, Object3D>(), new Map<string, Object3D>()];
  for (const node of nodesOf(root).reverse()) {
    for (const name of [originalName(node), node.name]) {
      exact.set(name, node);
      loose.set(nameKey(name), node);
    }
  }
  return (name) => (nameKey(name) === '' ? undefined : (exact.get(name) ?? loose.get(nameKey(name))));
}

/** The node's name and the path in a track's name, even one that three cannot read. */
export function splitTrackName(name: string): [node: string, path: string] {
  const parts =
    /^(.*?)(\.(?:position|quaternion|rotation|scale|morphTarget|material|visible)[^]*|\.[^.]*)$/.exec(name);
  return parts ? [parts[1].replace(/^.*\.bones\[(.*)\]$/, '$1'), parts[2]] : [name, ''];
}

function checkKeys(track: KeyframeTrack): void {
  const { name, times, values } = track;
  const isBad = (value: unknown): boolean => typeof value === 'number' && !Number.isFinite(value);
  const bad = values.findIndex(isBad);
  if (bad >= 0) {
    const time = times[Math.floor(bad / track.getValueSize())];
    throw new RangeError(
      `its track ${name} holds ${values[bad]} at ${time.toFixed(3)} s. Mend or delete that key.`,
    );
  }
  const key = times.findIndex((time, index) => isBad(time) || time < times[index - 1]);
  if (key >= 0)
    throw new RangeError(
      `key ${key} of its track ${name} is at time ${times[key]}, out of order. Mend or delete that key.`,
    );
}

/** Checks clips, and binds their tracks to the nodes under `root`. Clips with no keys are left out. */
export function bindTakes(root: Object3D, clips: readonly ClipSource[], file: string): Take[] {
  const find = nodeFinder(root);
  const targets = new Map<string, Omit<Channel, 'track'> | undefined>();
  function resolve(trackName: string): Omit<Channel, 'track'> | undefined {
    const [name, path] = splitTrackName(trackName);
    const node = find(name);
    const target = node && /[:/]/.test(name) ? undefined : findTrackTarget(root, trackName);
    if (target) return { node: target.node, path: 'path' in target ? target.path : path };
    return node && { node, path };
  }

  const takes = clips.map((clip): Take => {
    const tracks = clip.tracks.filter((track) => !isKeyed(track) || track.times.length > 0);
    const { name, duration, blendMode, face } = clip;
    const take: Take = {
      name,
      originalName: name,
      duration,
      blendMode,
      face,
      channels: [],
      unbound: [],
      trimmed: 0,
    };
    try {
      for (const track of tracks) {
        if (isKeyed(track)) checkKeys(track);
        if (!targets.has(track.name)) targets.set(track.name, resolve(track.name));
        const target = targets.get(track.name);
        if (target) take.channels.push({ ...target, track });
        else take.unbound.push(track);
      }
      if (tracks.length > 0 && !(duration >= 0 && duration <= LIMITS.duration)) {
        throw new RangeError(
          `its duration is ${duration} s, and the limit is ${LIMITS.duration}. Check its key times, or cut it shorter.`,
        );
      }
    } catch (error) {
      throw new Error(`${file}, clip "${name}": ${(error as Error).message}`, { cause: error });
    }
    return take;
  });
  return takes.filter(hasTracks);
}

/** Turns takes into clips whose tracks three's own rules bind under `root`. */
export function clipMaker(root: Object3D): (take: Omit<Take, 'originalName' | 'trimmed'>) => ClipSource {
  const firstOfName = new Map(
    nodesOf(root)
      .reverse()
      .map((node) => [node.name, node]),
  );
  const idOf = (node: Object3D): string => {
    const { name } = node;
    return name && name === PropertyBinding.sanitizeNodeName(name) && firstOfName.get(name) === node
      ? name
      : node.uuid;
  };
  return ({ name, duration, blendMode, face, channels, unbound }) => {
    const tracks = channels.map(({ node, path, track }) => changed(track, { name: idOf(node) + path }));
    return { name, duration, blendMode, face, tracks: [...tracks, ...unbound] };
  };
}
