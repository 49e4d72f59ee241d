import { MathUtils } from 'three';
import type { GraphDefinition } from '../../animation/graph/definition.js';
import type { MachineNode } from '../../animation/graph/nodes/machine-node.js';
import type { Animator } from '../../animation/playback/animator.js';
import { isSameSaved, type Saved } from '../../common/saved.js';
import type { Entity } from '../../core/components.js';
import type { Context } from '../../core/context.js';
import { defaultGraphOf } from '../../core/default-graphs.js';
import { saveGraph } from '../../snapshot/graphs.js';
import { leadingGait, machinesOf } from '../graph.js';
import { FIELD, PER_LOOP } from '../motion.js';
import { blend } from '../plain.js';
import { stateOf, type SharedMachine, type SharedState } from '../sample.js';
import { ActionPlayer } from './action-player.js';
import type { Track } from './track.js';

/** A gait closes its gap to the server's at this rate, per second, by playing up to this share faster or slower. */
const [PHASE_SHARPNESS, MOST_HURRY] = [5, 0.3];
/** For a change of state that no one transition explains, as on first sight. */
const ANY_TRANSITION = {
  tests: [],
  triggers: [],
  exitTime: undefined,
  fade: 0.15,
  inertialize: false,
  priority: 0,
  guard: 0,
};
/** A machine that is more changes behind than this, as after a hidden tab, goes straight to the last. */
const MOST_BEHIND = 3;

/** Has one animator play what the server's did. The graph's clocks and blends run here, and the server decides. */
export class AnimationPlayer {
  readonly actions: ActionPlayer;
  private graph: Saved | undefined;
  private root: object | undefined;
  /** For each machine, the tick of the last change of state that it has followed. */
  private followedAt: number[] = [];
  /** Seconds by which its gait is behind the server's. */
  private lag = 0;
  private phasedAt = -1;

  constructor(
    private readonly context: Context,
    private readonly entity: Entity,
    readonly animator: Animator,
  ) {
    this.actions = new ActionPlayer(animator, context.clock.dt);
    this.graph = NaN;
  }

  /** `pace` is the share of a tick that the server's animator ran for meanwhile. */
  update(track: Track, pace: number): void {
    const { animator } = this;
    const state = stateOf(track.from.sample!);
    const latest = stateOf(track.latest!);
    this.followGraph(state);
    this.followParameters(state, stateOf(track.to.sample!), track.share);
    animator.paused = false;
    animator.timeScale = (state.timeScale ?? 1) * pace * (1 + this.hurry(track));
    const coming = stateOf(track.to.sample!);
    const { machines } =
      coming.asset === state.asset && isSameSaved(coming.graph, state.graph) ? coming : state;
    machinesOf(animator).forEach((machine, index) =>
      this.followMachine(machine, index, machines?.[index] ?? [], track.time),
    );
    // The newest sample may have forgotten an action that is still to be shown, after a stall.
    const known = [state, latest, coming].map(({ asset, actions }) =>
      asset === state.asset ? actions : undefined,
    );
    this.actions.update({ ...known[0], ...known[1], ...known[2] }, track);
  }

  /** Lets its machines decide for themselves again. */
  release(): void {
    for (const machine of machinesOf(this.animator)) machine.isDictated = false;
  }

  private followGraph({ graph }: SharedState): void {
    const { animator, entity } = this;
    if (!isSameSaved(graph, this.graph)) {
      this.graph = graph;
      if (graph === undefined) animator.setGraph(entity.character && defaultGraphOf(entity.character));
      else if (!isSameSaved(graph, animator.graph ? saveGraph(animator.graph).definition : null))
        animator.setGraph((graph as GraphDefinition | null) ?? undefined);
    }
    if (this.root === animator.mixer.root) return;
    this.root = animator.mixer.root;
    this.followedAt = [];
    for (const machine of machinesOf(animator)) machine.isDictated = true;
  }

  private followParameters(from: SharedState, to: SharedState, share: number): void {
    const { animator } = this;
    if (from.parameters) {
      const { builtIn, declared, dampedTo } = animator.parameters.save();
      const wanted = blend(from.parameters, to.parameters, share) as typeof declared;
      // A damped one keeps its value, and is only told where to go.
      for (const name in wanted) (name in dampedTo ? dampedTo : declared)[name] = wanted[name];
      animator.parameters.load({ builtIn, declared, dampedTo });
    }
    const weights = (from.weights ? blend(from.weights, to.weights, share) : {}) as Record<string, number>;
    for (const name in weights)
      if (animator.weights?.get(name) !== weights[name]) animator.setWeight(name, weights[name]);
  }

  /** It takes one transition on a tick, as the server did. When it first looks, it goes straight to the last. */
  private followMachine(machine: MachineNode, index: number, changes: SharedMachine, time: number): void {
    const followedAt = this.followedAt.at(index);
    const due = changes
      .filter(([, tick]) => tick <= time + 0.5 && tick > (followedAt ?? 0))
      .sort((a, b) => a[1] - b[1]);
    const change = followedAt === undefined || due.length > MOST_BEHIND ? due.at(-1) : due[0];
    this.followedAt[index] = change?.[1] ?? followedAt ?? 0;
    if (!change && followedAt !== undefined) return;

    const { tick } = this.animator.mixer;
    const { stateNames, exits, initial } = machine.spec;
    const [state, , from, exit] = change ?? [initial, 0, initial, -1];
    const current = stateNames.indexOf(machine.state);
    const taken = followedAt !== undefined && current === from ? exits[from][exit] : undefined;
    if (taken) machine.take(tick, taken);
    else if (current !== state && state < stateNames.length)
      machine.take(tick, exits[current].find(({ to }) => to === state) ?? { ...ANY_TRANSITION, to: state });
  }

  /** A gait's speed swings within each step, so feet slide unless it keeps to the server's phase. */
  private hurry({ from, previousTime }: Track): number {
    const { animator } = this;
    const { dt } = this.context.clock;
    const { motion } = from.sample!;
    if (from.tick !== this.phasedAt && previousTime > -Infinity) {
      this.phasedAt = from.tick;
      const gait = motion[FIELD.gait] > 0 ? leadingGait(animator) : undefined;
      this.lag = 0;
      if (gait && gait.stride !== 0 && gait.clip.name === animator.clips.get(motion[FIELD.gait] - 1).name) {
        const { duration } = gait.clip;
        const perTick = gait.stride / (animator.timeScale || 1);
        const phase = (gait.time + perTick * (from.tick - previousTime)) / duration;
        const gap = MathUtils.euclideanModulo(motion[FIELD.phase] / PER_LOOP - phase + 0.5, 1) - 0.5;
        if (Math.abs(gap) > 1 / PER_LOOP) this.lag = (gap * duration * dt) / perTick;
      }
    }
    const hurry = MathUtils.clamp(this.lag * PHASE_SHARPNESS, -MOST_HURRY, MOST_HURRY);
    this.lag -= hurry * dt;
    return hurry;
  }
}
