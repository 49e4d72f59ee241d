import type { Collider } from '@dimforge/rapier3d-compat';
import { Vector3, type Vector3Like } from 'three';
import {
  checkVector,
  loadFields,
  saveFields,
  toSaved,
  unknownName,
  type App,
  type Character,
  type ControllerEvents,
  type LoadRefs,
  type SavedFields,
  type SaveRefs,
} from '../../core/index.js';
import { countSimulated } from './budget/budget.js';
import { Collapse } from './budget/collapse.js';
import { Driver } from './driver.js';
import type { EmitRagdollEvent } from './events.js';
import { findGetUpClips, type GetUpClips } from './get-up-clips.js';
import { createLimbs, type Limb } from './limb.js';
import { readLyingPose, type LyingPose } from './lying-pose.js';
import {
  defaultSettings,
  guardSettings,
  SETTING_NAMES,
  type GetUpOptions,
  type RagdollSettings,
} from './options.js';
import type { RagdollChains } from './plan/chain-limbs.js';
import { planLimbs } from './plan/plan.js';
import type { RemoteRagdoll, SharedRagdoll } from './remote.js';
import { nearestLimb, shake, strike } from './strike.js';

/** What the ragdolls of one simulation share. */
export interface RagdollHost {
  readonly app: App;
  readonly emit: EmitRagdollEvent;
  /** The drivers of those that are down. */
  listDown(): Driver[];
}

/** What the game's set-up gave a ragdoll, which a saved game leaves out. */
interface Usual {
  settings: RagdollSettings;
  strengths: Partial<Record<string, number>>;
  getUpClips?: GetUpClips;
}

/** Control is ignored in every state but `standing`. */
export type RagdollState = 'standing' | 'fallen' | 'gettingUp';

/** A body that comes slower than this, in m/s, leans on a character and does not strike it. */
const SLOWEST_BLOW = 1;
/** No hit sends a whole body faster than this, in m/s. Its joints would not hold. */
const FASTEST_LAUNCH = 30;
/** The seconds after a get-up found no room that `cameToRest` is raised again. */
const RETRY_TIME = 0.5;

const SAVED = { isRemoved: 'isRemoved', approach: 'approach', wasResting: 'wasResting', retryIn: 'retryIn' };
/** Format 1 lacks this. */
const ADDED = { retryIn: 0 };

/** A character's limbs in physics. While it stands with no power and no hit boxes, it has no bodies. */
export class Ragdoll {
  /** Assign to these at any time. */
  readonly settings: RagdollSettings;
  /** @internal Those that the user named. */
  getUpClips: GetUpClips | undefined;
  /** @internal What its limbs are planned from, unless that is a humanoid. */
  readonly chains: RagdollChains | undefined;
  /** @internal */
  isRemoved = false;
  /** @internal */
  driver!: Driver;
  /** @internal On a client, the server decides all that it does. */
  remote: RemoteRagdoll | undefined;
  /** @internal What a server tells its clients. Neither is saved. */
  lastShake: SharedRagdoll['shaken'];
  /** @internal */
  sharedFall: Partial<SharedRagdoll> | undefined;
  private readonly tuning: RagdollSettings;
  private readonly touches: ControllerEvents['hit'][] = [];
  /** The capsule's own velocity as it began this tick's move. */
  private readonly approach = new Vector3();
  private wasResting = false;
  private retryIn = 0;
  /** Set when it is to start afresh as it is next attached: after a change of model, or from a saved game. */
  private restart: { lying: LyingPose | undefined } | undefined;
  private setUp: Usual | undefined;

  /** @internal */
  constructor(
    private readonly host: RagdollHost,
    /** @internal */
    readonly entity: Character,
    chains: RagdollChains | undefined,
  ) {
    planLimbs(entity.character.rig, entity.character.humanoid, chains);
    this.chains = structuredClone(chains);
    this.settings = guardSettings((this.tuning = defaultSettings(entity.controller.settings.mass)));
    if (host.app.sim.tick > 0) this.setUp = { settings: { ...this.tuning }, strengths: {} };
    this.fitDriver();
  }

  /** Parents come first, and the root first of all. `sim.setCharacter` makes new ones. */
  get limbs(): readonly Limb[] {
    return this.driver.limbs;
  }

  /** @internal No part of it is ever farther than this from its root. */
  get reach(): number {
    return this.driver.reach;
  }

