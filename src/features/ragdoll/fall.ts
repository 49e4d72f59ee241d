import type { RigidBody } from '@dimforge/rapier3d-compat';
import { MathUtils, Vector3 } from 'three';
import { makeSolid } from '../../compat/rapier-sensors.js';
import { loadFields, saveFields, type Controller, type SavedFields } from '../../core/index.js';
import { brace, BRACE_TIME } from './balance/brace.js';
import { EXTRA_SUBSTEPS, EXTRA_SUBSTEPS_WHEN_SLOW, makeDynamic, makeKinematic } from './bodies.js';
import type { Collapse } from './budget/collapse.js';
import type { Freeze } from './budget/freeze.js';
import type { Limb } from './limb.js';
import { mendJoints } from './mend-joints.js';
import { driveJoint, fitJoint, tightenJoint } from './muscles.js';

// Times and speeds are for a person on Earth. Under weaker gravity, or at another size, a fall keeps its shape.
const EARTH_GRAVITY = 9.81;
const WEAKEST_GRAVITY = 0.1;
/** A body whose limbs all stay under this speed, in m/s, for this many seconds, is at rest, asleep or not. */
const CALM_SPEED = 0.03;
const CALM_TIME = 1;
/** One that stays under this speed is damped more and more between these times, or it would creep on for long. */
const SLOW_SPEED = 0.6;
const DAMPED_FROM = 0.35;
const DAMPED_BY = 1.1;
/** After this many seconds under that speed, it is no longer at the top of a bounce, and takes fewer substeps. */
const SLOW_BY = 0.1;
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
/**
 * Limbs that have muscles, or are trodden on, never stop. So a body also rests once its root has stayed within this
 * many metres for this many seconds.
 */
const STAY_RADIUS = 0.3;
const STAY_TIME = 4.5;
const STAY_TIME_WITH_STRENGTH = 1.5;
/**
 * One that is dragged, or lies half on a deck, never stays either. It rests after this many seconds on the ground, unless
 * it is still sliding down at this many m/s.
 */
const LONGEST_DOWN = 7;
const SLIDING_DOWN = 0.5;
/** One that never gets slow has settled all the same after this many seconds on the ground, once its root is slow. */
const SETTLED_BY = 2;
const SETTLED_SPEED = 0.15;
/** A body that starts to topple slowly is kept awake for this many seconds. */
const TOPPLE_TIME = 1.5;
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
  strayed: 'strayed',
  stayedFor: 'stayedFor',
  downFor: 'downFor',
  braceLeft: 'braceLeft',
  hasPlace: 'hasPlace',
  hasSettled: 'hasSettled',
  hasSlept: 'hasSlept',
};
/** Older snapshots lack these. */
const ADDED = {
  strayed: [0, 0, 0],
  stayedFor: 0,
  downFor: 0,
  braceLeft: 0,
  hasPlace: false,
  hasSettled: false,
  hasSlept: false,
};

const now = /* @__PURE__ */ new Vector3();
const before = /* @__PURE__ */ new Vector3();
const deck = /* @__PURE__ */ new Vector3();

/** What a body lies on. */
export interface Support {
  /** Null for a collider that has none. */
  readonly body: RigidBody | null;
}

function velocityAt(support: Support | undefined, point: Vector3, out: Vector3): Vector3 {
  out.set(0, 0, 0);
  if (support?.body && !support.body.isSleeping()) out.copy(support.body.velocityAtPoint(point, out));
  return out;
}

/** A ragdoll's limbs from when they go down until they rest. */
export class Fall {
  /** Seconds since it began. */
  time = 0;
  /** What holds the limbs while Rapier does not simulate them. */
  standIn: Freeze | Collapse | undefined;
  /** Whether it counts toward `maxSimulated`. */
  hasPlace = false;
  /** Whether it has all but stopped, and whether it has slept since it was last hit. */
  hasSettled = false;
  hasSlept = false;
  private calmFor = 0;
  private slowFor = 0;
  private creptFor = 0;
  private groundedFor = 0;
  private isAsleep = false;
  /** On ground that moves, Rapier's damping would hold the body back. */
  private isOnStillGround = false;
  /** What the limp joints were last given. */
  private drag: number | null = null;
  /** How far the root has gone over its ground since it began to stay, and for what share of the time needed. */
  private readonly strayed = new Vector3();
  private stayedFor = 0;
  private downFor = 0;
  private braceLeft = 0;

