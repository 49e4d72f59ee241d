import type { RigidBody } from '@dimforge/rapier3d-compat';
import { MathUtils, Quaternion, Vector3 } from 'three';
import { loadFields, saveFields, type SavedFields } from '../../../core/index.js';
import { findFeet } from '../bodies.js';
import type { Driver } from '../driver.js';
import { Placement } from '../placement.js';
import { CollapsePose } from './collapse-pose.js';

/** The seconds that a person takes to go down, on Earth. */
const DURATION = 0.8;
/** A body whose top points less upward than this is down already, and keeps its pose. */
const LYING = 0.5;
/** In heights of the character: how far its hips go as it topples, and how far its head then lies from its start. */
const TOPPLE_TRAVEL = 0.3;
const TOPPLE_ROOM = 0.8;
/** In heights too: how near its hips come to a wall, and how far above and below its feet the ground is sought. */
const WALL_ROOM = 0.5;
const LOOK = 0.3;
/** The share of gravity with which the ground brakes a slide. */
const FRICTION = 0.7;
/** In m/s: a slower body has stopped, and one that is slower than the other has no way of its own to fall. */
const STOPPED = 0.03;
const AIMLESS = 0.2;
/** The slope is found once in so many ticks, since that takes a ray for each limb. It is followed at this rate, per second. */
const SLOPE_EVERY = 4;
const SLOPE_RATE = 15;

const SAVED = {
  share: 'share',
  ticks: 'ticks',
  isGrounded: 'isGrounded',
  feet: 'feet',
  velocity: 'velocity',
  drift: 'drift',
  turn: 'turn',
  slope: 'slope',
  tilt: 'tilt',
};

const vector = /* @__PURE__ */ new Vector3();
const travel = /* @__PURE__ */ new Vector3();
const spin = /* @__PURE__ */ new Quaternion();
const level = /* @__PURE__ */ new Placement();
const placed = /* @__PURE__ */ new Placement();

/**
 * A fall that Rapier does not simulate. The limbs block nothing, and go down in a scripted way, above one point that
 * flies, lands, slides and rides by a few rays.
 */
export class Collapse {
  /** How far down it has gone, from 0 to 1. */
  private share = 1;
  private ticks = 0;
  private isGrounded = false;
  private readonly feet = new Vector3();
  /** Over the ground, while it is on any. */
  readonly velocity = new Vector3();
  /** How far the hips go in the whole topple. */
  private readonly drift = new Vector3();
  /** How far its ground has turned it. */
  private readonly turn = new Quaternion();
  /** From level to the ground, as last found and as shown. */
  private readonly slope = new Quaternion();
  private readonly tilt = new Quaternion();
  private readonly pose: CollapsePose;

  constructor(private readonly driver: Driver) {
    this.pose = new CollapsePose(driver.limbs);
  }

  get isResting(): boolean {
    return this.share === 1 && this.velocity.length() < STOPPED;
  }

  /** Takes over from limbs that are still dynamic, with their momentum. */
  begin(): this {
    const { limbs, entity } = this.driver;
    const { up, settings } = entity.controller;
    const [{ plan, current }] = limbs;
    findFeet(limbs, up, this.feet);
    for (const limb of limbs)
      this.velocity.addScaledVector(vector.copy(limb.body!.linvel(vector)), limb.plan.share);
    if (vector.copy(plan.top).applyQuaternion(current.rotation).dot(up) < LYING) return this;
    const heading = this.chooseHeading();
    this.pose.topple(heading, up);
    this.drift.copy(heading).multiplyScalar(plan.isHumanoid ? TOPPLE_TRAVEL * settings.height : 0);
    this.share = 0;
    return this;
  }

  save(): SavedFields {
    return { ...saveFields(this, SAVED), ...this.pose.save() };
  }

  load(saved: SavedFields): this {
    loadFields(this, SAVED, saved);
    this.pose.load(saved);
    return this;
  }

