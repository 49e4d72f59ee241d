import { MathUtils, Matrix4, Vector3 } from 'three';
import {
  loadFields,
  saveFields,
  type App,
  type Character,
  type LoadRefs,
  type Pose,
  type SavedFields,
  type SaveRefs,
} from '../../core/index.js';
import { Balance } from './balance/balance.js';
import {
  carryLimbs,
  createBodies,
  findFeet,
  freeBodies,
  makeDynamic,
  readBodies,
  readTargets,
} from './bodies.js';
import { Collapse } from './budget/collapse.js';
import { Freeze } from './budget/freeze.js';
import { Fall } from './fall.js';
import { addDeviations, FallenPose } from './fallen-pose.js';
import type { GetUpClips } from './get-up-clips.js';
import { IkResidual } from './ik-residual.js';
import { Joints } from './joints.js';
import { Limb } from './limb.js';
import { layTargets, raiseTargets, type LyingPose } from './lying-pose.js';
import { driveStanding, measureDeviations } from './muscles.js';
import type { GetUpOptions, RagdollSettings } from './options.js';
import { Placement } from './placement.js';
import { Rise, startRise } from './rise.js';
import { Surroundings } from './surroundings.js';
import { FALLEN, GETTING_UP } from './takeovers.js';

/** After IK, which a fallen pose replaces and a shaken limb adds to. */
const STEP_ORDER = 100;
/** The seconds over which the picture catches up with a body that has begun to fall. */
const CATCH_UP = 0.25;

const SAVED = { base: 'base', pictureGap: 'pictureGap', feetGap: 'feetGap' };
const SAVED_LYING = { current: 'current', previous: 'previous' };

const ONE = /* @__PURE__ */ new Vector3(1, 1, 1);
const matrix = /* @__PURE__ */ new Matrix4();
const offset = /* @__PURE__ */ new Matrix4();
const vector = /* @__PURE__ */ new Vector3();
const place = /* @__PURE__ */ new Placement();
/** Never turned. */
const start = /* @__PURE__ */ new Placement();

/** Ties a character's limbs to its capsule, its animator and its picture. */
export class Driver {
  readonly joints: Joints;
  readonly balance: Balance;
  fall: Fall | undefined;
  rise: Rise | undefined;
  /** What the limbs of a character that is getting up blend from. They have no bodies. */
  private lying: Limb[] = [];
  private fallenPose: FallenPose | undefined;
  /** Where the capsule was when the limbs were last placed. */
  private readonly base = new Placement();
  /** As the fall began: how far the picture, and the capsule's feet, were from where the limbs put them. */
  private readonly pictureGap = new Vector3();
  private readonly feetGap = new Vector3();
  /** No part of the body is ever farther than this from its root. */
  readonly reach: number;
  private residual: IkResidual | undefined;
  private removeStep: (() => void) | undefined;
  readonly surroundings: Surroundings;
  private readonly dt: number;
  /** The components that it was made for. */
  private readonly parts: Required<
    Pick<Character, 'character' | 'animator' | 'controller' | 'characterView'>
  >;

  constructor(
    private readonly app: App,
    readonly entity: Character,
    readonly limbs: readonly Limb[],
    readonly settings: RagdollSettings,
  ) {
    const { character, animator, controller, characterView } = entity;
    this.parts = { character, animator, controller, characterView: characterView! };
    this.dt = app.sim.dt;
    this.reach = limbs.reduce((sum, { plan }) => sum + plan.middle.length() + plan.half.length(), 0);
    this.balance = new Balance(app, entity);
    this.joints = new Joints(controller.physics, limbs);
    this.surroundings = new Surroundings(controller, limbs);
  }

  /** Whether any of the components that it was made for has been replaced. */
  get isOutdated(): boolean {
    return Object.entries(this.parts).some(([name, part]) => this.entity[name as 'animator'] !== part);
  }

  /** Whether its limbs are a person's, which can step and brace. */
  get isHumanoid(): boolean {
    return this.limbs[0].plan.isHumanoid;
  }

  get hasBodies(): boolean {
    return this.limbs[0].body !== undefined;
  }

  ensureBodies(): void {
    if (this.hasBodies) return;
    this.sampleLastTick();
    createBodies(this.parts.controller.physics, this.limbs);
    this.connect();
  }

