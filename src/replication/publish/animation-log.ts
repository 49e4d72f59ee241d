import type { Animator } from '../../animation/playback/animator.js';
import { isDefaultGraph } from '../../core/default-graphs.js';
import { saveGraph } from '../../snapshot/graphs.js';
import { machinesOf } from '../graph.js';
import { coarsen, unlessEmpty } from '../plain.js';
import type { SharedAnimation, SharedMachine } from '../sample.js';
import { ActionLog } from './action-log.js';

/** Watches one animator, for all that a client cannot work out from how the character moves. */
export class AnimationLog {
  private readonly actions: ActionLog;
  private machines: { entries: number; shared: SharedMachine }[] = [];
  private root: object | undefined;

  constructor(dt: number) {
    this.actions = new ActionLog(dt);
  }

  /** Call at the end of every tick. */
  update(animator: Animator, tick: number): void {
    this.actions.update(animator, tick);
    if (this.root !== animator.mixer.root) this.machines = [];
    this.root = animator.mixer.root;
    machinesOf(animator).forEach(({ entries, lastTransition, spec, state: name }, index) => {
      const known = this.machines.at(index);
      const state = spec.stateNames.indexOf(name);
      if (known?.entries === entries && known.shared[0] === state) return;
      const from = known?.shared[0] ?? spec.initial;
      const exit = lastTransition?.to === state ? spec.exits[from].indexOf(lastTransition) : -1;
      this.machines[index] = { entries, shared: [state, entries > 0 || known ? tick : 0, from, exit] };
    });
  }

  read(animator: Animator): SharedAnimation {
    const { graph, paused, timeScale, weights } = animator;
    const { declared, dampedTo } = animator.parameters.save();
    const machines = this.machines.map(({ shared }, index) => [index, shared] as const);
    const specs = machinesOf(animator);
    const isAsNew = ([index, [state, tick]]: (typeof machines)[number]): boolean =>
      tick === 0 && state === specs[index]?.spec.initial;
    return {
      graph: graph ? (isDefaultGraph(graph) ? undefined : saveGraph(graph).definition) : null,
      timeScale: paused ? 0 : timeScale === 1 ? undefined : timeScale,
      weights: weights && coarsen(Object.fromEntries(weights)),
      parameters: unlessEmpty(coarsen({ ...declared, ...dampedTo })),
      machines: Object.fromEntries(machines.filter((machine) => !isAsNew(machine))),
      actions: this.actions.read(),
    };
  }
}
