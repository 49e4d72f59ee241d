import { Matrix4, Vector3 } from 'three';
import { checkNumber } from '../../common/checks.js';
import { checkOptionNames, unknownName } from '../../common/unknown-name.js';
import type { ClipLike, ClipSet } from '../clip/clip-set.js';
import type { Clip } from '../clip/clip.js';
import type { GraphDefinition } from '../graph/definition.js';
import type { GaitPlayer } from '../graph/gait-player.js';
import { clipsOf, createGraph, Graph, type HasClips } from '../graph/graph.js';
import type { NodeKind } from '../graph/node-kind.js';
import type { GraphNode } from '../graph/nodes/graph-node.js';
import { MachineNode } from '../graph/nodes/machine-node.js';
import {
  BUILT_IN_SLOT,
  type BUILT_IN_PARAMETERS,
  type BuiltInParameter,
  type ParameterDefinitions,
  type ParameterValue,
} from '../graph/parameters.js';
import type { RootDelta } from '../motion/root-delta.js';
import type { Pose } from '../pose/pose.js';
import { readPose } from '../pose/read-pose.js';
import { resolveMask } from '../rig/mask.js';
import type { ActionArchive } from '../saving/action-archive.js';
import { Action, checkPlayOptions, DEFAULT_FADE, type Blockable, type PlayOptions } from './action.js';
import type { AnimatorEvent } from './events.js';
import { Mixer } from './mixer.js';
import { ParameterValues } from './parameter-values.js';
import { checkSpeed } from './playback-options.js';
import type { Playback } from './playback.js';
import type { RootMotionOutput } from './root-motion-output.js';
import { EVERYONE, type Audience } from './tick.js';

const NO_EVENTS: readonly AnimatorEvent[] = /* @__PURE__ */ Object.freeze([]);

/** A graph's own parameters, and the built-in ones that it does not shadow. */
export type AllParameters<Own> = Own & Omit<typeof BUILT_IN_PARAMETERS, keyof Own>;

/** The options of `animator.setGraph`. */
export interface SetGraphOptions {
  /** Seconds over which the old pose gives way to the new graph's. 0 is a cut. Default 0.15. */
  fade?: number;
}

