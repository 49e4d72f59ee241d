import { Vector3 } from 'three';
import type { Capsule, FieldNames } from '../../core/index.js';
import type { MoveSettings } from './options.js';
import {
  brakingOf,
  corneringSpeed,
  findGlide,
  lengthOf,
  levelGap,
  stoppingSpeed,
  turningSpeed,
} from './pace.js';
import { Progress } from './progress.js';
import type { Waypoint } from './waypoint.js';

/** Of the tolerance: where it stops walking, and where it shuffles nearer once it has. */
const [STOP_WITHIN, SHUFFLE_BEYOND] = [0.25, 0.6];
/** In metres. It aims no nearer than this to the edge of a large tolerance. */
const MARGIN = 0.05;
/** In radii beyond the tolerance. Pushed farther off than this, it turns and walks back. */
const LONGEST_SHUFFLE = 0.6;
/** Of its `turnRadius`. A long body steps aside or back this far, sooner than turn right round. */
const LONG_BODY_SHUFFLE = 0.3;
/** In radii: how near a corner counts as passed, and the same once something has held it up there for a second. */
const [CORNER_REACH, BLOCKED_CORNER_REACH] = [0.6, 3];
/** Slower than this is standing, in m/s, and nearer than this is facing the right way, in radians. */
const [STANDING, FACED] = [0.03, Math.PI / 360];
/** In radii: the least gain that is progress. */
const LEAST_GAIN = 0.05;
/** What a metre of height counts for. Enough for a ladder to be progress, and too little for a hill to undo it. */
const CLIMB_WEIGHT = 0.25;

/** Where the feet would come to rest if it let go now. Steering this point takes the lag out of the control. */
const rest = /* @__PURE__ */ new Vector3();
const gap = /* @__PURE__ */ new Vector3();
const forward = /* @__PURE__ */ new Vector3();

/** Writes a character's `control`, so that it walks a path and then settles on the end of it. */
export class Follower {
  static readonly SAVED: FieldNames = ['isSettling', 'hasSettled', 'holdsFace', 'isPaused', 'remaining'];
  readonly progress = new Progress();
  /** Metres along the path. */
  remaining = 0;
  private isSettling = false;
  private hasSettled = false;
  private isPaused = false;
  /** Whether `control.face` is this one's, and not the game's. */
  private holdsFace = false;
  private readonly face = new Vector3();
  /** In m/s: how fast it goes, and how fast it may. */
  private speed = 0;
  private cruise = 0;

  constructor(
    private readonly entity: Capsule,
    private readonly path: Waypoint[],
    private readonly settings: MoveSettings,
  ) {}

  /** Runs one tick, and says how the move has ended, if it has. */
  update(dt: number): 'arrived' | 'stuck' | undefined {
    const { path, settings, progress } = this;
    const { controller } = this.entity;
    const { position, up, radius } = controller;
    this.isPaused = false;
    this.cruise = Math.min(settings.speed, this.topSpeed);
    this.speed = findGlide(controller, dt, rest);
    rest.add(position);
    forward.set(0, 0, 1).applyQuaternion(controller.rotation);
    this.passCorners(dt);
    const beyond = lengthOf(path, up);
    this.remaining = levelGap(position, path[0], up, gap).length() + beyond;
    const distance = levelGap(rest, path[0], up, gap).length();
    this.chooseStage(distance);

    const angle = this.isSettling ? this.settle(distance, dt) : this.walk(distance, beyond, dt);
    if (this.isSettling && angle < FACED && this.isThere) return 'arrived';
    // A turn is progress too, and a long body's takes a while.
    const turn = angle * Math.max(controller.settings.turnRadius, radius);
    const climb = Math.abs(path[path.length - 1].dot(up) - position.dot(up));
    const left = this.remaining + turn + CLIMB_WEIGHT * climb;
    const step = Math.min(LEAST_GAIN * radius, (this.cruise * settings.patience) / 4);
    progress.update(left, this.isSettling ? step / 10 : step, dt);
    return progress.isStuck(settings.patience, this.cruise) ? 'stuck' : undefined;
  }