  /** Before Rapier steps. `pace` is its fall's. */
  advance(pace: number, dt: number): void {
    const { limbs, entity, surroundings } = this.driver;
    const { up, rotation } = entity.controller;
    const { feet, share, slope, tilt } = this;
    this.share = Math.min(share + (dt * pace) / DURATION, 1);
    level.position.copy(feet);
    this.move(this.share ** 2 - share ** 2, dt);
    const isStill = share === 1 && feet.distanceToSquared(level.position) < 1e-10;
    if (isStill && tilt.angleTo(slope) < 1e-3) return;
    // One that was down already lies as Rapier left it.
    if (this.isGrounded && this.drift.lengthSq() > 0 && !isStill && this.ticks++ % SLOPE_EVERY === 0) {
      slope.copy(surroundings.findSlope(feet, rotation));
      slope.premultiply(rotation).multiply(spin.copy(rotation).invert());
    }
    tilt.slerp(slope, 1 - Math.exp(-SLOPE_RATE * this.share * dt));
    this.pose.aim(this.share, feet, up);
    placed.position.copy(level.position.copy(feet));
    placed.rotation.multiplyQuaternions(tilt, this.turn);
    for (const { body, target } of limbs) {
      target.carry(level, placed);
      body!.setTranslation(target.position, false);
      body!.setRotation(target.rotation, false);
    }
  }

  /** The way that it moves, or else backward. If a wall is there, another way. */
  private chooseHeading(): Vector3 {
    const { limbs, entity, surroundings } = this.driver;
    const { up, rotation, settings, ground } = entity.controller;
    const heading = this.velocity.clone().sub(ground.velocity).projectOnPlane(up);
    if (heading.length() < AIMLESS) heading.set(0, 0, -1).applyQuaternion(rotation);
    heading.normalize();
    const ways = [0, 1, -1, 2].map((turns) => heading.clone().applyAxisAngle(up, (turns * Math.PI) / 2));
    const room = TOPPLE_ROOM * settings.height;
    return ways.find((way) => !surroundings.findWall(limbs[0].current.position, way, room)) ?? heading;
  }

  /** Moves the feet by one tick, and by a share of the drift. */
  private move(toppled: number, dt: number): void {
    const { entity, surroundings } = this.driver;
    const { up, settings, physics } = entity.controller;
    const { feet, velocity } = this;
    const look = LOOK * settings.height;
    if (!this.isGrounded) velocity.addScaledVector(physics.gravity, dt);
    travel.copy(velocity).multiplyScalar(dt).addScaledVector(this.drift, toppled);
    this.stopAtWalls(look);
    const drop = Math.max(-travel.dot(up), 0);
    feet.add(travel);
    const above = vector.copy(feet).addScaledVector(up, look + drop);
    const floor = surroundings.findFloor(above, look + drop + (this.isGrounded ? look : 0));
    const deck = floor?.collider.parent();
    const wasGrounded = this.isGrounded;
    this.isGrounded = floor !== undefined && velocity.dot(up) < STOPPED;
    if (!floor || !this.isGrounded) return;
    feet.addScaledVector(up, look + drop - floor.timeOfImpact);
    if (deck?.isMoving()) this.ride(deck, wasGrounded, dt);
    const speed = velocity.projectOnPlane(up).length();
    const braking = FRICTION * vector.copy(physics.gravity).length() * dt;
    velocity.setLength(MathUtils.clamp(speed - braking, 0, speed));
  }

  /** Takes out of `travel`, and of the velocity, what goes into a wall or a ceiling. */
  private stopAtWalls(height: number): void {
    const { entity, surroundings } = this.driver;
    const { up, settings } = entity.controller;
    // Twice, for a corner.
    for (let count = 0; count < 2 && travel.lengthSq() > 0; count++) {
      const hips = placed.position.copy(this.feet).addScaledVector(up, height);
      const reach = travel.length() + WALL_ROOM * settings.height;
      const normal = surroundings.findWall(hips, vector.copy(travel).normalize(), reach);
      if (!normal) return;
      travel.projectOnPlane(normal);
      if (this.velocity.dot(normal) < 0) this.velocity.projectOnPlane(normal);
    }
  }

  private ride(deck: RigidBody, wasGrounded: boolean, dt: number): void {
    const { up } = this.driver.entity.controller;
    // Half a tick ahead, so that it goes along the chord of a turn.
    vector.copy(deck.velocityAtPoint(this.feet, vector));
    vector.copy(deck.velocityAtPoint(travel.copy(this.feet).addScaledVector(vector, dt / 2), vector));
    if (!wasGrounded) return void this.velocity.sub(vector);
    this.feet.addScaledVector(vector, dt);
    this.turn.premultiply(spin.setFromAxisAngle(up, vector.copy(deck.angvel(vector)).dot(up) * dt));
  }
}
