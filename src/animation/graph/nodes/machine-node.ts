import { CrossFade } from '../../playback/cross-fade.js';
import type { Playback } from '../../playback/playback.js';
import { TIME_TOLERANCE, type Tick } from '../../playback/tick.js';
import type { PoseRecipe } from '../../pose/pose-recipe.js';
import type { SavedMachine } from '../../saving/saved-animator.js';
import type { Flow } from './flow.js';
import { GraphNode, type Blueprint, type NodeSpec } from './graph-node.js';
import { conditionsHold, type Transition } from './transition.js';

export interface MachineSpec extends NodeSpec {
  stateNames: readonly string[];
  /** `undefined` for a state that plays nothing. */
  blueprints: readonly (Blueprint | undefined)[];
  initial: number;
  /** For each state, the ways out of it, best first. */
  exits: readonly (readonly Transition[])[];
  /** For each state, whether any of those needs its progress. */
  hasExitTime: readonly boolean[];
}

/** Progress is a sum of ticks over a rounded duration, so it may fall this far short of a round number. */
const PROGRESS_TOLERANCE = 1e-6;

/** Plays one state at a time, and fades to another when a transition is ready. States are made when first needed. */
export class MachineNode extends GraphNode {
  /** It takes no transition of its own accord, since a server chooses them. */
  isDictated = false;
  /** How many times it has entered a state, and by what the last time. Neither is saved. */
  entries = 0;
  lastTransition: Transition | undefined;
  private readonly states: (GraphNode | undefined)[];
  private readonly fades: CrossFade<number>;
  /** Which states have ever been entered. The others are as they were made. */
  private readonly entered: boolean[];
  /** The guard of the transition in progress, and the seconds that it has left. */
  private guard = -Infinity;
  private transitionLeft = 0;
  /** Laps of the current state's leading clip: at the last tick's end, and at its start. */
  private progress = 0;
  private lastProgress = -1;

  constructor(override readonly spec: MachineSpec) {
    super(spec, []);
    this.states = spec.blueprints.map(() => undefined);
    this.make(spec.initial);
    this.decides = true;
    this.fades = new CrossFade(spec.initial);
    this.entered = spec.blueprints.map((_, index) => index === spec.initial);
  }

  get type(): string {
    return 'machine';
  }

  override get ownsClocks(): boolean {
    return true;
  }

  get state(): string {
    return this.spec.stateNames[this.fades.current];
  }

  override get leader(): Playback | undefined {
    return this.states[this.fades.current]?.leader;
  }

  /** Whether a transition may become ready through time alone, with no change to a parameter. */
  private get isTimed(): boolean {
    return this.transitionLeft > 0 || this.spec.hasExitTime[this.fades.current];
  }

  override decide(tick: Tick): void {
    const guard = this.transitionLeft > TIME_TOLERANCE ? this.guard : -Infinity;
    const exits = this.spec.exits[this.fades.current];
    if (this.isTimed) tick.mayDecide = true;
    for (let index = 0; index < exits.length && !this.isDictated; index++) {
      const exit = exits[index];
      if (exit.priority <= guard || !conditionsHold(exit, tick.parameters) || !this.isTimeFor(exit)) continue;
      this.take(tick, exit);
      break;
    }
    this.states[this.fades.current]?.decide(tick);
  }

  override restart(tick: Tick): void {
    this.silence(tick);
    super.restart(tick);
    for (const child of this.children) child.share = child.lastShare = 0;
    this.fades.reset(this.spec.initial);
    this.enter(undefined);
  }

  /**
   * @internal Starts the state of this index at once, with no fade and no `stateChange`. To show its pose before the
   * next tick, call `mixer.reweigh()`.
   */
  cutTo(state: number, tick: Tick): void {
    this.silence(tick);
    for (const child of this.children) child.share = child.lastShare = 0;
    this.make(state)?.restart(tick);
    this.fades.reset(state);
    this.enter(undefined);
    tick.markDirty();
  }

  propagateWeights(tick: Tick, flow: Flow): void {
    const { entries } = this.fades;
    for (let index = 0; index < entries.length; index++) {
      const state = this.states[entries[index].item];
      if (!state) continue;
      const own = this.branch(flow);
      own.influence *= state.share;
      own.rootShare *= state.share;
      state.propagateWeights(tick, own);
    }
    if (this.isTimed) tick.enlist(this);
  }

  /** Counts the time of its transition and its state, after their clips have moved. */
  run(tick: Tick): void {
    this.transitionLeft = Math.max(0, this.transitionLeft - Math.abs(tick.dt));
    if (tick.dt === 0 || !this.spec.hasExitTime[this.fades.current]) return;
    const { leader } = this;
    this.lastProgress = this.progress;
    // An empty state or a single pose has no length of its own, so its exit time counts seconds.
    this.progress +=
      leader && leader.clip.duration > 0 ? Math.abs(leader.stride) / leader.clip.duration : Math.abs(tick.dt);
  }