  save(refs: SaveRefs): SavedFields {
    const { limbs, fall, rise, fallenPose, lying } = this;
    return {
      ...saveFields(this, SAVED),
      limbs: limbs.map((limb) => limb.save(refs)),
      joints: this.joints.save(),
      fall: fall?.save() ?? null,
      freeze: fall?.standIn instanceof Freeze ? fall.standIn.save() : null,
      collapse: fall?.standIn instanceof Collapse ? fall.standIn.save() : null,
      stagger: this.balance.stagger?.save() ?? null,
      rise: rise?.save(refs) ?? null,
      lying: rise ? lying.map((limb) => saveFields(limb, SAVED_LYING)) : [],
      fallenPose: fallenPose?.save() ?? null,
    };
  }

  /** Call once Rapier and the animator are restored. It writes to neither. Follow it with `connect`. */
  load(saved: SavedFields, refs: LoadRefs): void {
    const { limbs, entity, dt } = this;
    const { physics } = entity.controller;
    const { fall, freeze, collapse, rise, fallenPose } = saved as Record<string, SavedFields | null>;
    loadFields(this, SAVED, saved);
    limbs.forEach((limb, index) => limb.load((saved.limbs as SavedFields[])[index], physics, refs));
    this.joints.load(saved.joints as SavedFields, refs);
    this.fall = fall ? new Fall(limbs, entity.controller).load(fall) : undefined;
    if (freeze) this.fall!.standIn = Freeze.load(this, freeze);
    if (collapse) this.fall!.standIn = new Collapse(this).load(collapse);
    this.rise = rise ? Rise.load(rise, refs, dt) : undefined;
    this.fallenPose = fallenPose ? new FallenPose(entity.character.rig, limbs).load(fallenPose) : undefined;
    this.balance.load(saved.stagger as SavedFields | null | undefined);
    if (rise) this.leaveLying();
    (saved.lying as SavedFields[]).forEach((limb, index) => loadFields(this.lying[index], SAVED_LYING, limb));
    this.residual = undefined;
  }

  /** Has the capsule and the picture follow the limbs, as far as its state needs. With no bodies it costs nothing. */
  connect(): void {
    const { controller } = this.parts;
    this.balance.set(this.fall || !this.hasBodies ? undefined : this.balance.stagger);
    if (this.fall) controller.takeOver(FALLEN);
    else controller.handBack(FALLEN);
    if (this.rise) controller.takeOver(GETTING_UP);
    else controller.handBack(GETTING_UP);
    if (this.hasBodies) {
      this.removeStep ??= this.app.sim.addPoseStep(this.entity, (pose) => this.present(pose), STEP_ORDER);
      return;
    }
    this.removeStep?.();
    this.removeStep = undefined;
  }

  /** Leaves the character standing, as one with no ragdoll. */
  release(): void {
    if (!this.app.sim.restoring) this.rise?.cancel();
    freeBodies(this.app, this.limbs, this.joints.list());
    this.joints.clear();
    for (const limb of this.limbs) limb.calm();
    this.fall = this.rise = this.fallenPose = undefined;
    this.connect();
  }

  /** With `lying`, the body starts so, and at rest. */
  startFall(lying?: LyingPose): void {
    const { limbs, base, pictureGap } = this;
    const { controller, character } = this.parts;
    this.ensureBodies();
    const fallenPose = new FallenPose(character.rig, limbs);
    this.sampleLastTick(fallenPose);
    this.fallenPose = fallenPose;
    if (lying) {
      layTargets(limbs, lying);
      raiseTargets(limbs, controller);
    }
    // A pose that was saved for a slimmer model needs this too.
    this.surroundings.findLift(pictureGap, !lying);
    place.copy(base).position.add(pictureGap);
    carryLimbs(limbs, base, place, true);
    if (lying) pictureGap.set(0, 0, 0);
    else pictureGap.negate().addScaledVector(controller.up, controller.stepSmoothingOffset);
    this.rise?.cancel();
    this.rise = this.residual = undefined;
    const braces = this.settings.brace && this.isHumanoid && !lying;
    this.fall = new Fall(limbs, controller).begin(controller.settings.collisionGroups, braces, this.dt);
    this.joints.exceptOverlaps();
    this.feetGap.subVectors(base.position, findFeet(limbs, controller.up, vector));
    this.connect();
  }