  /** Leaves `control` to the game until the next `update`, since a rider's steers its mount. */
  pause(): void {
    if (!this.isPaused) this.release();
    this.isPaused = true;
    this.progress.reset();
  }

  /** Leaves the character standing. */
  release(): void {
    this.entity.control.move.set(0, 0, 0);
    this.releaseFace();
  }

  private get topSpeed(): number {
    const { settings, crouching } = this.entity.controller;
    return settings.groundMaxSpeed * (crouching ? settings.crouchSpeedFactor : 1);
  }

  private get isThere(): boolean {
    const { grounded, mover } = this.entity.controller;
    const isHeldUp = grounded || mover !== 'default';
    return isHeldUp && this.speed < STANDING && this.remaining <= this.settings.tolerance;
  }

  /** Whether a point is on its floor, and not on one above or below. */
  private isLevelWith(point: Vector3): boolean {
    const { position, up, settings } = this.entity.controller;
    return Math.abs(point.dot(up) - position.dot(up)) < settings.height;
  }

  /** How far short of the end it stops, for a share of the usual tolerance. */
  private within(share: number): number {
    const { tolerance } = this.settings;
    return tolerance - (1 - share) * Math.min(tolerance, MARGIN);
  }

  private passCorners(dt: number): void {
    const { path } = this;
    const { up, radius } = this.entity.controller;
    const radii = this.progress.waited > 1 ? BLOCKED_CORNER_REACH : CORNER_REACH;
    const reach = Math.max(radii * radius, this.speed * dt);
    while (path.length > 1 && levelGap(rest, path[0], up, gap).length() < reach && this.isLevelWith(path[0]))
      path.shift();
  }

  private chooseStage(distance: number): void {
    const { path, settings } = this;
    const { radius, settings: body } = this.entity.controller;
    const leeway =
      settings.tolerance + Math.max(LONGEST_SHUFFLE * radius, LONG_BODY_SHUFFLE * body.turnRadius);
    const shuffles = this.isSettling || (body.turnRadius > 0 && forward.angleTo(gap) > Math.PI / 4);
    const isNear = distance <= (shuffles ? leeway : this.within(STOP_WITHIN));
    this.isSettling = isNear && path.length === 1 && this.isLevelWith(path[0]);
    // Only once, or one that is pushed off its mark again and again would never give up.
    if (this.isSettling && !this.hasSettled) this.progress.reset();
    this.hasSettled ||= this.isSettling;
  }

  /** Heads for the next point. Returns how far it has yet to turn, in radians. */
  private walk(distance: number, beyond: number, dt: number): number {
    const { controller, control } = this.entity;
    this.releaseFace();
    const angle = control.face ? 0 : forward.angleTo(gap);
    const braking = brakingOf(controller, this.cruise);
    const toStop = distance + beyond - (this.path.length === 1 ? this.within(0) : 0);
    this.push(
      Math.min(
        stoppingSpeed(toStop, braking, dt),
        turningSpeed(controller, distance, angle),
        corneringSpeed(controller, rest, this.path, braking),
      ),
    );
    return angle;
  }

  /** Turns on the spot, and shuffles without turning. Returns how far it has yet to turn, in radians. */
  private settle(distance: number, dt: number): number {
    const { controller, control } = this.entity;
    const { facing } = this.settings;
    const isOff = distance > this.within(SHUFFLE_BEYOND);
    this.push(isOff ? stoppingSpeed(distance - this.within(0), brakingOf(controller, this.cruise), dt) : 0);
    const hasFacing = facing.lengthSq() > 0;
    if (!hasFacing && control.face && !this.holdsFace) return 0;
    this.holdsFace = true;
    control.face = this.face.copy(hasFacing ? facing : forward).projectOnPlane(controller.up);
    return hasFacing ? forward.angleTo(this.face) : 0;
  }

  /** Asks for a speed along `gap`. */
  private push(speed: number): void {
    this.entity.control.move.copy(gap).setLength(Math.min(speed, this.cruise) / (this.topSpeed || 1));
  }

  private releaseFace(): void {
    if (this.holdsFace) this.entity.control.face = null;
    this.holdsFace = false;
  }
}
