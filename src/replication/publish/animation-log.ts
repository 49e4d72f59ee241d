import type { Animator } from '../../animation/playback/animator.js';
import { isDefaultGraph } from '../../core/default-graphs.js';
import { saveGraph } from '../../snapshot/graphs.js';
import { machinesOf } from '../graph.js';
import { coarsen, unlessEmpty } from '../plain.js';
import type { SharedAnimation, SharedMachine } from '../sample.js';
import { ActionLog } from './action-log.js';

const CHANGES_KEPT = 4;

/** Watches one animator, for all that a client cannot work out from how the character moves. */
export class AnimationLog {
  private readonly actions: ActionLog;
  private machines: { entries: number; state: number; count: number; shared: SharedMachine }[] = [];
  private animator: Animator | undefined;
  private root: object | undefined;

  constructor(dt: number) {
    this.actions = new ActionLog(dt);
  }

  /** Call at the end of every tick. */
  update(animator: Animator, tick: number): void {
    // Another model may lack the last one's clips.
    if (this.animator !== animator) this.actions.clear();
    this.animator = animator;
    this.actions.update(animator, tick);
    if (this.root !== animator.mixer.root) this.machines = [];
    this.root = animator.mixer.root;
    machinesOf(animator).forEach(({ entries, lastTransition, spec, state: name }, index) => {
      const watched = (this.machines[index] ??= { entries: 0, state: spec.initial, count: 0, shared: [] });
      const [from, state] = [watched.state, spec.stateNames.indexOf(name)];
      if (watched.entries === entries && from === state) return;
      const exit = lastTransition?.to === state ? spec.exits[from].indexOf(lastTransition) : -1;
      // A copy, since samples that have been sent hold the old list.
      const shared = [...watched.shared];
      shared[watched.count++ % CHANGES_KEPT] = [state, tick, from, exit];
      Object.assign(watched, { entries, state, shared });
    });
  }

  read(animator: Animator): SharedAnimation {
    const { graph, paused, timeScale, weights } = animator;
    const { declared, dampedTo } = animator.parameters.save();
    return {
      graph: graph ? (isDefaultGraph(graph) ? undefined : saveGraph(graph).definition) : null,
      timeScale: paused ? 0 : timeScale === 1 ? undefined : timeScale,
      weights: weights && coarsen(Object.fromEntries(weights)),
      parameters: unlessEmpty(coarsen({ ...declared, ...dampedTo })),
      machines: Object.fromEntries(
        this.machines.flatMap(({ shared }, index) => (shared.length > 0 ? [[index, shared]] : [])),
      ),
      actions: this.actions.read(),
    };
  }
}
