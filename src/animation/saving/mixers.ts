import { Vector3 } from 'three';
import type { ActionLayer } from '../playback/action-layer.js';
import type { Action } from '../playback/action.js';
import type { Mixer } from '../playback/mixer.js';
import { Inertia } from '../pose/inertia.js';
import type { PoseLayout } from '../pose/pose-layout.js';
import type { SavedInertia, SavedLayer, SavedMixer } from './saved-animator.js';

/** Several times quicker than `Array.from`, which goes through an iterator. */
function toList(values: Float32Array): number[] {
  const list = new Array<number>(values.length);
  for (let at = 0; at < values.length; at++) list[at] = values[at];
  return list;
}

function saveInertia({ offset, velocity, duration, dt, elapsed, lastElapsed }: Inertia): SavedInertia {
  return {
    poseOffset: toList(offset),
    poseVelocity: toList(velocity),
    seconds: duration,
    tickSeconds: dt,
    time: elapsed,
    previousTime: lastElapsed,
  };
}

function loadInertia(layout: PoseLayout, saved: SavedInertia): Inertia {
  const [offset, velocity] = [new Float32Array(saved.poseOffset), new Float32Array(saved.poseVelocity)];
  const inertia = new Inertia(layout, offset, velocity, saved.seconds, saved.tickSeconds);
  inertia.elapsed = saved.time;
  inertia.lastElapsed = saved.previousTime;
  return inertia;
}

function saveLayer({ index, fades, queue, inertia }: ActionLayer): SavedLayer {
  const fade = fades.save((action) => action?.serial ?? null);
  return { layer: index, fade, queued: queue.map(({ serial }) => serial), inertializeSeconds: inertia };
}

/** With no state, it becomes idle. */
function loadLayer(
  layer: ActionLayer,
  saved: SavedLayer | undefined,
  actions: ReadonlyMap<number, Action>,
): void {
  if (saved) layer.fades.load(saved.fade, (serial) => (serial === null ? undefined : actions.get(serial)));
  else layer.fades.reset(undefined);
  layer.queue.splice(0, Infinity, ...(saved?.queued ?? []).map((serial) => actions.get(serial)!));
  layer.inertia = saved?.inertializeSeconds ?? 0;
}

export function saveMixer({ tick, root, layers, inertia, travelGap }: Mixer): SavedMixer {
  return {
    output: tick.save(),
    graph: root?.save(tick) ?? null,
    actionLayers: layers.filter(({ isIdle }) => !isIdle).map(saveLayer),
    inertialization: inertia ? { pose: saveInertia(inertia), travelOffset: travelGap!.toArray() } : null,
  };
}

export function loadMixer(mixer: Mixer, saved: SavedMixer, actions: ReadonlyMap<number, Action>): void {
  const { actionLayers, inertialization } = saved;
  mixer.tick.load(saved.output);
  mixer.root?.load(saved.graph ?? undefined, mixer.tick);
  for (const { layer } of actionLayers) mixer.layer(layer);
  for (const layer of mixer.layers) {
    const state = actionLayers.find((other) => other.layer === layer.index);
    loadLayer(layer, state, actions);
  }
  mixer.inertia = inertialization ? loadInertia(mixer.rig.layout, inertialization.pose) : undefined;
  mixer.travelGap = inertialization ? new Vector3().fromArray(inertialization.travelOffset) : undefined;
}