const logError = (error: unknown): void => console.error(error);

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
  parameters: ParameterValues;
  /** @internal The kinds of custom node that a definition given to `setGraph` may use. */
  nodeKinds: ReadonlyMap<string, NodeKind> | undefined;
  /** @internal Hears of a throw in a custom node, once the tick is over. */
  onError: (error: unknown) => void = logError;
  /** @internal The serial of the next action. */
  nextSerial = 0;
  /** @internal What `setWeight` was given, by node. */
  weights: Map<string, number> | undefined;
  /** @internal Its simulation is gone, so nothing would ever advance it. */
  disposed = false;
  /** @internal The actions that a load may bring back. */
  archive: ActionArchive | undefined;
  private ownGraph: Graph<Parameters> | undefined;
  private scale = 1;
  private allNodes: GraphNode[] | undefined;

  constructor(character: HasClips, graph?: Graph<Parameters>) {
    this.clips = clipsOf(character);
    const root = this.instantiate(graph);
    this.ownGraph = graph;
    this.parameters = new ParameterValues(graph?.parameters);
    this.mixer = new Mixer(this.clips.rig, this.parameters, root);
    this.mixer.tick.animator = this;
  }

  /** The shared graph that it runs, if it has one. */
  get graph(): Graph<Parameters> | undefined {
    return this.ownGraph;
  }

  /** Scales the time of everything that plays. Default 1. */
  get timeScale(): number {
    return this.scale;
  }

  set timeScale(scale: number) {
    this.scale = checkSpeed('timeScale', scale);
  }

  /** What plays its `locomotion` nodes, if they do not play themselves. It is not saved. Default undefined. */
  get gaitPlayer(): GaitPlayer | undefined {
    return this.mixer.tick.gaitPlayer;
  }

  set gaitPlayer(player: GaitPlayer | undefined) {
    this.mixer.tick.gaitPlayer = player;
    this.mixer.tick.markDirty();
  }

  /** The root motion of the last tick, blended with the pose's own weights. */
  get rootDelta(): Readonly<RootDelta> {
    return this.mixer.tick.motion;
  }

  /**
   * The whole root-motion output of the last tick, as a controller takes it. It is always the same object.
   *
   * @example
   * hero.controller.rootMotion.copy(animator.rootMotion);
   */
  get rootMotion(): RootMotionOutput {
    return this.mixer.tick.output;
  }

  /** The graph's clips that have some influence, and then the actions, from the lowest layer up. */
  get playing(): Playback[] {
    const playing: Playback[] = [];
    this.forEachPlaying((playback) => playing.push(playback));
    return playing;
  }

  /** Visits what `playing` lists, in the same order, and allocates nothing. */
  forEachPlaying(visit: (playback: Playback) => void): void {
    const { root, layers } = this.mixer;
    root?.forEachPlaying(visit);
    for (let index = 0; index < layers.length; index++) layers[index].forEachPlaying(visit);
  }

  /** Whether the clip has influence in the graph, or is an action that has not ended or still holds its pose. */
  isPlaying(clip: ClipLike): boolean {
    const { name } = this.clips.get(clip);
    const isOver = (playback: Playback): boolean =>
      playback instanceof Action &&
      (playback.outcome === 'interrupted' || (playback.done && !playback.options.hold));
    return this.playing.some((playback) => playback.clip.name === name && !isOver(playback));
  }

  /** The action that keeps the character from this by its `blocks` option, if any does. */
  blockerOf(what: Blockable): Action | undefined {
    const { layers } = this.mixer;
    for (let index = 0; index < layers.length; index++) {
      const { current } = layers[index];
      if (current?.options.blocks?.includes(what) && (!current.outcome || current.options.hold))
        return current;
    }
    return undefined;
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
    this.archive?.add(action);
    if (options.queue) layer.enqueue(action);
    else layer.play(action);
    return action;
  }

  /**
   * Swaps the graph, or with `undefined` removes it. Actions play on, and parameters of the same name and type keep
   * their values. The old graph's open windows end as interrupted. A graph that is refused changes nothing.
   *
   * @returns The animator, typed for the new graph's parameters.
   * @example
   * hero.animator.setGraph({ root: 'Swim' }, { fade: 0.3 });
   */
  setGraph<const Next extends ParameterDefinitions = Record<never, never>>(
    graph: Graph<Next> | GraphDefinition<Next> | undefined,
    options: SetGraphOptions = {},
  ): Animator<Next> {
    checkOptionNames('setGraph', options, ['fade']);
    const fade = checkNumber('fade', options.fade ?? DEFAULT_FADE, 0);
    const isBuilt = graph === undefined || graph instanceof Graph;
    const next: Graph | undefined = isBuilt
      ? graph
      : createGraph(this.clips, graph, { nodes: this.nodeKinds });
    if (next !== this.ownGraph) {
      const root = this.instantiate(next);
      const values = this.parameters.save();
      this.mixer.fadeAcross(fade, () => {
        this.install(next, root);
        this.parameters.load(values);
        this.mixer.reweigh();
      });
    }
    return this as unknown as Animator<Next>;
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

  /** Sets a built-in parameter, and never a graph's own of that name. A simulation sets them all afresh on each tick. */
  setBuiltIn(name: BuiltInParameter, value: number): void {
    if (!Object.hasOwn(BUILT_IN_SLOT, name))
      throw new TypeError(unknownName('A graph', 'built-in parameter', name, Object.keys(BUILT_IN_SLOT)));
    this.parameters.values[BUILT_IN_SLOT[name]] = Number.isFinite(value) ? value : checkNumber(name, value);
  }

  /** A built-in parameter, even if the graph has its own of that name. A bool is 0 or 1. */
  getBuiltIn(name: BuiltInParameter): number {
    return this.parameters.values[BUILT_IN_SLOT[name]];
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
    this.mixer.tick.markDirty();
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

  /**
   * Calls `read` with the animated pose, before any pose step, and returns the result. It needs no view, and may
   * be called within a pose step. Changes to the pose last only for the call.
   *
   * @param alpha - How far from the tick before last (0) to the last (1). Default 1.
   * @param modelMatrix - From model space to the world. Default: none, so the pose is in model space.
   */
  readPose<T>(read: (pose: Pose) => T, alpha = 1, modelMatrix?: Matrix4): T {
    checkNumber('alpha', alpha, 0, 1);
    return readPose(this.clips.rig, () => this.mixer.pose(alpha), read, alpha, modelMatrix);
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
    const { errors } = mixer.tick;
    if (!errors) return;
    mixer.tick.errors = undefined;
    for (const error of errors) this.onError(error);
  }

  /** @internal This animator's own copy of a graph's nodes. It changes nothing. */
  instantiate(graph: Graph | undefined): GraphNode | undefined {
    const { rig } = this.clips;
    if (!graph || graph.clips?.rig === rig) return graph?.instantiate();
    throw new Error(
      `The graph was not built for ${rig.name}. Build it with createGraph(character, definition).`,
    );
  }

  /** @internal Puts a graph in force, with its parameters at their first values. `root` is from `instantiate`. */
  install(graph: Graph | undefined, root: GraphNode | undefined): void {
    this.ownGraph = graph as Graph<Parameters> | undefined;
    this.parameters = new ParameterValues(graph?.parameters);
    this.allNodes = this.weights = undefined;
    this.mixer.setRoot(root, this.parameters);
  }

  /** @internal After a load, the action whose `serial` this was. */
  findAction(serial: number): Action | undefined {
    return this.archive?.withSerial(serial).at(0);
  }

  /** @internal An action that has not been started. */
  createAction(
    clip: Clip,
    options: PlayOptions,
    serial: number,
    masks: GraphDefinition['masks'] = this.graph?.definition.masks,
  ): Action {
    const { mask } = options;
    const asked = mask === undefined ? undefined : resolveMask(clip.rig, mask, masks);
    const layer = this.mixer.layer(options.layer ?? (clip.additive ? 2 : asked ? 1 : 0));
    const action = new Action(clip, options, asked?.times(clip.reach) ?? clip.reach, layer, serial);
    if (typeof mask === 'string' && masks && Object.hasOwn(masks, mask)) action.maskDefinition = masks[mask];
    return action;
  }

  /** @internal Every node of its graph. */
  nodes(): GraphNode[] {
    return (this.allNodes ??= this.mixer.root?.list() ?? []);
  }

  private named<Node extends GraphNode>(kind: string, name: string, nodes: Node[]): Node[] {
    const found = nodes.filter(({ spec }) => spec.name === name);
    if (found.length > 0) return found;
    throw new Error(unknownName('The graph', kind, name, new Set(nodes.map(({ spec }) => spec.name ?? ''))));
  }
}