  /** @internal The first read fixes it: at the first tick, or at a save or a load before that. */
  get usual(): Usual {
    return (this.setUp ??= {
      settings: { ...this.tuning },
      strengths: Object.fromEntries(this.limbs.map(({ name, strength }) => [name, strength])),
      getUpClips: this.getUpClips,
    });
  }

  /** Whether it is up, down or getting up. */
  get state(): RagdollState {
    if (this.driver.fall) return 'fallen';
    return this.driver.rise ? 'gettingUp' : 'standing';
  }

  /** Whether it is stepping to keep its balance. Its `state` is still `standing`. */
  get staggering(): boolean {
    return this.driver.balance.stagger !== undefined;
  }

  /** Whether it is down and has stopped moving. */
  get resting(): boolean {
    return this.remote?.isResting ?? this.driver.fall?.isResting ?? false;
  }

  /** Whether it is down and Rapier is moving its limbs: it is not asleep, frozen in a pile, or over `maxSimulated`. */
  get simulated(): boolean {
    return !this.remote && (this.driver.fall?.isSimulated ?? false);
  }

  /** @internal Its driver, if it is down and no server moves it. */
  get fallenDriver(): Driver | undefined {
    return this.driver.fall && !this.remote && this.isWhole() ? this.driver : undefined;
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
    if (this.driver.fall || this.remote) return;
    this.driver.startFall();
    this.wasResting = false;
    this.host.emit('fell', this, {});
  }

  /**
   * Stands the capsule where the body lies, and blends from the fallen pose into a get-up clip.
   * Returns false, and leaves the character down, only if there is no room to stand anywhere near.
   */
  getUp(options: GetUpOptions = {}): boolean {
    this.checkAlive('getUp');
    if (!this.driver.fall || this.remote) return !this.driver.fall;
    const clips = this.getUpClips ?? findGetUpClips(this.entity.animator.clips, this.limbs[0].plan);
    const hasRoom = this.driver.startRise(clips, options);
    this.retryIn = hasRoom ? 0 : RETRY_TIME;
    return hasRoom;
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
    const blow = new Vector3().copy(checkVector('The impulse of a hit', impulse));
    if (!this.remote) this.takeHit(struck, blow, point);
  }

  /** Frees its bodies for good. A character that was down stands at once. */
  remove(): void {
    if (!this.isRemoved) this.host.app.world.removeComponent(this.entity, 'ragdoll');
  }

  /** @internal Ties it to its character. The result frees its bodies, for good unless the model was only replaced. */
  attach(): (() => void) | undefined {
    const { restart } = this;
    this.restart = undefined;
    if (restart) {
      this.fitDriver();
      this.isRemoved = this.wasResting = false;
      if (restart.lying) this.driver.startFall(restart.lying);
      this.keepBodies();
    }
    if (this.isRemoved) return undefined;
    this.driver.connect();
    return () => {
      if (this.entity.ragdoll === this && this.driver.isOutdated)
        this.restart = { lying: this.readLyingPose() };
      this.isRemoved = true;
      this.driver.release();
    };
  }

  /** @internal Undefined unless it is down. */
  readLyingPose(): LyingPose | undefined {
    return this.driver.fall && readLyingPose(this.limbs);
  }

  /** @internal Has it lie so, or stand, once it is attached. */
  resumeFrom(lying: LyingPose | undefined): void {
    this.fitDriver();
    this.restart = { lying };
  }

  /** @internal */
  save(refs: SaveRefs): SavedFields {
    return {
      ...saveFields(this, SAVED),
      chains: toSaved(this.chains),
      getUpClips: toSaved(this.getUpClips),
      settings: saveFields(this.tuning, SETTING_NAMES),
      // One that is removed never loads its driver, which would then differ from one replay to the next.
      driver: this.isRemoved ? null : this.driver.save(refs),
    };
  }

  /** @internal */
  load(saved: SavedFields, refs: LoadRefs): void {
    loadFields(this, SAVED, { ...ADDED, ...saved });
    loadFields(this.tuning, SETTING_NAMES, { ...defaultSettings(0), ...(saved.settings as SavedFields) });
    this.getUpClips = (saved.getUpClips as GetUpClips | null) ?? undefined;
    this.touches.length = 0;
    this.restart = undefined;
    if (this.isRemoved) return;
    this.fitDriver();
    this.driver.load(saved.driver as SavedFields, refs);
  }

  /** @internal Makes or frees the bodies of a standing character, as its settings need. */
  keepBodies(): void {
    const { tuning, driver } = this;
    if (tuning.powered || tuning.hitBoxes) driver.ensureBodies();
    else if (driver.hasBodies && this.state === 'standing' && !this.staggering && !this.limbs.some(isLoose))
      driver.release();
  }

