import { MathUtils, Vector3 } from 'three';
import type { Controller } from '../../../core/index.js';
import { FootholdFinder, Spot, type BodyFrame, type Terrain } from '../../ik/index.js';
import { angleAbout, flatten, turnAbout } from '../maths.js';
import type { MotionState } from '../state.js';
import type { Foot, Foothold } from './foot.js';
import type { Forecast } from './forecast.js';

/** A foot is put this many lengths of the leg against each m/s² of acceleration, up to a limit. */
const [BRACE, MOST_BRACE] = [0.02, 0.24];
/** It lands no farther from under the body than this many lengths of the leg, beyond its gait's own place. */
const FARTHEST = 0.55;
/** The feet keep this share of the leg's length apart, and the farthest that one is turned from the other, in radians. */
const [LEAST_GAP, MOST_SPLAY] = [0.13, 1.9];
/** On stairs, the share by which a step is drawn to a whole one, and the most treads that it spans. */
const [STAIR_RHYTHM, MOST_TREADS] = [0.35, 2.1];
/** The ground is looked at again when the place wanted has moved this many lengths of the foot. */
const SEARCH_AGAIN = 0.3;
/** An ankle keeps this many lengths of the foot from a wall. */
const TOE_ROOM = 1.8;

const forward = /* @__PURE__ */ new Vector3();
const left = /* @__PURE__ */ new Vector3();
const offset = /* @__PURE__ */ new Vector3();
const toBall = /* @__PURE__ */ new Vector3();
const knee = /* @__PURE__ */ new Vector3();
const wall = /* @__PURE__ */ new Spot();
const found = /* @__PURE__ */ new Spot();

/** Chooses where one foot is to come down. */
export class StepPlanner {
  /** The place that it would take on open ground, at any height, and the way that it would point. */
  readonly ideal = new Vector3();
  readonly heading = new Vector3();
  /** From that place to the one that the last search of the ground found, and how far it has moved since. */
  readonly nudge = new Vector3();
  /** How far the capsule will have gone when the foot lands. */
  readonly travel = new Vector3();
  /** On stairs, how high the other foot's tread is, from `followOnStairs` until the next `aim`. */
  private lastTread = NaN;
  private readonly searched = new Vector3();
  private readonly finder: FootholdFinder;

  constructor(
    private readonly foot: Foot,
    /** 1 for the left foot, and -1 for the right. */
    private readonly sign: number,
    private readonly controller: Controller,
    private readonly state: MotionState,
    private readonly forecast: Forecast,
    private readonly terrain: Terrain,
  ) {
    this.finder = new FootholdFinder(terrain);
  }

  /** Writes `ideal` and `heading`, for a foot that lands in `due` seconds and then bears for `stance`. */
  aim(body: BodyFrame, legYaw: number, due: number, stance: number): void {
    const { foot, state, ideal, forecast, travel } = this;
    const { up, scale } = body;
    const { centre, stance: idle } = foot.shape;
    const legLength = foot.leg.length * scale;
    this.lastTread = NaN;
    travel.copy(forecast.look(body.velocity, due).travel);
    forecast.look(body.velocity, due + stance / 2);
    const pace = Math.max(forecast.velocity.length(), state.goal.length());
    const walking = MathUtils.smoothstep(pace, 0, 0.6 * Math.min(foot.shape.speed, legLength));
    flatten(forward.set(0, 0, 1).applyQuaternion(body.rotation), up).normalize();
    turnAbout(
      up,
      forward,
      forecast.turn + MathUtils.lerp(legYaw, state.legYaw, Math.min(4 * due, 1)) * walking,
    );
    left.crossVectors(up, forward);
    turnAbout(up, this.heading.copy(forward), MathUtils.lerp(idle.yaw, centre.yaw, walking));

    offset
      .copy(forecast.acceleration)
      .multiplyScalar(-BRACE)
      .clampLength(0, MOST_BRACE)
      .multiplyScalar(legLength);
    offset
      .add(forecast.travel)
      .sub(travel)
      .clampLength(0, FARTHEST * legLength);
    // A slow gait's short steps fall nearer to where it stands.
    const ahead = MathUtils.lerp(foot.shape.standsAhead, centre.z, Math.min(pace / foot.shape.speed, 1));
    ideal.copy(body.origin).add(travel).add(offset);
    ideal.addScaledVector(left, scale * MathUtils.lerp(idle.x, centre.x, walking));
    ideal.addScaledVector(forward, scale * MathUtils.lerp(idle.z, ahead, walking));
  }

