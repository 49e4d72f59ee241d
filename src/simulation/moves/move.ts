import { Quaternion, Vector3 } from 'three';
import type { RootDelta } from '../../animation/motion/root-delta.js';
import type { Action } from '../../animation/playback/action.js';
import type { SavedFields } from '../../common/saved.js';
import type { Character } from '../components.js';
import type { Stage } from '../user-systems.js';
import type { LinkLoader, LinkSaver } from './links.js';
import { movesOf } from './moves.js';
import { claim, type AnySimulation } from './subject.js';

/** `arrived` is within 1 cm and 1° of the target. `missed` was stopped by something, or was too far off. */
export type WarpOutcome = 'arrived' | 'missed' | 'interrupted';

export const MOVE = 'move';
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
  /** What undoes each thing that it has added to the simulation. */
  private hooks: (() => void)[] = [];
  /** The settings that were set aside for this tick. */
  private readonly setAside = { rootMotion: true, rootMotionSharpness: Infinity };
  private hasSetAside = false;

  /** @internal */
  constructor(
    /** @internal */
    protected readonly sim: AnySimulation,
    /** @internal */
    readonly entity: Character,
    /** The action whose motion is bent. */
    readonly action: Action,
  ) {
    this.hook();
  }

  /** Gives the character back to its clips and its input. */
  cancel(): void {
    this.finish('interrupted');
  }

  /** @internal Runs after the user's systems of each stage. */
  run(stage: Stage): void {
    if (this.outcome) return;
    if (stage === 'rootMotion') this.beforeMoving();
    else if (stage === 'beforePhysics') this.restoreSettings();
    else if (stage === 'afterPhysics') this.afterMoving();
  }

  /** @internal `plan` is what never changes, and `progress` the rest. */
  abstract save(links: LinkSaver): { kind: string; plan: SavedFields; progress: SavedFields };

  /** @internal Takes on saved progress, and goes on from there even if it had ended. */
  resume(progress: SavedFields, links: LinkLoader): void {
    this.load(progress, links);
    this.outcome = undefined;
    if (this.hooks.length === 0) this.hook();
  }

  /** @internal Ends it and leaves the character alone, since that is about to be restored. */
  abandon(): void {
    this.outcome = 'interrupted';
    this.unhook();
  }

  /** @internal */
  protected abstract load(progress: SavedFields, links: LinkLoader): void;

  /** @internal Asks for this tick's motion. */
  protected abstract steer(): void;

  /** @internal Sees what came of it. */
  protected abstract afterMoving(): void;

  /** @internal */
  protected finish(outcome: WarpOutcome): void {
    this.outcome ??= outcome;
    this.restoreSettings();
    this.unhook();
  }

  /** @internal Asks the controller to end this tick exactly `delta` from here, if nothing is in the way. */
  protected drive({ translation, yaw }: RootDelta, takesHeight: boolean): void {
    const { ground, grounded, tuning, state, rootMotion: request } = this.entity.controller;
    toBody.copy(state.rotation).invert();
    travel.copy(ground.velocity).applyQuaternion(toBody).multiplyScalar(-this.sim.dt).add(translation);
    if (!takesHeight) travel.y = request.translation.y;
    if (grounded && !(takesHeight && travel.y > 0)) {
      // On the ground, travel is measured along the slope.
      normal.copy(ground.normal).applyQuaternion(toBody);
      const level = Math.hypot(travel.x, travel.z);
      const rise = (travel.x * normal.x + travel.z * normal.z) / Math.max(normal.y, 0.5);
      const stretch = level > 0 ? Math.hypot(level, rise) / level : 1;
      travel.set(travel.x * stretch, travel.y, travel.z * stretch);
    }
    request.set(travel, yaw).steering = 0;
    if (takesHeight) request.heightWeight = 1;
    // A character that otherwise moves by input, or follows its clips softly, must still arrive.
    this.setAside.rootMotion = tuning.rootMotion;
    this.setAside.rootMotionSharpness = tuning.rootMotionSharpness;
    this.hasSetAside = true;
    tuning.rootMotion = true;
    tuning.rootMotionSharpness = Infinity;
  }

  private hook(): void {
    const { sim, entity } = this;
    this.hooks = [claim(sim, entity, MOVE, () => this.cancel()), movesOf(sim).add(this)];
  }

  private unhook(): void {
    for (const unhook of this.hooks.splice(0)) unhook();
  }

  private beforeMoving(): void {
    if (this.action.outcome === 'interrupted' || !this.entity.controller.enabled) this.cancel();
    else this.steer();
  }

  private restoreSettings(): void {
    if (this.hasSetAside) Object.assign(this.entity.controller.tuning, this.setAside);
    this.hasSetAside = false;
  }
}