  protected weigh(tick: Tick): void {
    const { entries } = this.fades;
    if (entries.length > 1) tick.markDirty();
    this.fades.advance(tick, this);
    this.cover = this.rootCover = 0;
    for (let index = 0; index < entries.length; index++) {
      const { item, weight, lastWeight } = entries[index];
      const state = this.states[item];
      if (!state) continue;
      state.readWeight(tick);
      const opacity = Math.min(1, state.currentWeight);
      state.share = weight * opacity;
      state.lastShare = lastWeight * opacity;
      state.update(tick);
      this.cover += state.share * state.cover;
      this.rootCover += state.share * state.rootCover;
    }
  }

  /** A state has faded out. */
  drop(item: number, tick: Tick): void {
    const state = this.states[item];
    if (!state) return;
    state.share = state.lastShare = 0;
    state.silence(tick);
  }

  protected build(recipe: PoseRecipe): void {
    const { children } = this;
    const state = this.states[this.fades.current];
    if (state && state.share === 1 && state.lastShare === 1) return void state.offer(recipe);
    let members = 0;
    for (let index = 0; index < children.length; index++)
      if (children[index].offer(recipe)) recipe.blend(members++);
    if (members > 0) recipe.coverByTotal();
    else recipe.pushEmpty();
  }

  protected override allChildren(): readonly GraphNode[] {
    this.states.forEach((_, index) => this.make(index));
    return this.children;
  }

  protected saveOwn(tick: Tick): SavedMachine {
    const { stateNames } = this.spec;
    const entered: SavedMachine['entered'] = [];
    this.states.forEach((state, index) => {
      if (state && this.entered[index]) entered.push([stateNames[index], state.save(tick)]);
    });
    return {
      entered,
      fade: this.fades.save((index) => stateNames[index]),
      interruptAbove: this.guard,
      transitionSecondsLeft: this.transitionLeft,
      laps: this.progress,
      previousLaps: this.lastProgress,
    };
  }

  protected loadOwn(saved: SavedMachine, tick: Tick): void {
    const { stateNames, blueprints } = this.spec;
    // Only a machine that is not running gets here with a state that is gone, and it restarts before it runs again.
    if (!saved.fade.items.every(({ key }) => stateNames.includes(key))) return this.restart(tick);
    stateNames.forEach((name, index) => {
      const state = saved.entered.find(([other]) => other === name)?.[1];
      if (state) this.make(index)?.load(state, tick);
      else if (this.entered[index]) this.states[index]?.load(blueprints[index]!().save(tick), tick);
      this.entered[index] = state !== undefined;
    });
    this.fades.load(saved.fade, (name) => stateNames.indexOf(name));
    // A state that was empty at the save may play something now.
    for (const { item } of this.fades.entries) this.entered[item] = this.make(item) !== undefined;
    this.guard = saved.interruptAbove;
    this.transitionLeft = saved.transitionSecondsLeft;
    this.progress = saved.laps;
    this.lastProgress = saved.previousLaps;
  }

  /** The node of a state, which is made if this is its first use. */
  make(index: number): GraphNode | undefined {
    const { states } = this;
    const blueprint = this.spec.blueprints[index];
    if (blueprint && !states[index]) {
      states[index] = blueprint();
      this.children = states.filter((state) => state !== undefined).slice();
    }
    return states[index];
  }

  private isTimeFor({ exitTime }: Transition): boolean {
    if (exitTime === undefined) return true;
    const { leader } = this;
    const past = this.progress - exitTime + PROGRESS_TOLERANCE;
    if (!leader?.clip.duration) return past >= 0;
    if (leader.passes < Infinity) return past >= 0 || leader.done;
    return past >= 0 && Math.floor(past) > Math.floor(this.lastProgress - exitTime + PROGRESS_TOLERANCE);
  }

  take(tick: Tick, transition: Transition): void {
    const { to, fade } = transition;
    const target = this.make(to);
    const isShowing = this.fades.weightOf(to) > 0;
    // A loop that is still fading out fades back in. Any other visible state restarts, so its jump is inertialized.
    const resumes = isShowing && to !== this.fades.current && target?.leader?.passes === Infinity;
    const cuts = transition.inertialize || (isShowing && !resumes && target !== undefined);
    if (cuts && fade > 0) tick.inertialize(fade);
    tick.markDirty();
    if (!resumes) target?.restart(tick);

    for (const slot of transition.triggers) tick.useTrigger(slot);
    tick.events.push({
      type: 'stateChange',
      machine: this.spec.name,
      from: this.state,
      to: this.spec.stateNames[to],
    });
    this.fades.fadeTo(to, cuts ? 0 : fade);
    this.enter(transition);
  }

  private enter(transition: Transition | undefined): void {
    this.entries++;
    this.lastTransition = transition;
    this.entered[this.fades.current] = true;
    this.guard = transition?.guard ?? -Infinity;
    this.transitionLeft = transition?.fade ?? 0;
    this.progress = 0;
    this.lastProgress = -1;
  }
}
