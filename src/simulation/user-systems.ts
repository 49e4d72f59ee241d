import { describe } from '../common/checks.js';
import { unknownName } from '../common/unknown-name.js';

/** In the order in which they run. */
const STAGES = ['control', 'animation', 'rootMotion', 'beforePhysics', 'afterPhysics', 'frame'] as const;

/**
 * When a system runs. On each tick, in order:
 * - `control`: first of all. Write `control` here.
 * - `animation`: once graph parameters are fed, before animators advance.
 * - `rootMotion`: once `controller.rootMotion` is filled in. Change or supply it here.
 * - `beforePhysics`: once velocities are decided, before Rapier steps. Move platforms here.
 * - `afterPhysics`: once characters have moved, before events are delivered.
 *
 * `frame` runs once a frame, after objects are placed and posed. Move cameras here.
 */
export type Stage = (typeof STAGES)[number];

type Run = (dt: number) => void;

const NONE = [] as const;

/** The user's own systems, by stage, in the order in which they were added. */
export class UserSystems {
  /** Each list is replaced, never changed, so that a system can add or remove one while it runs. */
  private readonly stages = new Map<Stage, readonly { run: Run | null }[]>();

  constructor(private readonly report: (error: unknown) => void) {}

  add<Context>(stage: Stage, system: (dt: number, context: Context) => void, context: Context): () => void {
    if (!STAGES.includes(stage)) throw new TypeError(unknownName('The schedule', 'stage', stage, STAGES));
    if (typeof system !== 'function') {
      throw new TypeError(`The system for "${stage}" is ${describe(system)}. Give a function.`);
    }
    const entry: { run: Run | null } = { run: (dt) => system(dt, context) };
    this.stages.set(stage, [...(this.stages.get(stage) ?? []), entry]);
    return () => {
      entry.run = null;
      this.stages.set(stage, this.stages.get(stage)?.filter((other) => other !== entry) ?? []);
    };
  }

  run(stage: Stage, dt: number): void {
    for (const { run } of this.stages.get(stage) ?? NONE) {
      try {
        run?.(dt);
      } catch (error) {
        this.report(error);
      }
    }
  }

  clear(): void {
    this.stages.clear();
  }
}
