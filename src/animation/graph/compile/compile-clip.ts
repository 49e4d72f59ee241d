import type { Clip } from '../../clip/clip.js';
import { checkPlaybackOptions } from '../../playback/playback-options.js';
import { Playback } from '../../playback/playback.js';
import type { ClipDefinition } from '../definition.js';
import { ClipNode } from '../nodes/clip-node.js';
import type { Blueprint, NodeSpec } from '../nodes/graph-node.js';
import type { Place } from './place.js';
import { numericSlot, type Scope } from './scope.js';

const additiveCopies = new WeakMap<Clip, Clip>();

function inForm(clip: Clip, additive: boolean): Clip {
  if (clip.additive === additive) return clip;
  if (clip.additive)
    throw new Error(`"${clip.name}" is additive. Put it after the first child of an add node.`);
  const copy = additiveCopies.get(clip) ?? clip.with({ additive: true });
  additiveCopies.set(clip, copy);
  return copy;
}

export function compileClip(
  definition: ClipDefinition<string>,
  spec: NodeSpec,
  place: Place,
  scope: Scope,
): Blueprint {
  const clip = inForm(scope.clips.get(definition.clip), scope.additive);
  const { speed, loop = true, steer = true } = definition;
  const speedSlot = typeof speed === 'string' ? place.at('speed').read(() => numericSlot(scope, speed)) : -1;
  const { repeat, from, rootMotion } = definition;
  const options = { loop, repeat, from, rootMotion, steer, speed: typeof speed === 'string' ? 1 : speed };
  checkPlaybackOptions(options, clip.duration);
  return () => {
    const playback = new Playback(clip, options);
    playback.stands = scope.stands;
    if (scope.stands && playback.role === 'drives') playback.role = 'stands';
    return new ClipNode(spec, playback, speedSlot);
  };
}