  /** @internal */
  beforePhysics(): void {
    if (!this.isWhole() || (this.remote && this.driver.fall)) return;
    this.setUp ??= this.usual;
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
    if (this.tuning.powered && !this.isRemoved && !this.remote) this.touches.push(touch);
  }

  /** @internal */
  afterPhysics(): void {
    if (!this.isWhole()) return void (this.touches.length = 0);
    if (this.remote) {
      this.remote.afterPhysics();
      return this.keepBodies();
    }
    const wasRising = this.driver.rise !== undefined;
    this.driver.afterPhysics();
    if (this.driver.balance.advance(this.host.app.sim.dt)) {
      if (this.tuning.knockDown < Infinity) this.fall();
      else this.driver.balance.set(undefined);
    }
    if (wasRising && !this.driver.rise) this.host.emit('gotUp', this, {});
    if (this.retryIn > 0 && (this.retryIn -= this.host.app.sim.dt) <= 0) this.wasResting = false;
    if (this.resting && !this.wasResting) this.host.emit('cameToRest', this, {});
    this.wasResting = this.resting;
    this.keepBodies();
    while (this.touches.length > 0) this.takeBlow(this.touches.shift()!);
  }

  private takeBlow({ collider, point, normal, speed }: ControllerEvents['hit']): void {
    const body = collider.isValid() ? collider.parent() : null;
    const ownSpeed = speed + Math.min(this.approach.dot(normal), 0);
    if (!body?.isDynamic() || ownSpeed < SLOWEST_BLOW || this.driver.fall) return;
    const { mass } = this.entity.controller.settings;
    const impulse = normal.clone().multiplyScalar(speed / (1 / body.mass() + 1 / mass));
    this.takeHit(nearestLimb(this.limbs, point, normal), impulse, point, collider);
  }

  private takeHit(limb: Limb, impulse: Vector3, point?: Vector3Like, collider?: Collider): void {
    this.host.emit('limbHit', this, { limb, impulse: impulse.clone(), collider });
    const { driver, tuning } = this;
    const { velocity, ground, settings } = this.entity.controller;
    const canStep = tuning.balance && driver.isHumanoid && driver.balance.canStep;
    if (canStep) driver.ensureBodies();
    if (
      canStep
        ? !driver.balance.shove(impulse, tuning.knockDown, !!collider)
        : impulse.length() >= tuning.knockDown
    ) {
      // The capsule has taken a body's blow already, and a fall would count it twice.
      if (collider) velocity.copy(this.approach).sub(ground.velocity);
      this.fall();
    }
    impulse.clampLength(0, FASTEST_LAUNCH * settings.mass);
    this.driver.ensureBodies();
    const standIn = this.driver.fall?.standIn;
    // With no place for it, it must not start to go down afresh at each blow.
    if (standIn instanceof Collapse && countSimulated(this.host.listDown()) >= tuning.maxSimulated)
      return void standIn.velocity.addScaledVector(impulse, 1 / settings.mass);
    this.driver.simulate();
    this.driver.fall?.disturb();
    if (this.driver.fall) return strike(this.limbs, limb, impulse, point);
    shake(this.limbs, limb, impulse, point, this.host.app.sim.dt);
    this.lastShake = [(this.lastShake?.[0] ?? 0) + 1, this.limbs.indexOf(limb), ...impulse];
  }

  /** Touching a body that the user removed would bring down the whole Rapier world. */
  private isWhole(): boolean {
    if (this.isRemoved) return false;
    if (!this.limbs.some(isLost)) return true;
    this.driver.release();
    this.host.app.report(new Error("A limb's body was removed from Rapier. Call ragdoll.remove() instead."));
    return false;
  }

  /** Makes a driver for the components that the entity has now. The limbs stay unless its rig is another. */
  private fitDriver(): void {
    const old = this.driver as Driver | undefined;
    if (old && !old.isOutdated) return;
    const { character, controller } = this.entity;
    const plans = planLimbs(character.rig, character.humanoid, this.chains);
    const limbs =
      old?.limbs[0].plan === plans[0]
        ? old.limbs
        : createLimbs(plans, character.rig, controller.settings.mass);
    for (const limb of limbs)
      limb.strength = old?.limbs.find(({ name }) => name === limb.name)?.strength ?? 1;
    this.driver = new Driver(this.host.app, this.entity, limbs, this.tuning);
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