  /** Gives limbs that are frozen or collapsed back to Rapier, moving as they did. */
  simulate(): void {
    const { limbs, fall, base } = this;
    if (!fall?.standIn) return;
    const hasCollapsed = fall.standIn instanceof Collapse;
    fall.standIn = undefined;
    fall.disturb();
    if (!hasCollapsed) return limbs.forEach((limb) => makeDynamic(limb, limbs[0], this.dt));
    for (const { target, previousTarget, current, previous } of limbs) {
      target.copy(current);
      previousTarget.copy(previous);
    }
    // A collapse knows little of the level, so a limb may be in it.
    place.copy(base).position.add(this.surroundings.findRoomToLie(vector));
    carryLimbs(limbs, base, place, true);
    fall.begin(this.parts.controller.settings.collisionGroups, false, this.dt);
    this.joints.exceptOverlaps();
  }

  startRise(clips: GetUpClips, options: GetUpOptions): boolean {
    const { entity, limbs, surroundings, dt } = this;
    this.followTeleport();
    const rise = startRise(
      { entity, root: limbs[0], clips, surroundings, offset: this.modelOffset(), dt },
      options,
    );
    if (rise) this.riseBy(rise);
    return rise !== undefined;
  }

  /** Ends the fall, and blends from how the limbs lie. */
  riseBy(rise: Rise): void {
    this.rise = rise;
    this.leaveLying();
    for (const { target, current } of this.limbs) target.copy(current);
    this.fall!.end();
    this.joints.exceptNone();
    this.fall = undefined;
    this.base.copy(this.entity.controller);
    this.connect();
  }

  beforePhysics(): void {
    const { limbs, base, settings, rise, dt } = this;
    const { controller } = this.parts;
    if (!this.hasBodies) return;
    this.joints.apply();
    this.followTeleport();
    if (this.fall?.standIn) return;
    if (this.fall) {
      if (settings.fallenStrength > 0) this.sample(1, base, this.aimLimbs);
      return this.fall.drive(settings.fallenStrength, dt);
    }
    if (rise) {
      rise.advance();
      this.carryLying();
    }
    // The capsule has yet to move, so the limbs go where it is expected, and are corrected afterward.
    base.position.copy(controller.expectedPosition);
    base.rotation.copy(controller.rotation);
    this.sample(1, base, this.aimLimbs);
    driveStanding(limbs, settings.powered ? settings.strength : undefined, settings.recovery, dt);
  }

  afterPhysics(): void {
    const { limbs, base, fall, dt } = this;
    const { controller } = this.parts;
    if (!this.hasBodies) return;
    readBodies(limbs);
    if (fall) {
      const [{ current, previous, plan, body }] = limbs;
      if (fall.standIn) fall.time += dt;
      else {
        const support = body!.isSleeping()
          ? undefined
          : this.surroundings.findSupport(current.toWorld(plan.middle, place.position));
        fall.settle(support, this.settings.fallenStrength, dt);
        this.surroundings.undoTunnelling();
      }
      controller.velocity.subVectors(current.position, previous.position).divideScalar(dt);
      findFeet(limbs, controller.up, base.position).addScaledVector(this.feetGap, this.gapLeft(1));
      // The user may have enabled the capsule by hand.
      controller.enabled = false;
      return controller.carryTo(base.position);
    }
    measureDeviations(limbs);
    if (
      base.position.distanceToSquared(controller.position) > 1e-10 ||
      !base.rotation.equals(controller.rotation)
    ) {
      carryLimbs(limbs, base, place.copy(controller), false);
      controller.physics.propagateModifiedBodyPositionsToColliders();
    }
    base.copy(controller);
    if (this.rise?.isOver) this.endRise();
  }

  endRise(): void {
    this.rise = this.fallenPose = undefined;
    this.connect();
  }

