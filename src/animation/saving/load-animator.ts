import type { SavedFields } from '../../common/saved.js';
import type { Clip } from '../clip/clip.js';
import type { GraphDefinition } from '../graph/definition.js';
import type { Graph } from '../graph/graph.js';
import { ClipNode } from '../graph/nodes/clip-node.js';
import type { GraphNode } from '../graph/nodes/graph-node.js';
import type { Action, PlayOptions } from '../playback/action.js';
import type { Animator } from '../playback/animator.js';
import type { AnimatorEvent } from '../playback/events.js';
import { checkSpeed } from '../playback/playback-options.js';
import { abandon, loadAction, saveOptions } from './actions.js';
import { checkNode, checkWindows, counterpart, missingClip } from './check-nodes.js';
import { upgradeFormat1 } from './format-1.js';
import { findWindow, rigFingerprint } from './identity.js';
import { loadMixer } from './mixers.js';
import { actionsInUse, archiveOf } from './save-animator.js';
import { ANIMATOR_FORMAT, type SavedAction, type SavedAnimator, type SavedClip } from './saved-animator.js';

export interface LoadOptions {
  /** Of actions that are alike, these are taken. */
  preferred?: readonly Action[];
  /** The graph to put in force, with `undefined` for none. If it is left out, the animator keeps its own. */
  graph?: Graph | undefined;
  /** That of the graph which was in force at the save. Only state of format 1 needs it, and can do without. */
  definition?: GraphDefinition | undefined;
}

const isSameClip = (clip: Clip, { name, duration, additive }: SavedClip): boolean =>
  clip.name === name && clip.duration === duration && clip.additive === additive;

/** The clip of that name, which may have been cut or marked since. */
function findClip({ clips }: Animator, { name, additive }: SavedClip): Clip {
  if (!clips.has(name)) throw missingClip(clips, name);
  const clip = clips.get(name);
  if (clip.additive === additive) return clip;
  throw new Error(
    `The saved animation plays "${name}" as ${additive ? 'an additive' : 'an ordinary'} clip, which it no longer is. ` +
      'Give the changed clip a name of its own.',
  );
}

/** Undoes every `setWeight`, and makes those of these that the graph still has a node for. */
function replaceWeights(animator: Animator, weights: SavedAnimator['nodeWeights']): void {
  if (animator.weights) for (const node of animator.nodes()) node.weight = node.spec.weight;
  animator.weights = undefined;
  for (const [name, weight] of weights) {
    const nodes = animator.nodes().filter(({ spec }) => spec.name === name);
    if (nodes.length > 0 && nodes.every(({ spec }) => spec.weightSlot < 0)) animator.setWeight(name, weight);
  }
}

/** The object that was saved, if it still exists, or else a new one. */
function findAction(animator: Animator, saved: SavedAction): Action {
  const options = JSON.stringify(saved.options);
  const isSame = (action: Action): boolean =>
    action.layer === saved.layer &&
    isSameClip(action.clip, saved.clip) &&
    saved.playback.openWindows.every((window) => findWindow(action.clip.windows, window) >= 0) &&
    JSON.stringify(saveOptions(action)) === options;
  const known = archiveOf(animator).withSerial(saved.serial).find(isSame);
  if (known) return known;
  const clip = findClip(animator, saved.clip);
  checkWindows(clip, saved.playback);
  const { mask } = saved.options as PlayOptions;
  const masks = saved.maskDefinition ? { [mask as string]: saved.maskDefinition } : {};
  return animator.createAction(clip, saved.options, saved.serial, masks);
}

function loadEvent(
  animator: Animator,
  root: GraphNode | undefined,
  saved: SavedFields,
  actions: Map<number, Action>,
): AnimatorEvent {
  const event: Record<string, unknown> = { ...saved };
  if (saved.type === 'actionEnd') event.action = actions.get(saved.action as number);
  else if (saved.type === 'stateChange') event.machine ??= undefined;
  else {
    const wanted = saved.clip as SavedClip;
    const inGraph = (root?.list() ?? []).flatMap((node) => (node instanceof ClipNode ? node.playback : []));
    const clips = [...animator.clips, ...[...actions.values(), ...inGraph].map(({ clip }) => clip)];
    const namesakes = clips.filter(({ name }) => name === wanted.name);
    event.clip = namesakes.find((clip) => isSameClip(clip, wanted)) ?? namesakes.at(0);
    if (!event.clip) throw missingClip(animator.clips, wanted.name);
  }
  return event as AnimatorEvent;
}

function upgrade(animator: Animator, state: SavedFields, definition?: GraphDefinition): SavedAnimator {
  if (state.format === ANIMATOR_FORMAT) return state as SavedAnimator;
  if (state.format === undefined) return upgradeFormat1(state, animator.clips, definition);
  throw new Error(
    `The saved animation is of format ${JSON.stringify(state.format)}, and this surefoot reads ${ANIMATOR_FORMAT}. Upgrade surefoot.`,
  );
}

/**
 * Checks saved state against an animator, and returns what loads it. Only this step throws, and only if a clip, a
 * window or a state that was in use is gone. Whatever has been added since starts afresh.
 *
 * The load raises no events. Saved actions that still exist stay the same objects, and those started since read as
 * interrupted.
 */
export function prepareLoad(animator: Animator, state: SavedFields, options: LoadOptions = {}): () => void {
  const { clips, mixer } = animator;
  const graph = 'graph' in options ? options.graph : animator.graph;
  const saved = upgrade(animator, state, options.definition ?? graph?.definition);
  checkSpeed('The saved timeScale', saved.timeScale);
  const root = graph === animator.graph ? mixer.root : animator.instantiate(graph);
  const savedRoot = saved.playing.graph;
  const isExact = savedRoot ? checkNode(clips, counterpart(root, savedRoot), savedRoot) : !root;

  const archive = archiveOf(animator);
  const inUse = actionsInUse(animator);
  for (const action of [...inUse, ...(options.preferred ?? [])]) archive.add(action);
  const actions = new Map(saved.actions.map((action) => [action.serial, findAction(animator, action)]));
  const events = saved.events.map((event) => loadEvent(animator, root, event, actions));
  // An inertialization is laid out by joint. It lasts a moment, so a rig that has gained joints goes without it.
  const isSameRig = saved.rig === rigFingerprint(clips.rig);
  const playing = isSameRig ? saved.playing : { ...saved.playing, inertialization: null };

  return () => {
    for (let serial = saved.actionsStarted; serial < animator.nextSerial; serial++)
      for (const action of archive.withSerial(serial)) abandon(action);
    for (const action of inUse) if (actions.get(action.serial) !== action) abandon(action);
    for (const action of saved.actions) loadAction(actions.get(action.serial)!, action);
    for (const action of actions.values()) archive.add(action);
    if (root !== mixer.root) animator.install(graph, root);
    animator.nextSerial = saved.actionsStarted;
    animator.paused = saved.paused;
    animator.timeScale = saved.timeScale;
    animator.parameters.load(saved.parameters);
    replaceWeights(animator, saved.nodeWeights);
    loadMixer(mixer, playing, actions);
    if (!isExact) mixer.reweigh();
    mixer.tick.events.splice(0, Infinity, ...events);
  };
}
