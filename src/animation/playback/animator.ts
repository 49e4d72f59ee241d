import { Matrix4, Vector3 } from 'three';
import { checkNumber } from '../../common/checks.js';
import type { SavedFields } from '../../common/saved.js';
import { unknownName } from '../../common/unknown-name.js';
import type { ClipLike, ClipSet } from '../clip/clip-set.js';
import type { Clip } from '../clip/clip.js';
import { clipsOf, type Graph, type HasClips } from '../graph/graph.js';
import { ClipNode } from '../graph/nodes/clip-node.js';
import type { GraphNode } from '../graph/nodes/graph-node.js';
import { MachineNode } from '../graph/nodes/machine-node.js';
import type { BUILT_IN_PARAMETERS, ParameterDefinitions, ParameterValue } from '../graph/parameters.js';
import type { RootDelta } from '../motion/root-delta.js';
import { resolveMask } from '../rig/mask.js';
import { ActionArchive } from '../saving/action-archive.js';
import { prepareLoad } from '../saving/load-animator.js';
import { saveAnimator } from '../saving/save-animator.js';
import type { SavedAnimator } from '../saving/saved-animator.js';
import { Action, checkPlayOptions, type PlayOptions } from './action.js';
import type { AnimatorEvent } from './events.js';
import { Mixer } from './mixer.js';
import { ParameterValues } from './parameter-values.js';
import { checkSpeed } from './playback-options.js';
import type { Playback } from './playback.js';
import { EVERYONE, type Audience } from './tick.js';

const NO_EVENTS: readonly AnimatorEvent[] = /* @__PURE__ */ Object.freeze([]);

/** A graph's own parameters, and the built-in ones that it does not shadow. */
export type AllParameters<Own> = Own & Omit<typeof BUILT_IN_PARAMETERS, keyof Own>;

/**
 * One character's animation: its place in a graph, and the actions that play over that.
 * A simulation advances it on the tick and poses it for each frame. On its own, call `advance`.
 */
export class Animator<Parameters extends ParameterDefinitions = ParameterDefinitions> {
  /** What it can play. */
  readonly clips: ClipSet;
  /** While paused, nothing moves: no clock, fade or transition. */
  paused = false;
  /** @internal */
  readonly mixer: Mixer;
  /** @internal */
  readonly parameters: ParameterValues;
  /** @internal The serial of the next action. */
  nextSerial = 0;
  /** @internal What `setWeight` was given, by node. */
  weights: Map<string, number> | undefined;
  /** @internal Its simulation is gone, so nothing would ever advance it. */
  disposed = false;
  private archived: ActionArchive | undefined;
  private scale = 1;
  private allNodes: GraphNode[] | undefined;

  constructor(
    character: HasClips,
    /** The shared graph that it runs, if it has one. */
    readonly graph?: Graph<Parameters>,
  ) {
    this.clips = clipsOf(character);
    const { rig } = this.clips;
    if (graph && graph.clips?.rig !== rig) {
      throw new Error(
        `The graph was not built for ${rig.name}. Build it with createGraph(character, definition).`,
      );
    }
    this.parameters = new ParameterValues(graph?.parameters);
    this.mixer = new Mixer(rig, this.parameters, graph?.instantiate());
  }

  /** Scales the time of everything that plays. Default 1. */
  get timeScale(): number {
    return this.scale;
  }

  set timeScale(scale: number) {
    this.scale = checkSpeed('timeScale', scale);
  }

  /** The root motion of the last tick, blended with the pose's own weights. */
  get rootDelta(): Readonly<RootDelta> {
    return this.mixer.tick.motion;
  }

  /** The graph's clips that have some influence, and then the actions, from the lowest layer up. */
  get playing(): Playback[] {
    const clips = (this.mixer.root?.listMade() ?? []).filter((node) => node instanceof ClipNode);
    const inGraph = clips.map(({ playback }) => playback).filter(({ influence }) => influence > 0);
    return [...inGraph, ...this.mixer.layers.flatMap(({ actions }) => actions)];
  }

