import type { Context } from './context.js';
import type { Profiler, Stage } from './schedule.js';

/** Between ticks, or between a tick's two halves while the user steps Rapier. */
type Rest = 'idle' | 'physics';

/** Keeps the parts of a tick in turn, and frees the simulation only once none is running. */
export class Phases {
  private phase: Rest | 'running' = 'idle';

  constructor(
    private readonly context: Context,
    private readonly ownsPhysics: boolean,
  ) {}

  run(stages: readonly Stage[], dt: number, next: Rest, profiler: Profiler | undefined): void {
    const { context } = this;
    this.phase = 'running';
    try {
      for (let index = 0; index < stages.length; index++)
        context.schedule.run(stages[index], context, dt, undefined, profiler);
    } catch (error) {
      this.phase = 'idle';
      throw error;
    }
    this.phase = next;
    // A system or a handler asked for this while the world was still in use.
    if (context.isDisposed) this.free();
  }

  betweenTicks<Result>(method: string, work: () => Result): Result {
    this.check(method, 'idle');
    this.phase = 'running';
    try {
      return work();
    } finally {
      this.phase = 'idle';
      this.context.isRestoring = false;
      if (this.context.isDisposed) this.free();
    }
  }

  checkAlive(method: string): void {
    if (this.context.isDisposed)
      throw new Error(`${method}() was called after dispose(). Create a new simulation.`);
  }

  check(method: string, expected: Rest): void {
    this.checkAlive(method);
    if (this.phase === expected) return;
    if (this.phase === 'running') {
      throw new Error(`${method}() was called from a system or a handler. Call it from your main loop.`);
    }
    throw new Error(
      `${method}() was called out of turn. A tick is beforePhysics(), physics.step() and afterPhysics().`,
    );
  }

  dispose(): void {
    if (this.context.isDisposed) return;
    this.context.isDisposed = true;
    if (this.phase !== 'running') this.free();
  }

  private free(): void {
    const { world, physics, queries, events, schedule, ids, components, cleanUps, controllers, levels } =
      this.context;
    events.clear();
    schedule.clear();
    ids.dispose();
    components.dispose();
    for (const { listener } of cleanUps.entries) listener?.();
    for (const { animator } of queries.animated) animator.disposed = true;
    for (const entity of [...queries.controlled, ...queries.followers, ...queries.animated])
      world.remove(entity);
    controllers.dispose();
    levels.dispose();
    if (this.ownsPhysics) physics.free();
  }
}