  /** The pose that a get-up blends from goes with the ground, or with the capsule if that is in the air. */
  private carryLying(): void {
    const { controller } = this.parts;
    const { grounded, ground, velocity, up, baseSpin } = controller;
    start.position.copy(controller.position);
    place.position.copy(start.position).addScaledVector(grounded ? ground.velocity : velocity, this.dt);
    place.rotation.setFromAxisAngle(up, baseSpin * this.dt);
    for (const { current, previous } of this.lying) {
      previous.copy(current);
      current.carry(start, place);
    }
  }

  private leaveLying(): void {
    this.lying = this.limbs.map(({ plan, joint, mass, current }) => {
      const limb = new Limb(plan, undefined, joint, mass);
      limb.previous.copy(limb.current.copy(current));
      return limb;
    });
    this.fallenPose!.follow(this.lying);
  }

  /** Takes the limbs along if the user has moved the character since they were placed. */
  private followTeleport(): void {
    const { base, fall } = this;
    const { controller } = this.parts;
    if (base.position.equals(controller.position)) return;
    // A nudge out of a wall is no reason to move a body that is still on the ground.
    if (this.rise && base.position.distanceTo(controller.position) < controller.height / 2) return;
    carryLimbs(this.limbs, base, place.copy(controller), true);
    if (this.rise) carryLimbs(this.lying, base, place, true);
    base.copy(controller);
    if (!fall) return;
    this.simulate();
    // A lying body is far wider than its capsule, and limbs that are left in a wall would throw it about.
    for (const { target, current } of this.limbs) target.copy(current);
    place.position.add(this.surroundings.findRoomToLie(vector));
    carryLimbs(this.limbs, base, place, true);
    fall.stop();
  }

  /** Gives the limbs the last two ticks' poses as their targets. `keeper` freezes the later one. */
  private sampleLastTick(keeper?: FallenPose): void {
    const { controller } = this.parts;
    const { velocity, ground, up } = controller;
    this.base.copy(controller);
    // Its own last move will not do: a step up is one leap, and an impulse has not moved it yet.
    vector.copy(velocity);
    if (controller.grounded && velocity.dot(up) < 1e-6)
      vector.projectOnPlane(ground.normal).setLength(velocity.length());
    const before = new Placement().copy({
      position: controller.position,
      rotation: controller.previousRotation,
    });
    before.position.addScaledVector(vector.add(ground.velocity), -this.dt);
    for (const [alpha, at] of [before, this.base].entries()) {
      this.sample(alpha, at, (pose) => {
        this.balance.overlay(pose);
        this.overlay(pose, false);
        readTargets(this.limbs, pose);
        if (alpha === 1) keeper?.freeze(pose);
      });
    }
  }

  private sample(alpha: number, { position, rotation }: Placement, read: (pose: Pose) => void): void {
    this.parts.animator.readPose(
      read,
      alpha,
      matrix.compose(position, rotation, ONE).multiply(this.modelOffset()),
    );
  }

  private readonly aimLimbs = (pose: Pose): void => {
    this.balance.overlay(pose);
    if (this.rise) this.overlay(pose, true);
    readTargets(this.limbs, pose);
  };

  private modelOffset(): Matrix4 {
    const { position, quaternion, scale } = this.parts.characterView.model;
    return offset.compose(position, quaternion, scale);
  }

  private overlay(pose: Pose, isTick: boolean): void {
    const { up, position } = this.parts.controller;
    const share = this.rise?.shareAt(pose.alpha) ?? 1;
    this.rise?.followSlope(pose, this.limbs, this.parts);
    if (share < 1) this.fallenPose!.blend(pose, share, up, position.dot(up), isTick);
    if (!isTick) addDeviations(pose, this.limbs);
  }

  private present(pose: Pose): void {
    if (!this.fall) return this.overlay(pose, false);
    const gap = this.gapLeft(pose.alpha);
    if (gap > 0) this.residual ??= new IkResidual(pose, this.parts.animator);
    this.fallenPose!.write(pose);
    if (gap === 0) return;
    this.residual!.add(pose, gap);
    const { joint } = this.limbs[0].plan;
    pose.setPosition(joint, pose.getPosition(joint, vector).addScaledVector(this.pictureGap, gap));
  }

  private gapLeft(alpha: number): number {
    return 1 - MathUtils.smoothstep(this.fall!.time - (1 - alpha) * this.dt, 0, CATCH_UP);
  }
}
