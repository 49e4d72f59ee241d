import type { Collider } from '@dimforge/rapier3d-compat';
import { Vector3, type Vector3Like } from 'three';
import type { Action } from '../../animation/playback/action.js';
import type { ControllerEvents } from '../../character/index.js';
import { checkVector } from '../../common/checks.js';
import { loadFields, saveFields, toSaved, type SavedFields } from '../../common/saved.js';
import { unknownName } from '../../common/unknown-name.js';
import { findGetUpClips, type GetUpClips } from '../../ragdoll/get-up-clips.js';
import { Limb } from '../../ragdoll/limb.js';
import type { RagdollChains } from '../../ragdoll/plan/chain-limbs.js';
import type { LimbPlan } from '../../ragdoll/plan/plan.js';
import { nearestLimb, shake, strike } from '../../ragdoll/strike.js';
import type { Wrappers } from '../../ragdoll/wrappers.js';
import type { Character } from '../components.js';
import type { Context } from '../schedule.js';
import { Driver } from './driver.js';
import type { RagdollEvents } from './events.js';
import {
  defaultSettings,
  guardSettings,
  SETTING_NAMES,
  type GetUpOptions,
  type RagdollSettings,
} from './options.js';

/** Control is ignored in every state but `standing`. */
export type RagdollState = 'standing' | 'fallen' | 'gettingUp';

/** A body that comes slower than this, in m/s, leans on a character and does not strike it. */
const SLOWEST_BLOW = 1;
/** No hit sends a whole body faster than this, in m/s. Its joints would not hold. */
const FASTEST_LAUNCH = 30;

const SAVED = ['isRemoved', 'approach', 'wasResting'];

/** A character's limbs in physics. While it stands with no power and no hit boxes, it has no bodies. */
export class Ragdoll {
  /** Parents come first, and the root first of all. */
  readonly limbs: readonly Limb[];
  /** Assign to these at any time. */
  readonly settings: RagdollSettings;
  /** @internal Those that the user named. */
  getUpClips: GetUpClips | undefined;
  /** @internal */
  isRemoved = false;
  /** @internal No part of it is ever farther than this from its root. */
  readonly reach: number;
  private readonly tuning: RagdollSettings;
  private readonly driver: Driver;
  private readonly touches: ControllerEvents['hit'][] = [];
  /** The capsule's own velocity as it began this tick's move. */
  private readonly approach = new Vector3();
  private wasResting = false;

  /** @internal */
  constructor(
    private readonly context: Context,
    /** @internal */
    readonly entity: Character,
    plans: readonly LimbPlan[],
    /** @internal What `plans` were made from, unless that was a humanoid. */
    readonly chains: RagdollChains | undefined,
    private readonly dt: number,
  ) {
    const { mass } = entity.controller.tuning;
    const { jointNames } = entity.character.rig;
    const limbs: Limb[] = [];
    for (const plan of plans)
      limbs.push(new Limb(plan, limbs[plan.parent], jointNames[plan.joint], mass * plan.share));
    this.limbs = limbs;
    this.reach = plans.reduce((sum, { middle, half }) => sum + middle.length() + half.length(), 0);
    this.settings = guardSettings((this.tuning = defaultSettings(mass)));
    this.driver = new Driver(
      entity,
      context.views.get(entity.animator)!,
      limbs,
      this.tuning,
      context.jointEdits,
      dt,
    );
  }

  /** Whether it is up, down or getting up. */
  get state(): RagdollState {
    if (this.driver.fall) return 'fallen';
    return this.driver.rise ? 'gettingUp' : 'standing';
  }

  /** Whether it is down and has stopped moving. */
  get resting(): boolean {
    return this.driver.fall?.isResting ?? false;
  }

  /** Whether it is down and lies on its back. */
  get faceUp(): boolean {
    const [{ plan, current }] = this.limbs;
    return (
      !!this.driver.fall &&
      plan.front.clone().applyQuaternion(current.rotation).dot(this.entity.controller.up) > 0
    );
  }

  /** The limb with this name, or with a joint of this name. */
  limb(name: string): Limb {
    const found =
      this.limbs.find((limb) => limb.name === name) ?? this.limbs.find(({ joint }) => joint === name);
    if (found) return found;
    throw new Error(
      unknownName(
        'The ragdoll',
        'limb',
        name,
        this.limbs.map((limb) => limb.name),
      ),
    );
  }

  /** The limb that has this collider, if it is one of this ragdoll's. */
  limbOf(collider: Collider): Limb | undefined {
    return collider && this.limbs.find((limb) => limb.collider === collider);
  }

  /** Lets the character go. Each limb keeps its velocity, and the capsule is off until it gets up. */
  fall(): void {
    this.checkAlive('fall');
    if (this.driver.fall) return;
    this.driver.startFall();
    this.wasResting = false;
    this.emit('fell', {});
  }

  /**
   * Stands the capsule where the body lies, and blends from the fallen pose into a get-up clip.
   * Returns false, and leaves the character down, only if there is no room to stand anywhere near.
   */
  getUp(options: GetUpOptions = {}): boolean {
    this.checkAlive('getUp');
    if (!this.driver.fall) return true;
    const clips = this.getUpClips ?? findGetUpClips(this.entity.animator.clips, this.limbs[0].plan);
    return this.driver.startRise(clips, options);
  }