  constructor(
    private readonly limbs: readonly Limb[],
    private readonly controller: Controller,
  ) {}

  /** Makes every limb solid and dynamic, at its target and moving as its target did. */
  begin(groups: number, braces: boolean, dt: number): this {
    const { limbs } = this;
    this.braceLeft = braces ? BRACE_TIME : 0;
    for (const limb of limbs) {
      const body = limb.body!;
      const collider = (limb.collider = makeSolid(this.controller.physics, limb.collider!));
      limb.current.copy(limb.target);
      limb.previous.copy(limb.previousTarget);
      limb.calm();
      body.setTranslation(limb.current.position, true);
      body.setRotation(limb.current.rotation, true);
      makeDynamic(limb, limbs[0], dt);
      body.setGravityScale(1, true);
      body.setSoftCcdPrediction(FASTEST_FORESEEN * dt);
      collider.setCollisionGroups(groups);
      fitJoint(limb);
    }
    return this;
  }

  save(): SavedFields {
    return saveFields(this, SAVED);
  }

  load(saved: SavedFields): this {
    loadFields(this, SAVED, { ...ADDED, ...saved });
    return this;
  }

  get isSimulated(): boolean {
    return !this.standIn && !this.isAsleep;
  }

  get isResting(): boolean {
    if (this.standIn) return this.standIn.isResting;
    return this.isAsleep || this.calmFor >= CALM_TIME || this.stayedFor >= 1;
  }

  /** How fast its fall runs, beside a person's on Earth. */
  get pace(): number {
    const { x, y, z } = this.controller.physics.gravity;
    const gravity = MathUtils.clamp(Math.hypot(x, y, z), WEAKEST_GRAVITY, EARTH_GRAVITY);
    return Math.sqrt(gravity / EARTH_GRAVITY / this.controller.sizeFactor);
  }

  /** Before Rapier steps. With any `strength`, the targets must be this tick's. */
  drive(strength: number, dt: number): void {
    const drag = MathUtils.smoothstep(this.slowFor, DAMPED_FROM, DAMPED_BY);
    // Any change to a joint wakes its bodies. Putting them to sleep by hand is no way out: they lose their contacts.
    const isChanged = strength > 0 || drag !== this.drag;
    this.drag = strength > 0 ? null : drag;
    // Rapier lets nothing sleep on a deck that moves, so only a body with no weight ever stops there.
    const weight = MathUtils.lerp(
      1,
      this.isOnStillGround ? LIGHTEST : 0,
      Math.min(this.creptFor / LIGHTENED_BY, 1),
    );
    const staysAwake = strength > 0 || this.time * this.pace < TOPPLE_TIME;
    const substeps = !staysAwake && this.slowFor > SLOW_BY ? EXTRA_SUBSTEPS_WHEN_SLOW : EXTRA_SUBSTEPS;
    for (const limb of this.limbs) {
      if (staysAwake) limb.body!.wakeUp();
      limb.body!.setAdditionalSolverIterations(substeps);
      limb.body!.setGravityScale(weight, false);
      tightenJoint(limb, strength * limb.strength > 0, dt);
      if (isChanged) driveJoint(limb, strength * limb.strength, JOINT_DRAG * (this.drag ?? 0), dt);
      this.damp(limb, this.isOnStillGround ? BODY_DRAG * (this.drag ?? 0) ** 4 : 0);
    }
    if (this.braceLeft === 0 || strength > 0) return void (this.braceLeft = 0);
    const { up, settings } = this.controller;
    this.braceLeft = brace(this.limbs, up, settings.height, this.braceLeft, dt * this.pace);
    this.drag = null;
    this.slowFor = 0;
  }