  /** Whether the clip has influence in the graph, or is an action that has not ended or still holds its pose. */
  isPlaying(clip: ClipLike): boolean {
    const { name } = this.clips.get(clip);
    const isOver = (playback: Playback): boolean =>
      playback instanceof Action &&
      (playback.outcome === 'interrupted' || (playback.done && !playback.options.hold));
    return this.playing.some((playback) => playback.clip.name === name && !isOver(playback));
  }

  /**
   * Plays a clip over the graph, and then returns to the graph. Asking for the loop that is already
   * playing returns its action, and applies only a new `speed` or `weight`.
   *
   * @example
   * animator.play('Roll');
   * animator.play('Wave', { mask: 'upperBody' });
   * animator.play('Attack2', { queue: true, onEnd: (outcome) => console.log(outcome) });
   */
  play(wanted: ClipLike, options: PlayOptions = {}): Action {
    if (this.disposed)
      throw new Error('play() was called after dispose(). Spawn a character in a new simulation.');
    const clip = this.clips.get(wanted);
    checkPlayOptions(options, clip);
    const hold = options.hold ?? (clip.duration === 0 || !this.graph);
    const action = this.createAction(clip, { ...options, hold }, this.nextSerial);
    const { mask } = action;
    const layer = this.mixer.layer(action.layer);

    const { current } = layer;
    const isSameLoop = options.loop && options.repeat === undefined && current?.options.loop === options.loop;
    if (isSameLoop && current.clip === clip && current.mask === mask && current.passes === Infinity) {
      current.speed = options.speed ?? current.speed;
      current.weight = options.weight ?? current.weight;
      return current;
    }
    this.nextSerial++;
    this.archived?.add(action);
    if (options.queue) layer.enqueue(action);
    else layer.play(action);
    return action;
  }

  /** Stops every action, queued ones too. `fade` is in seconds, and is each action's own if left out. */
  stop(fade?: number): void {
    checkNumber('fade', fade ?? 0, 0);
    for (const layer of this.mixer.layers) layer.stopAll(fade);
  }

  /** Sets `paused`. */
  pause(): void {
    this.paused = true;
  }

  /** Clears `paused`. */
  resume(): void {
    this.paused = false;
  }

  /** Sets a parameter. A trigger is set with `true`, and reset with `false`. */
  set<Name extends keyof AllParameters<Parameters> & string>(
    name: Name,
    value: ParameterValue<AllParameters<Parameters>[Name]>,
  ): void {
    this.parameters.set(name, value);
  }

  /** A parameter as the graph sees it, after damping. */
  get<Name extends keyof AllParameters<Parameters> & string>(
    name: Name,
  ): ParameterValue<AllParameters<Parameters>[Name]> {
    return this.parameters.get(name) as ParameterValue<AllParameters<Parameters>[Name]>;
  }

  /** Sets a trigger, which stays set until a transition uses it. */
  trigger(name: keyof Parameters & string): void {
    this.parameters.set(name, true);
  }

  /** Sets the weight of the graph's nodes of this name. */
  setWeight(node: string, weight: number): void {
    checkNumber(`The weight of "${node}"`, weight, 0);
    const nodes = this.named('node', node, this.nodes());
    if (nodes.some(({ spec }) => spec.weightSlot >= 0)) {
      throw new Error(`Node "${node}" takes its weight from a parameter. Set that parameter instead.`);
    }
    for (const found of nodes) found.weight = weight;
    this.mixer.tick.stir();
    (this.weights ??= new Map()).set(node, weight);
  }

  /** The state that a machine is in or fading to. With no name, that of the graph's first machine, if it has one. */
  state(machine?: string): string | undefined {
    const nodes = machine === undefined ? (this.mixer.root?.listMade() ?? []) : this.nodes();
    const machines = nodes.filter((node) => node instanceof MachineNode);
    return (machine === undefined ? machines : this.named('machine', machine, machines)).at(0)?.state;
  }

