import type { World } from '@dimforge/rapier3d-compat';
import { MathUtils, Matrix4, Vector3 } from 'three';
import { Pose } from '../../animation/pose/pose.js';
import { loadFields, saveFields, type SavedFields } from '../../common/saved.js';
import {
  carryLimbs,
  createBodies,
  freeBodies,
  findFeet,
  readBodies,
  readTargets,
} from '../../ragdoll/bodies.js';
import { Fall } from '../../ragdoll/fall.js';
import { addDeviations, FallenPose } from '../../ragdoll/fallen-pose.js';
import type { GetUpClips } from '../../ragdoll/get-up-clips.js';
import { Joints } from '../../ragdoll/joints.js';
import { Leftover } from '../../ragdoll/leftover.js';
import { Limb } from '../../ragdoll/limb.js';
import { driveStanding, measureDeviations } from '../../ragdoll/muscles.js';
import { Placement } from '../../ragdoll/placement.js';
import type { Wrappers } from '../../ragdoll/wrappers.js';
import type { CharacterView } from '../../view/character-view.js';
import type { Character } from '../components.js';
import type { JointEdits } from '../snapshot/joint-edits.js';
import type { GetUpOptions, RagdollSettings } from './options.js';
import { Rise, startRise } from './rise.js';
import { Surroundings } from './surroundings.js';

/** After IK, which a fallen pose replaces and a shaken limb adds to. */
const STEP_ORDER = 100;
/** The seconds over which the picture catches up with a body that has begun to fall. */
const CATCH_UP = 0.25;

const SAVED = ['base', 'pictureGap', 'feetGap'];
const SAVED_LYING = ['current', 'previous'];

const ONE = /* @__PURE__ */ new Vector3(1, 1, 1);
const matrix = /* @__PURE__ */ new Matrix4();
const offset = /* @__PURE__ */ new Matrix4();
const vector = /* @__PURE__ */ new Vector3();
const place = /* @__PURE__ */ new Placement();

/** Ties a character's limbs to its capsule, its animator and its picture. */
export class Driver {
  readonly joints: Joints;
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
  private leftover: Leftover | undefined;
  private removeStep: (() => void) | undefined;
  private readonly pose: Pose;
  private readonly physics: World;
  private readonly surroundings: Surroundings;

  constructor(
    private readonly entity: Character,
    private readonly view: CharacterView,
    private readonly limbs: readonly Limb[],
    private readonly settings: RagdollSettings,
    private readonly jointEdits: JointEdits,
    private readonly dt: number,
  ) {
    this.pose = new Pose(entity.character.rig);
    this.physics = entity.controller.world.physics;
    this.joints = new Joints(this.physics, limbs);
    this.surroundings = new Surroundings(entity.controller, limbs);
  }

  get hasBodies(): boolean {
    return this.limbs[0].body !== undefined;
  }

  ensureBodies(): void {
    if (this.hasBodies) return;
    this.sampleLastTick();
    createBodies(this.physics, this.limbs);
    this.showLimbs();
  }

  save(): SavedFields {
    const { limbs, fall, rise, fallenPose, lying } = this;
    return {
      ...saveFields(this, SAVED),
      limbs: limbs.map((limb) => limb.save()),
      joints: this.joints.save(),
      fall: fall?.save() ?? null,
      rise: rise?.save() ?? null,
      lying: rise ? lying.map((limb) => saveFields(limb, SAVED_LYING)) : [],
      fallenPose: fallenPose?.save() ?? null,
    };
  }