  /** After Rapier steps. */
  settle(support: Support | undefined, strength: number, dt: number): void {
    const { limbs, pace } = this;
    this.time += dt;
    this.isAsleep = limbs[0].body!.isSleeping();
    this.hasSlept ||= this.isAsleep;
    if (this.isAsleep) return;
    mendJoints(limbs);
    const { sizeFactor, up } = this.controller;
    const [elapsed, speedUnit] = [dt * pace, pace * sizeFactor];
    const slip = this.slipOf(limbs[0], support, dt);
    this.strayed.addScaledVector(slip, dt);
    this.stayedFor += elapsed / (strength > 0 ? STAY_TIME_WITH_STRENGTH : STAY_TIME);
    if (this.strayed.length() > STAY_RADIUS * sizeFactor) this.startStay();
    if (support) this.downFor += elapsed;
    if (support && this.downFor > LONGEST_DOWN && -slip.dot(up) < SLIDING_DOWN * speedUnit)
      this.stayedFor = 1;

    let [fastest, fastestGround] = [support ? 0 : Infinity, 0];
    for (const limb of support ? limbs : []) {
      fastest = Math.max(fastest, this.slipOf(limb, support, dt).length() / speedUnit);
      fastestGround = Math.max(fastestGround, deck.length());
    }
    this.isOnStillGround = support !== undefined && fastestGround < CALM_SPEED;
    if (this.slowFor > DAMPED_BY && fastest > DRAGGED_SPEED) this.loosen();
    if (support) this.groundedFor += elapsed;
    const impatience = MathUtils.smoothstep(this.groundedFor, PATIENT_UNTIL, IMPATIENT_BY);
    this.slowFor =
      fastest < MathUtils.lerp(SLOW_SPEED, IMPATIENT_SPEED, impatience) ? this.slowFor + elapsed : 0;
    this.calmFor = fastest < CALM_SPEED ? this.calmFor + elapsed : 0;
    // Hips that hang over the edge of a pile have no support.
    const hasLain = Math.max(this.downFor, this.stayedFor * STAY_TIME) > SETTLED_BY;
    this.hasSettled = this.slowFor > DAMPED_BY || (hasLain && slip.length() < SETTLED_SPEED * speedUnit);
    // Loose ground is left out, since nothing would pay for the momentum.
    const isOnDeck = !this.isOnStillGround && support?.body?.isKinematic() === true;
    if (isOnDeck && this.slowFor > DAMPED_FROM && this.drag) this.dampOnDeck(support.body, dt);
    if (this.slowFor <= DAMPED_BY || !(this.isOnStillGround || isOnDeck)) this.creptFor = 0;
    else if (this.calmFor === 0 || isOnDeck) this.creptFor += elapsed;
  }

  /** Has it go limp again, as it must before a hit. */
  disturb(): void {
    this.loosen();
    this.startStay();
    this.downFor = 0;
    this.hasSettled = this.hasSlept = false;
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

  private loosen(): void {
    this.slowFor = this.creptFor = this.calmFor = this.groundedFor = 0;
    this.isAsleep = false;
  }

  private startStay(): void {
    this.strayed.set(0, 0, 0);
    this.stayedFor = 0;
  }

  /** A limb's velocity over the last tick, less that of the ground where it is, which is left in `deck`. */
  private slipOf({ plan, current, previous }: Limb, support: Support | undefined, dt: number): Vector3 {
    current.toWorld(plan.middle, now).sub(previous.toWorld(plan.middle, before));
    velocityAt(support, before.addScaledVector(now, 0.5), deck);
    return now.divideScalar(dt).sub(deck);
  }

  /** Damps the limbs toward the motion of a deck, as Rapier does toward rest. */
  private dampOnDeck(ground: RigidBody, dt: number): void {
    const kept = 1 / (1 + dt * BODY_DRAG * this.drag! ** 4);
    for (const { body, plan, current } of this.limbs) {
      // Half a tick ahead, so that it goes along the chord of a turn. The tangent would spiral outward.
      deck.copy(ground.velocityAtPoint(current.toWorld(plan.middle, before), deck));
      deck.copy(ground.velocityAtPoint(before.addScaledVector(deck, dt / 2), deck));
      now.copy(body!.linvel(now));
      body!.setLinvel(deck.lerp(now, kept), false);
      deck.copy(ground.angvel(deck));
      now.copy(body!.angvel(now));
      body!.setAngvel(deck.lerp(now, kept), false);
    }
  }

  private damp({ body }: Limb, damping: number): void {
    body!.setLinearDamping(damping);
    body!.setAngularDamping(damping);
  }
}
