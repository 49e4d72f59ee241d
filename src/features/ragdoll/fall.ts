import { MathUtils, Vector3 } from 'three';
import { loadFields, saveFields, type SavedFields } from '../../core/index.js';
import { makeDynamic, makeKinematic } from './bodies.js';
import type { Limb } from './limb.js';
import { mendJoints } from './mend-joints.js';
import { driveJoint, fitJoint, tightenJoint } from './muscles.js';

/** A body whose limbs all stay under this speed, in m/s, for this many seconds, is at rest, asleep or not. */
const CALM_SPEED = 0.03;
const CALM_TIME = 1;
/** One that stays under this speed is damped more and more between these times, or it would creep on for long. */
const SLOW_SPEED = 0.6;
const DAMPED_FROM = 0.35;
const DAMPED_BY = 1.1;
/** Between these times on the ground, what counts as slow rises to this, or it would slump from stair to stair. */
const PATIENT_UNTIL = 1.5;
const IMPATIENT_BY = 2.5;
const IMPATIENT_SPEED = 2.5;
/** Per second. Joints that are damped harder than this start to drift by themselves. */
const JOINT_DRAG = 15;
const BODY_DRAG = 200;
/**
 * Rapier damps once a step, so under any drag a limb with nothing beneath it still sinks at 8 cm/s. A body that creeps
 * on for this many seconds when fully damped is lightened to this share of its weight.
 */
const LIGHTENED_BY = 0.5;
const LIGHTEST = 0.1;
/** If it moves faster than this even so, something is dragging it, and it goes limp again. */
const DRAGGED_SPEED = 0.5;
/** Up to this speed, in m/s, a limb looks a whole tick ahead for contacts, so that it passes through no thin floor. */
const FASTEST_FORESEEN = 60;

const SAVED = {
  time: 'time',
  calmFor: 'calmFor',
  slowFor: 'slowFor',
  creptFor: 'creptFor',
  groundedFor: 'groundedFor',
  isAsleep: 'isAsleep',
  isOnStillGround: 'isOnStillGround',
  drag: 'drag',
};

const now = /* @__PURE__ */ new Vector3();
const before = /* @__PURE__ */ new Vector3();

/** A ragdoll's limbs from when they go down until they rest. */
export class Fall {
  /** Seconds since it began. */
  time = 0;
  private calmFor = 0;
  private slowFor = 0;
  private creptFor = 0;
  private groundedFor = 0;
  private isAsleep = false;
  /** On ground that moves, damping would hold the body back. */
  private isOnStillGround = false;
  /** What the limp joints were last given. */
  private drag: number | null = null;

  constructor(private readonly limbs: readonly Limb[]) {}

  /** Makes every limb solid and dynamic, at its target and moving as its target did. */
  begin(groups: number, dt: number): this {
    const { limbs } = this;
    for (const limb of limbs) {
      const [body, collider] = [limb.body!, limb.collider!];
      limb.current.copy(limb.target);
      limb.previous.copy(limb.previousTarget);
      limb.calm();
      body.setTranslation(limb.current.position, true);
      body.setRotation(limb.current.rotation, true);
      makeDynamic(limb, limbs[0], dt);
      body.setGravityScale(1, true);
      body.setSoftCcdPrediction(FASTEST_FORESEEN * dt);
      collider.setSensor(false);
      collider.setCollisionGroups(groups);
      fitJoint(limb);
    }
    return this;
  }

  save(): SavedFields {
    return saveFields(this, SAVED);
  }

  load(saved: SavedFields): this {
    loadFields(this, SAVED, saved);
    return this;
  }

  get isResting(): boolean {
    return this.isAsleep || this.calmFor >= CALM_TIME;
  }

  /** Before Rapier steps. With any `strength`, the targets must be this tick's. */
  drive(strength: number, dt: number): void {
    const drag = MathUtils.smoothstep(this.slowFor, DAMPED_FROM, DAMPED_BY);
    // Any change to a joint wakes its bodies. Putting them to sleep by hand is no way out: they lose their contacts.
    const isChanged = strength > 0 || drag !== this.drag;
    this.drag = strength > 0 ? null : drag;
    const weight = MathUtils.lerp(1, LIGHTEST, Math.min(this.creptFor / LIGHTENED_BY, 1));
    for (const limb of this.limbs) {
      if (strength > 0) limb.body!.wakeUp();
      limb.body!.setGravityScale(weight, false);
      tightenJoint(limb, strength * limb.strength > 0, dt);
      if (isChanged) driveJoint(limb, strength * limb.strength, JOINT_DRAG * (this.drag ?? 0), dt);
      this.damp(limb, this.isOnStillGround ? BODY_DRAG * (this.drag ?? 0) ** 4 : 0);
    }
  }

  /** After Rapier steps. `ground` is the velocity of what the body lies on, if it lies on anything. */
  settle(ground: Vector3 | undefined, dt: number): void {
    const { limbs } = this;
    this.time += dt;
    this.isAsleep = limbs[0].body!.isSleeping();
    if (this.isAsleep) return;
    mendJoints(limbs);
    this.isOnStillGround = ground !== undefined && ground.length() < CALM_SPEED;
    let fastest = ground ? 0 : Infinity;
    for (const { plan, current, previous } of limbs) {
      current.toWorld(plan.middle, now).sub(previous.toWorld(plan.middle, before)).divideScalar(dt);
      if (ground) fastest = Math.max(fastest, now.distanceTo(ground));
    }
    if (this.slowFor > DAMPED_BY && fastest > DRAGGED_SPEED) this.disturb();
    if (ground) this.groundedFor += dt;
    const impatience = MathUtils.smoothstep(this.groundedFor, PATIENT_UNTIL, IMPATIENT_BY);
    this.slowFor = fastest < MathUtils.lerp(SLOW_SPEED, IMPATIENT_SPEED, impatience) ? this.slowFor + dt : 0;
    this.calmFor = fastest < CALM_SPEED ? this.calmFor + dt : 0;
    if (this.slowFor <= DAMPED_BY || !this.isOnStillGround) this.creptFor = 0;
    else if (this.calmFor === 0) this.creptFor += dt;
  }

  /** Has it go limp again, as it must before a hit. */
  disturb(): void {
    this.slowFor = this.creptFor = this.calmFor = this.groundedFor = 0;
    this.isAsleep = false;
  }

  /** Takes all motion out of the limbs, as a teleport does to a capsule. */
  stop(): void {
    this.disturb();
    for (const { body } of this.limbs) {
      body!.setLinvel(now.set(0, 0, 0), true);
      body!.setAngvel(now, true);
    }
  }

  /** Gives the limbs back to the animation. */
  end(): void {
    for (const limb of this.limbs) {
      if (!limb.body?.isValid()) continue;
      makeKinematic(limb);
      this.damp(limb, 0);
      limb.body.setSoftCcdPrediction(0);
      limb.collider!.setSensor(true);
      limb.collider!.setCollisionGroups(0);
    }
  }

  private damp({ body }: Limb, damping: number): void {
    body!.setLinearDamping(damping);
    body!.setAngularDamping(damping);
  }
}
