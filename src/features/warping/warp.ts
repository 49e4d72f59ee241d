import { Quaternion, Vector3 } from 'three';
import {
  PRIORITY,
  type Action,
  type App,
  type Character,
  type LoadRefs,
  type RootDelta,
  type SavedFields,
  type SaveRefs,
  type Takeover,
} from '../../core/index.js';

/** `arrived` is within 1 cm and 1° of the target. `missed` was stopped by something, or was too far off. */
export type WarpOutcome = 'arrived' | 'missed' | 'interrupted';

/** The seconds over which an action that is cut short fades out. */
export const ABORT_FADE = 0.2;
const [ARRIVAL_DISTANCE, ARRIVAL_ANGLE] = [0.01, Math.PI / 180];

const travel = /* @__PURE__ */ new Vector3();
const normal = /* @__PURE__ */ new Vector3();
const toBody = /* @__PURE__ */ new Quaternion();

export function judge(distance: number, angle: number): WarpOutcome {
  return distance <= ARRIVAL_DISTANCE && Math.abs(angle) <= ARRIVAL_ANGLE ? 'arrived' : 'missed';
}

/** An action whose root motion is being bent. A character has one at a time. */
export abstract class Warp {
  /** How it ended, once it has. Its action may play on after that. Read only. */
  outcome: WarpOutcome | undefined;
  /** @internal What a snapshot calls its class. */
  abstract readonly kind: string;

  /** @internal */
  constructor(
    /** @internal */
    protected readonly app: App,
    /** @internal */
    readonly entity: Character,
    /** The action whose motion is bent. */
    readonly action: Action,
  ) {}

  /** Gives the character back to its clips and its input. */
  cancel(): void {
    this.finish('interrupted');
  }

  /** @internal Makes it the character's warp, in place of any other. */
  start(): this {
    this.entity.motionWarp?.cancel();
    this.app.world.addComponent(this.entity, 'motionWarp', this);
    return this;
  }

  /** @internal Takes the character over. The result hands it back, and ends the warp if nothing else has. */
  attach(): (() => void) | undefined {
    if (this.outcome) return undefined;
    const { controller } = this.entity;
    const takeover: Takeover = {
      ...this.claims(),
      priority: PRIORITY.warp,
      steer: () => (this.action.outcome === 'interrupted' ? this.cancel() : this.steer()),
      onOutranked: () => this.cancel(),
      onTeleport: () => this.onTeleport(),
    };
    controller.takeOver(takeover);
    return () => {
      controller.handBack(takeover);
      this.outcome ??= 'interrupted';
      this.onEnd?.();
    };
  }

  /** @internal Runs once Rapier has stepped. */
  afterStep?(): void;

  /** @internal Runs at the end of each tick. */
  afterTick(): void {
    if (this.outcome) this.finish(this.outcome);
    else this.checkArrival();
  }

  /** @internal */
  abstract savePlan(): SavedFields;

  /** @internal */
  abstract saveProgress(refs: SaveRefs): SavedFields;

  /** @internal */
  abstract loadProgress(progress: SavedFields, refs: LoadRefs): void;

  /** @internal What its takeover is called, and what that asks of the controller. */
  protected abstract claims(): Omit<Takeover, 'priority'>;

  /** @internal Asks for this tick's motion. */
  protected abstract steer(): void;

  /** @internal Ends the warp if this tick's motion has brought it to its goal, or too far from it. */
  protected abstract checkArrival(): void;

  /** @internal It has handed the character back, for whatever reason. */
  protected onEnd?(): void;

  /** @internal */
  protected onTeleport(): void {
    this.cancel();
    this.stopAction();
  }

  /** @internal The rest of the clip, as it fades, must not carry the character on. */
  protected stopAction(): void {
    this.action.stop(ABORT_FADE);
    this.action.rootMotion = false;
  }

  /** @internal */
  protected finish(outcome: WarpOutcome): void {
    this.outcome ??= outcome;
    if (this.entity.motionWarp === this) this.app.world.removeComponent(this.entity, 'motionWarp');
  }

  /** @internal Asks the controller to end this tick exactly `delta` from here, if nothing is in the way. */
  protected drive({ translation, yaw }: RootDelta, takesHeight: boolean): void {
    const {
      ground,
      grounded,
      baseVelocity,
      baseSpin,
      rotation,
      rootMotion: request,
    } = this.entity.controller;
    toBody.copy(rotation).invert();
    travel.copy(baseVelocity).applyQuaternion(toBody).multiplyScalar(-this.app.sim.dt).add(translation);
    if (!takesHeight) travel.y = request.translation.y;
    if (grounded && !(takesHeight && travel.y > 0)) {
      // On the ground, travel is measured along the slope.
      normal.copy(ground.normal).applyQuaternion(toBody);
      const level = Math.hypot(travel.x, travel.z);
      const rise = (travel.x * normal.x + travel.z * normal.z) / Math.max(normal.y, 0.5);
      const stretch = level > 0 ? Math.hypot(level, rise) / level : 1;
      travel.set(travel.x * stretch, travel.y, travel.z * stretch);
    }
    request.set(travel, yaw - baseSpin * this.app.sim.dt).steering = 0;
    if (takesHeight) request.heightWeight = 1;
    // A character that otherwise moves by input, or follows its clips softly, must still arrive.
    request.exact = true;
  }
}
