import type { Character, GaitPlayer } from '../../../core/index.js';
import { buildOf, type Build } from '../gaits/build.js';
import type { NaturalMotionSettings } from '../settings.js';
import type { MotionState } from '../state.js';
import { GaitClock } from './gait-clock.js';
import { Momentum } from './momentum.js';
import { Overlays } from './overlays.js';
import { feedVelocity } from './parameters.js';
import { runOut } from './run-out.js';
import { Stairs } from './stairs.js';
import { Survey } from './survey.js';

/** With no two legs to step, the graph blends the gaits as ever, for the speed that momentum gives. */
const OWN_BLENDING: GaitPlayer = { play: () => false };

/** The tick's part of natural motion, for one capsule and one animator. All that it remembers is in `state`. */
export class Mover {
  readonly build: Build | undefined;
  readonly momentum: Momentum;
  readonly clock: GaitClock | undefined;
  private readonly survey: Survey;
  private readonly stairs: Stairs | undefined;
  private readonly overlays: Overlays | undefined;
  private readonly controller: Character['controller'];
  private readonly animator: Character['animator'];

  constructor(
    private readonly entity: Character,
    readonly settings: NaturalMotionSettings,
    readonly state: MotionState,
  ) {
    this.controller = entity.controller;
    this.animator = entity.animator;
    this.build = buildOf(entity.character);
    this.survey = new Survey(entity);
    this.momentum = new Momentum(entity.controller, settings, state);
    if (!this.build) return;
    this.stairs = new Stairs(entity.controller, state);
    this.clock = new GaitClock(entity, this.build, settings, state, this.momentum);
    this.overlays = new Overlays(entity, settings, state, this.clock, this.survey);
  }

  /** Whether it was made for the components that the entity has now. */
  get isCurrent(): boolean {
    return this.controller === this.entity.controller && this.animator === this.entity.animator;
  }

  /** Returns what undoes it. */
  attach(): () => void {
    const { controller, animator } = this;
    controller.handling = this.momentum;
    animator.gaitPlayer = this.clock ?? OWN_BLENDING;
    return () => {
      controller.handling = null;
      animator.gaitPlayer = undefined;
    };
  }

  /** Fades out whatever it has laid over the graph. */
  stopOverlay(): void {
    if (this.isCurrent) this.survey.take().overlay?.stop();
  }

  /** Runs before the animator does. */
  update(dt: number): void {
    const { entity, state, momentum, controller, animator } = this;
    const { action } = this.survey.take();
    momentum.timeScale = animator.paused ? 0 : Math.abs(animator.timeScale);
    this.stairs?.sense(dt);
    const onStairs = state.tread > 0 ? 2 * state.tread * this.settings.stairCadence : Infinity;
    momentum.speedLimit = Math.min(onStairs, momentum.leaderSpeed ?? Infinity);
    momentum.sense(dt);
    momentum.heldTo = animator.paused ? 0 : runOut(entity, action, state, dt);
    state.sinceLanding = controller.grounded ? state.sinceLanding + dt : 0;
    feedVelocity(entity, state);
    this.clock?.advance(animator.paused ? 0 : dt);
    if (!animator.paused) this.overlays?.update(dt);
  }
}