  /** Call once Rapier and the animator are restored. It writes to neither. */
  load(saved: SavedFields, wrappers: Wrappers): void {
    const { limbs, physics, entity, dt } = this;
    const { fall, rise, fallenPose } = saved as Record<string, SavedFields | null>;
    loadFields(this, SAVED, saved);
    limbs.forEach((limb, index) => limb.load((saved.limbs as SavedFields[])[index], physics, wrappers));
    this.joints.load(saved.joints as SavedFields, wrappers);
    this.fall = fall ? new Fall(limbs).load(fall) : undefined;
    this.rise = rise ? Rise.load(rise, entity.animator, dt) : undefined;
    this.fallenPose = fallenPose ? new FallenPose(entity.character.rig, limbs).load(fallenPose) : undefined;
    if (rise) this.leaveLying();
    (saved.lying as SavedFields[]).forEach((limb, index) => loadFields(this.lying[index], SAVED_LYING, limb));
    this.leftover = undefined;
    this.showLimbs();
  }

  /** Leaves the character standing, as one with no ragdoll. */
  release(): void {
    const { controller } = this.entity;
    if (this.fall && !controller.state.removed && controller.body.isValid()) controller.enabled = true;
    else if (this.fall) controller.state.enabled = true;
    this.rise?.cancel();
    this.jointEdits.noteFreed(this.joints.list());
    freeBodies(this.physics, this.limbs);
    this.joints.clear();
    this.showLimbs();
    for (const limb of this.limbs) limb.calm();
    this.fall = this.rise = this.fallenPose = undefined;
  }

  startFall(): void {
    const { limbs, base, pictureGap } = this;
    const { controller, character } = this.entity;
    this.ensureBodies();
    this.sampleLastTick();
    this.fallenPose = new FallenPose(character.rig, limbs);
    this.surroundings.findLift(pictureGap);
    place.copy(base).position.add(pictureGap);
    carryLimbs(limbs, base, place, true);
    pictureGap.negate().addScaledVector(controller.up, controller.state.glide);
    this.rise?.cancel();
    this.rise = this.leftover = undefined;
    this.fall = new Fall(limbs).begin(controller.tuning.collisionGroups, this.dt);
    this.joints.exceptOverlaps();
    this.feetGap.subVectors(base.position, findFeet(limbs, controller.up, vector));
    controller.enabled = false;
  }

  startRise(clips: GetUpClips, options: GetUpOptions): boolean {
    const { entity, limbs, surroundings, dt } = this;
    this.followTeleport();
    this.rise = startRise(
      { entity, root: limbs[0], clips, surroundings, offset: this.modelOffset(), dt },
      options,
    );
    if (!this.rise) return false;
    this.leaveLying();
    for (const { target, current } of limbs) target.copy(current);
    this.fall!.end();
    this.joints.exceptNone();
    this.fall = undefined;
    this.base.copy(entity.controller.state);
    return true;
  }

  beforePhysics(): void {
    const { limbs, base, settings, rise, dt } = this;
    const { state, ground } = this.entity.controller;
    if (!this.hasBodies) return;
    this.joints.apply();
    this.followTeleport();
    if (this.fall) {
      if (settings.fallenStrength > 0) readTargets(limbs, this.sample(1, base));
      return this.fall.drive(settings.fallenStrength, dt);
    }
    if (rise) {
      rise.advance();
      for (const { current, previous } of this.lying) {
        previous.copy(current);
        current.position.addScaledVector(
          state.grounded ? ground.velocity : this.entity.controller.velocity,
          dt,
        );
      }
    }
    // The capsule has yet to move, so the limbs go where it is expected, and are corrected afterward.
    base.position.copy(state.bodyPosition);
    base.rotation.copy(state.rotation);
    const pose = this.sample(1, base);
    if (rise) this.overlay(pose, true);
    readTargets(limbs, pose);
    driveStanding(limbs, settings.powered ? settings.strength : undefined, settings.recovery, dt);
  }