  /**
   * Strikes a limb with `impulse`, in N·s, at `point` or else at its middle. It shakes while the character
   * carries on, unless the impulse reaches `settings.knockDown`.
   *
   * @example
   * sim.ragdoll(hero, { powered: true }).hit('leftUpperArm', { x: 0, y: 0, z: -15 });
   */
  hit(limb: Limb | string, impulse: Vector3Like, point?: Vector3Like): void {
    this.checkAlive('hit');
    const struck = this.limb(typeof limb === 'string' ? limb : limb?.name);
    if (point !== undefined) checkVector('The point of a hit', point);
    this.takeHit(struck, new Vector3().copy(checkVector('The impulse of a hit', impulse)), point);
  }

  /** Frees its bodies for good. A character that was down stands at once. */
  remove(): void {
    if (!this.isRemoved) this.context.world.removeComponent(this.entity, 'ragdoll');
  }

  /** @internal */
  free(): void {
    this.isRemoved = true;
    this.driver.release();
  }

  /** @internal The clip that it gets up with, which it reads even once that is over. */
  get action(): Action | undefined {
    return this.driver.rise?.action;
  }

  /** @internal */
  save(): SavedFields {
    return {
      ...saveFields(this, SAVED),
      chains: toSaved(this.chains),
      getUpClips: toSaved(this.getUpClips),
      settings: saveFields(this.tuning, SETTING_NAMES),
      driver: this.driver.save(),
    };
  }

  /** @internal */
  load(saved: SavedFields, wrappers: Wrappers): void {
    loadFields(this, SAVED, saved);
    loadFields(this.tuning, SETTING_NAMES, saved.settings as SavedFields);
    this.getUpClips = (saved.getUpClips as GetUpClips | null) ?? undefined;
    this.driver.load(saved.driver as SavedFields, wrappers);
    this.touches.length = 0;
  }

  /** @internal Makes or frees the bodies of a standing character, as its settings need. */
  keepBodies(): void {
    const { tuning, driver } = this;
    if (tuning.powered || tuning.hitBoxes) driver.ensureBodies();
    else if (driver.hasBodies && this.state === 'standing' && !this.limbs.some(isLoose)) driver.release();
  }

  /** @internal */
  beforePhysics(): void {
    if (!this.isWhole()) return;
    const { velocity, ground } = this.entity.controller;
    this.approach.addVectors(velocity, ground.velocity);
    this.driver.beforePhysics();
  }

  /** @internal */
  join(): void {
    if (this.driver.hasBodies && this.isWhole()) this.driver.joints.apply();
  }

  /** @internal The capsule stands in for the limbs of a standing character, and tells them what struck it. */
  noteTouch(touch: ControllerEvents['hit']): void {
    if (this.tuning.powered && !this.isRemoved) this.touches.push(touch);
  }

  /** @internal */
  afterPhysics(): void {
    if (!this.isWhole()) return void (this.touches.length = 0);
    const wasRising = this.driver.rise !== undefined;
    this.driver.afterPhysics();
    if (wasRising && !this.driver.rise) this.emit('gotUp', {});
    if (this.resting && !this.wasResting) this.emit('cameToRest', {});
    this.wasResting = this.resting;
    this.keepBodies();
    while (this.touches.length > 0) this.takeBlow(this.touches.shift()!);
  }

  private takeBlow({ collider, point, normal, speed }: ControllerEvents['hit']): void {
    const body = collider.isValid() ? collider.parent() : null;
    const ownSpeed = speed + Math.min(this.approach.dot(normal), 0);
    if (!body?.isDynamic() || ownSpeed < SLOWEST_BLOW || this.driver.fall) return;
    const { mass } = this.entity.controller.tuning;
    const impulse = normal.clone().multiplyScalar(speed / (1 / body.mass() + 1 / mass));
    // The capsule has taken this blow already, and a fall would count it twice.
    if (impulse.length() >= this.tuning.knockDown)
      this.entity.controller.velocity.copy(this.approach).sub(this.entity.controller.ground.velocity);
    this.takeHit(nearestLimb(this.limbs, point, normal), impulse, point, collider);
  }

  private takeHit(limb: Limb, impulse: Vector3, point?: Vector3Like, collider?: Collider): void {
    this.emit('limbHit', { limb, impulse: impulse.clone(), collider });
    if (impulse.length() >= this.tuning.knockDown) this.fall();
    impulse.clampLength(0, FASTEST_LAUNCH * this.entity.controller.tuning.mass);
    this.driver.ensureBodies();
    this.driver.fall?.disturb();
    if (this.driver.fall) strike(this.limbs, limb, impulse, point);
    else shake(this.limbs, limb, impulse, point, this.dt);
  }

  /** Touching a body that the user removed would bring down the whole Rapier world. */
  private isWhole(): boolean {
    if (this.isRemoved) return false;
    if (!this.limbs.some(isLost)) return true;
    this.driver.release();
    this.context.events.report(
      new Error("A limb's body was removed from Rapier. Call ragdoll.remove() instead."),
    );
    return false;
  }

  private emit<Type extends keyof RagdollEvents>(type: Type, details: RagdollEvents[Type]): void {
    this.context.events.push(type, { entity: this.entity, ragdoll: this, ...details });
  }

  private checkAlive(method: string): void {
    if (this.isRemoved) {
      throw new Error(
        `${method}() was called on a ragdoll that was removed, or whose character was. Make a new one with sim.ragdoll().`,
      );
    }
    this.isWhole();
  }
}

const isLoose = ({ looseness }: Limb): boolean => looseness > 0;
const isLost = ({ body }: Limb): boolean => body !== undefined && !body.isValid();
