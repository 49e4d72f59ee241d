import type { Object3D } from 'three';
import { ClipSet } from '../animation/clip/clip-set.js';
import type { ClipSource } from '../animation/clip/clip-source.js';
import type { ClipOptions } from '../animation/clip/clip.js';
import type { GraphDefinition } from '../animation/graph/definition.js';
import type { ParameterDefinitions } from '../animation/graph/parameters.js';
import { Animator } from '../animation/playback/animator.js';
import { Rig } from '../animation/rig/rig.js';
import { describe } from '../common/checks.js';
import { printable } from '../common/printable.js';
import { checkOptionNames, unknownName } from '../common/unknown-name.js';
import type { Animated } from './components.js';
import type { Context } from './context.js';
import { buildGraph } from './spawn.js';

/** The options of `sim.animate`. */
export interface AnimateOptions<Parameters extends ParameterDefinitions = ParameterDefinitions> {
  /** Default: none, so that nothing plays until `animator.play`. */
  graph?: GraphDefinition<Parameters>;
  /** Cuts, events and windows, by clip name. */
  clipOptions?: Readonly<Record<string, ClipOptions>>;
}

/** The components of an object that is animated where it stands. */
export function createAnimated(
  context: Context,
  object3d: Object3D,
  sources: readonly ClipSource[],
  options: AnimateOptions,
): Animated {
  checkOptionNames('animate()', options, ['graph', 'clipOptions']);
  if (!object3d?.isObject3D)
    throw new TypeError(`animate() got ${describe(object3d)}. Give an Object3D, then its clips.`);
  const given: unknown = sources;
  if (!Array.isArray(given) || !sources.every((source) => Array.isArray(source?.tracks))) {
    throw new TypeError(
      `The clips given to animate() are ${describe(sources)}. Give a list of THREE.AnimationClip.`,
    );
  }
  const { graph, clipOptions = {} } = options;
  const rig = new Rig(object3d, sources, { name: printable(object3d.name) || undefined, isCharacter: false });
  const names = sources.map(({ name }) => name);
  const stray = Object.keys(clipOptions).find((name) => !names.includes(name));
  if (stray !== undefined) throw new Error(unknownName(rig.name, 'clip', stray, names));

  const clips = new ClipSet(rig);
  for (const source of sources) {
    // three allows two clips of one name, and the second can still be played by its index.
    const wanted = printable(source.name);
    const name = clips.has(wanted) ? `${wanted} ${clips.size}` : wanted;
    const { unboundTracks } = clips.add(source, { name, ...clipOptions[source.name] });
    if (unboundTracks.length === 0) continue;
    const fault = `${rig.name} has nothing for these tracks of clip "${name}": ${printable(unboundTracks.join(', '))}.`;
    if (unboundTracks.length === source.tracks.length)
      throw new Error(`${fault} Check the names of its nodes.`);
    console.warn(`${fault} They are left out.`);
  }
  return { object3d, animator: new Animator(clips, graph && buildGraph(context, clips, graph)) };
}