  afterPhysics(): void {
    const { limbs, base, fall, dt } = this;
    const { controller } = this.entity;
    const { state } = controller;
    if (!this.hasBodies) return;
    readBodies(limbs);
    if (fall) {
      const [{ current, previous, plan, body }] = limbs;
      const ground = body!.isSleeping()
        ? undefined
        : this.surroundings.groundVelocity(current.toWorld(plan.middle, place.position), vector);
      fall.settle(ground, dt);
      this.surroundings.undoTunnelling();
      controller.velocity.subVectors(current.position, previous.position).divideScalar(dt);
      findFeet(limbs, controller.up, state.position).addScaledVector(this.feetGap, this.gapLeft(1));
      controller.transform.position.copy(base.position.copy(state.position));
      return;
    }
    measureDeviations(limbs);
    if (base.position.distanceToSquared(state.position) > 1e-10 || !base.rotation.equals(state.rotation)) {
      carryLimbs(limbs, base, place.copy(state), false);
      this.physics.propagateModifiedBodyPositionsToColliders();
    }
    base.copy(state);
    if (this.rise?.isOver) this.rise = this.fallenPose = undefined;
  }

  /** Has the picture follow the limbs while they have bodies, and cost nothing while they do not. */
  private showLimbs(): void {
    if (this.hasBodies) {
      this.removeStep ??= this.view.addStep((pose) => this.present(pose), STEP_ORDER);
      return;
    }
    this.removeStep?.();
    this.removeStep = undefined;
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
    const { state } = this.entity.controller;
    if (base.position.equals(state.position)) return;
    // A nudge out of a wall is no reason to move a body that is still on the ground.
    if (this.rise && base.position.distanceTo(state.position) < state.height / 2) return;
    carryLimbs(this.limbs, base, place.copy(state), true);
    if (this.rise) carryLimbs(this.lying, base, place, true);
    if (fall) fall.stop();
    base.copy(state);
  }

  /** Gives the limbs the last two ticks' poses as their targets, and leaves the last in the rig's stack. */
  private sampleLastTick(): void {
    const { state, velocity, ground, up } = this.entity.controller;
    this.base.copy(state);
    // Its own last move will not do: a step up is one leap, and an impulse has not moved it yet.
    vector.copy(velocity);
    if (state.grounded && velocity.dot(up) < 1e-6)
      vector.projectOnPlane(ground.normal).setLength(velocity.length());
    const before = new Placement().copy({ position: state.position, rotation: state.previousRotation });
    before.position.addScaledVector(vector.add(ground.velocity), -this.dt);
    for (const [alpha, at] of [before, this.base].entries()) {
      const pose = this.sample(alpha, at);
      this.overlay(pose, false);
      readTargets(this.limbs, pose);
    }
  }

  private sample(alpha: number, { position, rotation }: Placement): Pose {
    this.entity.animator.mixer.pose(alpha);
    return this.pose.begin(matrix.compose(position, rotation, ONE).multiply(this.modelOffset()), alpha);
  }

  private modelOffset(): Matrix4 {
    const { position, quaternion, scale } = this.view.model;
    return offset.compose(position, quaternion, scale);
  }

  private overlay(pose: Pose, isTick: boolean): void {
    const { up, state } = this.entity.controller;
    const share = this.rise?.shareAt(pose.alpha) ?? 1;
    if (share < 1) this.fallenPose!.blend(pose, share, up, state.position.dot(up), isTick);
    if (!isTick) addDeviations(pose, this.limbs);
  }

  private present(pose: Pose): void {
    if (!this.fall) return this.overlay(pose, false);
    const gap = this.gapLeft(pose.alpha);
    if (gap > 0) this.leftover ??= new Leftover(pose, this.entity.animator.mixer);
    this.fallenPose!.write(pose);
    if (gap === 0) return;
    this.leftover!.add(pose, gap);
    const { joint } = this.limbs[0].plan;
    pose.setPosition(joint, pose.getPosition(joint, vector).addScaledVector(this.pictureGap, gap));
  }

  private gapLeft(alpha: number): number {
    return 1 - MathUtils.smoothstep(this.fall!.time - (1 - alpha) * this.dt, 0, CATCH_UP);
  }
}
