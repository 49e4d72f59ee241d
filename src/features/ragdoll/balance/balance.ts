import { Vector3 } from 'three';
import type { App, Character, Controller, Pose, SavedFields } from '../../../core/index.js';
import { ORDER } from '../../ik/index.js';
import { Stagger } from './stagger.js';
import { StaggerPose } from './stagger-pose.js';

/** In multiples of `knockDown`: what it can step out of, and what floors it before it can take a step. */
const RECOVERABLE = 2;
const OVERWHELMING = 4;
/** In m/s. A weaker shove only shakes it, and a character that is faster than this is on the move. */
const LEAST_SHOVE = 0.3;

const change = /* @__PURE__ */ new Vector3();

/** Starts and ends a standing character's staggers, and ties them to its capsule and its picture. */
export class Balance {
  stagger: Stagger | undefined;
  private shown: StaggerPose | undefined;
  private disconnect: (() => void) | undefined;
  private readonly controller: Controller;

  constructor(
    private readonly app: App,
    private readonly entity: Character,
  ) {
    this.controller = entity.controller;
  }

  /** Whether it has its feet on the ground and is free to use them. */
  get canStep(): boolean {
    return this.controller.grounded && ['default', 'stagger'].includes(this.controller.mover);
  }

  /** Returns whether it is still on its feet. `isTaken` says that the capsule has had this impulse already. */
  shove(impulse: Vector3, knockDown: number, isTaken: boolean): boolean {
    const { controller } = this;
    const { mass } = controller.settings;
    if (impulse.length() >= OVERWHELMING * knockDown) return false;
    change.copy(impulse).projectOnPlane(controller.up).divideScalar(mass);
    if (change.length() < LEAST_SHOVE) return true;
    const stagger =
      this.stagger ?? Object.assign(new Stagger(this.entity), { isWalking: this.isOnTheMove(isTaken) });
    stagger.isDoomed = mass * stagger.shove(change) >= RECOVERABLE * knockDown;
    if (stagger.isWalking && stagger.isDoomed) return false;
    if (stagger.isWalking && !isTaken) controller.addImpulse(change.multiplyScalar(mass));
    if (!this.stagger) this.set(stagger);
    return true;
  }

  /** After the capsule has moved. Returns whether the character has lost its balance. */
  advance(dt: number): boolean {
    this.stagger?.advance(dt);
    if (this.stagger?.isOver) this.set(undefined);
    return this.stagger?.hasLostBalance ?? false;
  }

  /** Adds the stagger to a pose that has had no other steps. */
  overlay(pose: Pose): void {
    if (!this.stagger) return;
    this.shown!.readFeet(pose);
    this.shown!.apply(pose, this.stagger);
  }

  /** Follow it with `set(this.stagger)`. */
  load(saved: SavedFields | null | undefined): void {
    this.stagger = saved ? new Stagger(this.entity).load(saved) : undefined;
  }

  set(stagger: Stagger | undefined): void {
    const { controller, entity } = this;
    const { sim } = this.app;
    this.disconnect?.();
    this.disconnect = undefined;
    this.stagger = stagger;
    if (!stagger) return;
    const shown = (this.shown ??= new StaggerPose(entity));
    if (!stagger.isWalking) controller.takeOver(stagger.takeover);
    const removers = [
      sim.addPoseStep(entity, (pose) => shown.readFeet(pose), ORDER.feet - 1),
      sim.addPoseStep(entity, (pose) => shown.apply(pose, stagger), ORDER.feet + 1),
      (): void => controller.handBack(stagger.takeover),
    ];
    this.disconnect = () => removers.forEach((remove) => remove());
  }

  private isOnTheMove(isShoved: boolean): boolean {
    const { requestedSpeed, velocity } = this.controller;
    return requestedSpeed > 0 || (!isShoved && velocity.length() > LEAST_SHOVE);
  }
}