  /** Keeps the place clear of the other foot's. Call it after `aim`. */
  avoid({ up, scale }: BodyFrame, other: Foothold): void {
    const { ideal, heading, foot, sign } = this;
    const gap = LEAST_GAP * foot.leg.length * scale;
    offset.subVectors(ideal, other.point);
    // Feet that are far apart along the way may be in line.
    const needed = gap * (1 - MathUtils.smoothstep(Math.abs(offset.dot(forward)), 2 * gap, 5 * gap));
    const crossed = MathUtils.clamp(needed - sign * offset.dot(left), 0, 2 * needed);
    ideal.addScaledVector(left, sign * crossed);
    const splay = sign * angleAbout(up, other.heading, heading);
    const allowed = MathUtils.clamp(
      splay < -MOST_SPLAY ? splay + 2 * Math.PI : splay,
      -MOST_SPLAY / 3,
      MOST_SPLAY,
    );
    turnAbout(up, heading, sign * (allowed - splay));
  }

  /** On stairs, draws the place toward one whole step past the other foot's, or both might choose the same tread. */
  followOnStairs({ velocity, up }: BodyFrame, other: Foothold): void {
    const { tread, cadence } = this.state;
    const speed = velocity.length();
    if (tread === 0 || cadence * tread > 2 * speed || cadence === 0) return;
    this.lastTread = other.point.dot(up);
    const step = offset.subVectors(this.ideal, other.point).dot(velocity) / speed;
    const pull = STAIR_RHYTHM * MathUtils.clamp(speed / cadence - step, -tread, tread);
    this.ideal.addScaledVector(velocity, Math.min(pull, MOST_TREADS * tread - step) / speed);
  }

  /** Writes the foot's `wanted`: the ideal place, fitted to the ground. With `isNew`, nothing of the last is kept. */
  fit(body: BodyFrame, isNew: boolean): void {
    const { foot, ideal, nudge } = this;
    const { wanted } = foot;
    const { up, scale } = body;
    const length = Math.max(foot.leg.footLength, 0.1 * foot.leg.length) * scale;
    wanted.heading.copy(this.heading);
    // The ground may have carried `wanted`, so the place that was searched is kept relative to it.
    const moved = flatten(offset.copy(wanted.point).add(this.searched).sub(ideal), up).length();
    if (!isNew && moved < SEARCH_AGAIN * length && !foot.anchor.isLost) return;

    const previous = isNew ? NaN : wanted.point.dot(up);
    this.finder.find(ideal, toBall.copy(this.heading).multiplyScalar(length), previous, found);
    // The nearer tread may be the third, and the one before it is then taken.
    if (Math.abs(found.point.dot(up) - this.lastTread) > 2.5 * Math.abs(this.state.riser)) {
      knee
        .copy(body.velocity)
        .setLength(-this.state.tread / 2)
        .add(ideal);
      this.finder.find(knee, toBall, previous, found);
    }
    if (this.stopAtWall(body, length)) this.finder.find(knee.copy(found.point), toBall, previous, found);
    // Late in a swing it is better to land a little off than to come down between two treads.
    const isOtherLevel = Math.abs(found.heightOf(wanted.point, up)) > 0.2 * length;
    if (!isNew && isOtherLevel && found.point.distanceTo(foot.to.point) > foot.slack) return;
    wanted.copy(found);
    flatten(nudge.subVectors(found.point, ideal), up);
    this.searched.copy(nudge).negate();
    foot.attach(body);
  }

  /** Brings `found` back to this side of any wall on the way to it, and says whether there was one. */
  private stopAtWall({ up }: BodyFrame, footLength: number): boolean {
    const { position, settings, radius } = this.controller;
    const room = Math.min(TOE_ROOM * footLength, radius);
    const distance = offset.subVectors(found.point, position).length();
    if (distance + room < radius) return false;
    knee.copy(position).addScaledVector(up, 1.1 * settings.stepHeight);
    const isBlocked = this.terrain.cast(knee, offset.divideScalar(distance), distance + room, wall);
    if (!isBlocked || wall.normal.dot(up) > Math.cos(settings.maxSlope)) return false;
    flatten(wall.normal, up).normalize();
    const depth = room - offset.subVectors(found.point, wall.point).dot(wall.normal);
    found.point.addScaledVector(wall.normal, Math.max(depth, 0));
    return depth > 0;
  }
}