  /** Every parameter's value and every machine's state, for debugging. An unnamed machine goes by its index. */
  inspect(): { parameters: Record<string, number | boolean>; states: Record<string, string> } {
    const machines = this.nodes().filter((node) => node instanceof MachineNode);
    const states = Object.fromEntries(machines.map(({ spec, state }, index) => [spec.name ?? index, state]));
    return { parameters: this.parameters.list(), states };
  }

  /** A joint's matrix in model space at the last tick. It samples the whole pose, and needs no view. */
  getJointMatrix(joint: string, out: Matrix4 = new Matrix4()): Matrix4 {
    const { rig } = this.clips;
    const index = rig.joint(joint);
    return rig.stack.aside(() => {
      this.mixer.pose(1);
      rig.stack.walkHierarchy();
      return rig.stack.readModelMatrix(index, out);
    });
  }

  /** A joint's position in model space at the last tick. */
  getJointPosition(joint: string, out: Vector3 = new Vector3()): Vector3 {
    return out.setFromMatrixPosition(this.getJointMatrix(joint));
  }

  /** Moves an animator that is in no simulation on by one tick, calls any `onEnd`, and returns its events. */
  advance(seconds: number): readonly AnimatorEvent[] {
    this.tick(checkNumber('The time to advance by', seconds, 0, 3600));
    if (this.mixer.tick.events.length === 0) return NO_EVENTS;
    const events = this.mixer.tick.events.splice(0);
    for (const event of events) {
      if (event.type === 'actionEnd') event.action.options.onEnd?.(event.outcome, event.action);
    }
    return events;
  }

  /** @internal One tick. Its events stay with the mixer until they are taken. */
  tick(seconds: number, audience: Readonly<Audience> = EVERYONE): void {
    const { mixer } = this;
    mixer.tick.dt = this.paused ? 0 : seconds * this.scale;
    mixer.tick.audience = audience;
    mixer.advance();
  }

  /**
   * @internal All that decides later ticks, and the pose within the last, as plain data. `held` are actions
   * that the caller will look up after a load: they are saved even if they are over.
   */
  save(held: readonly Action[] = []): SavedFields {
    return saveAnimator(this, held);
  }

  /**
   * @internal Goes back, or on, to a saved state, and raises no events. Saved actions that still exist stay the
   * same objects, and those started since read as interrupted. State that does not fit throws and changes nothing.
   */
  load(saved: SavedFields): void {
    this.prepareLoad(saved)();
  }

  /** @internal `load` in two steps, for loading many or none: this one throws, and the one returned does not. */
  prepareLoad(saved: SavedFields, preferred: readonly Action[] = []): () => void {
    return prepareLoad(this, saved as SavedAnimator, preferred);
  }

  /** @internal After a load, the action whose `serial` this was. */
  findAction(serial: number): Action | undefined {
    return this.archive.withSerial(serial).at(0);
  }

  /** @internal An animator that is never saved keeps none. */
  get archive(): ActionArchive {
    return (this.archived ??= new ActionArchive());
  }

  /** @internal An action that has not been started. */
  createAction(clip: Clip, options: PlayOptions, serial: number): Action {
    const asked =
      options.mask === undefined
        ? undefined
        : resolveMask(clip.rig, options.mask, this.graph?.definition.masks);
    const layer = this.mixer.layer(options.layer ?? (clip.additive ? 2 : asked ? 1 : 0));
    return new Action(clip, options, asked?.times(clip.reach) ?? clip.reach, layer, serial);
  }

  /** @internal Undoes every `setWeight`, and makes these. */
  replaceWeights(weights: readonly (readonly [string, number])[]): void {
    if (this.weights) for (const node of this.nodes()) node.weight = node.spec.weight;
    this.weights = undefined;
    for (const [node, weight] of weights) this.setWeight(node, weight);
  }

  private nodes(): GraphNode[] {
    return (this.allNodes ??= this.mixer.root?.list() ?? []);
  }

  private named<Node extends GraphNode>(kind: string, name: string, nodes: Node[]): Node[] {
    const found = nodes.filter(({ spec }) => spec.name === name);
    if (found.length > 0) return found;
    throw new Error(unknownName('The graph', kind, name, new Set(nodes.map(({ spec }) => spec.name ?? ''))));
  }
}
