import { Quaternion, Vector3, type Vector3Like } from 'three';
import {
  checkNumber,
  isFiniteVector,
  loadFields,
  RootDelta,
  saveFields,
  TIME_TOLERANCE,
  wrapAngle,
  type Action,
  type App,
  type Character,
  type LoadRefs,
  type SavedFields,
  type SaveRefs,
  type Takeover,
} from '../../core/index.js';
import { MotionBend } from './bend-motion.js';
import { carryPoint, carryPointBack } from './ground-frame.js';
import { checkTarget, isEntity, loadTarget, positionOf, saveTarget, type WarpTarget } from './target.js';
import { judge, Warp } from './warp.js';

/** The options of `warp`. */
export interface WarpOptions {
  /** The name of one of the clip's windows, or its times in seconds. Default: the one named `warp`, or the whole clip. */
  window?: string | { start: number; end: number };
  /** The direction to face on arrival, which may change. Default: the target if there is a `distance`, or as the clip ends. */
  facing?: Vector3Like | 'target';
  /** How far short of the target to stop, in metres: an attack's reach. Default 0, and for an entity, clear of its capsule. */
  distance?: number;
  /** The farthest that it may take the character, in metres. Default no limit. */
  maxDistance?: number;
  /** Whether it goes to the target's height too, with gravity off. Default: whether the clip's root motion has height. */
  height?: boolean;
  /** From 0, where the clip would have gone, to 1. Default 1. */
  weight?: number;
}

/** In m/s. A target that moves faster within a tick was teleported. */
const FASTEST_TARGET = 50;
/** An entity that is put this many metres away at once has escaped. Following it would fire the character off. */
const ESCAPE_DISTANCE = 3;
/** A warp that was held up hurries at no more than this many times the top speed of a clear run, or this many m/s. */
const HURRY = 1.5;
const SPRINT = 10;

const SAVED = { weight: 'share', seen: 'seen', lead: 'lead', isLastTick: 'isLastTick' };
const SAVED_OPENING = { origin: 'origin', end: 'end', facing: 'facing' };

const place = /* @__PURE__ */ new Vector3();
const carried = /* @__PURE__ */ new Vector3();
const direction = /* @__PURE__ */ new Vector3();
const toBody = /* @__PURE__ */ new Quaternion();
const goal = /* @__PURE__ */ new RootDelta();
const step = /* @__PURE__ */ new RootDelta();

/** A clip on its way to a target. */
export class TargetWarp extends Warp {
  /** @internal */
  readonly kind = 'warp';
  private aim: WarpTarget;
  private share: number;
  /** The target before this tick moved it, and how far the last tick did. */
  private readonly seen = new Vector3();
  private readonly lead = new Vector3();
  /** As the window opened: where the character stood, and where and how the clip alone would have left it. */
  private opening: { origin: Vector3; end: Vector3; facing: Vector3 } | undefined;
  private isLastTick = false;

  /** @internal */
  constructor(
    app: App,
    entity: Character,
    action: Action,
    target: WarpTarget,
    private readonly bend: MotionBend,
    private readonly options: WarpOptions & { distance: number; height: boolean },
  ) {
    super(app, entity, action);
    this.aim = target;
    this.share = options.weight ?? 1;
    this.seen.copy(positionOf(target));
  }

  /** @internal */
  static fromPlan(app: App, entity: Character, action: Action, plan: SavedFields): TargetWarp {
    const { start, end, distance, maxDistance } = plan as Record<string, number>;
    const options = { distance, maxDistance, height: plan.height as boolean };
    return new TargetWarp(
      app,
      entity,
      action,
      new Vector3(),
      new MotionBend(action.clip, start, end),
      options,
    );
  }

  /** It may be replaced on the way. */
  get target(): WarpTarget {
    return this.aim;
  }

  set target(target: WarpTarget) {
    this.seen.copy(positionOf((this.aim = checkTarget(target))));
    this.lead.set(0, 0, 0);
  }

  /** From 0 to 1. A change is spread over what is left of the window. */
  get weight(): number {
    return this.share;
  }

  set weight(weight: number) {
    this.share = checkNumber('weight', weight, 0, 1);
  }

  /** @internal */
  savePlan(): SavedFields {
    const { distance, maxDistance = Infinity, height } = this.options;
    return { start: this.bend.start, end: this.bend.end, distance, maxDistance, height };
  }

  /** @internal */
  saveProgress(refs: SaveRefs): SavedFields {
    const { app, opening } = this;
    const { facing = null } = this.options;
    return {
      ...saveFields(this, SAVED),
      opening: opening ? saveFields(opening, SAVED_OPENING) : null,
      target: saveTarget(app, 'target', this.aim, refs),
      facing: facing === null || facing === 'target' ? facing : saveTarget(app, 'facing', facing, refs),
    };
  }

  /** @internal */
  loadProgress(progress: SavedFields, refs: LoadRefs): void {
    const { opening, target, facing } = progress;
    loadFields(this, SAVED, progress);
    this.opening = opening ? { origin: new Vector3(), end: new Vector3(), facing: new Vector3() } : undefined;
    if (this.opening) loadFields(this.opening, SAVED_OPENING, opening as SavedFields);
    this.aim = loadTarget(this.app, 'target', target, refs);
    if (facing === null || facing === 'target') this.options.facing = facing ?? undefined;
    else this.options.facing = positionOf(loadTarget(this.app, 'facing', facing, refs));
  }

  /** @internal */
  protected claims(): Omit<Takeover, 'priority'> {
    return { name: 'warp' };
  }

  /** @internal */
  protected steer(): void {
    const { action, bend, entity } = this;
    place.addVectors(this.seen, this.lead);
    this.look(this.seen);
    if (this.hasEscaped(this.seen.distanceTo(place))) return this.finish('missed');
    const from = action.time - action.stride;
    if (action.stride < 0 || (action.stride === 0 && action.time >= bend.end)) return this.cancel();
    // A loop that wrapped in this tick has passed the window's end.
    const [before, after] =
      from < -TIME_TOLERANCE ? [from + action.clip.duration, Infinity] : [Math.max(from, 0), action.time];
    if (action.stride === 0 || after <= bend.start) return;
    if (before >= bend.end) return this.cancel();
    this.isLastTick = after >= bend.end - TIME_TOLERANCE;
    const rides = this.aimInGroundFrame(place);
    this.opening ??= this.open(before);

    this.findGoal(place, this.share, this.options.maxDistance ?? Infinity);
    if (rides && typeof this.options.facing === 'object')
      goal.yaw -= entity.controller.baseSpin * this.app.sim.dt;
    // `place` is now the goal in world space.
    const clearRun = place.distanceTo(this.opening!.end) * bend.peakRate * action.stride;
    const most = Math.max(
      HURRY * clearRun,
      SPRINT * Math.sqrt(entity.controller.sizeFactor) * this.app.sim.dt,
    );
    bend.step(before, this.isLastTick ? bend.end : after, goal, most, step);
    if (!this.isLastTick && action.elapsed < action.fade && entity.controller.grounded) {
      // The pace that it had carries on while the clip fades in, and is made up for later.
      place.copy(entity.controller.velocity).applyQuaternion(toBody).multiplyScalar(this.app.sim.dt);
      const left = Math.min(1 - action.elapsed / action.fade, (bend.end - after) / (bend.end - bend.start));
      step.translation.lerp(place.setY(step.translation.y), left * left);
    }
    if (rides) this.rideAlong();
    this.drive(step, this.options.height);
  }

  /** @internal */
  protected checkArrival(): void {
    this.look(place.copy(this.seen));
    const { dt } = this.app.sim;
    carried.copy(this.entity.controller.baseVelocity).multiplyScalar(dt);
    const drift = this.lead.subVectors(place, this.seen).distanceTo(carried);
    if (this.hasEscaped(drift)) return this.finish('missed');
    if (Math.min(drift, this.lead.length()) > FASTEST_TARGET * dt) this.lead.copy(carried);
    if (!this.isLastTick) return;
    this.findGoal(place, 1, Infinity);
    this.finish(judge(goal.translation.length(), goal.yaw));
  }

  private hasEscaped(leap: number): boolean {
    return isEntity(this.aim) && leap > Math.max(ESCAPE_DISTANCE, FASTEST_TARGET * this.app.sim.dt);
  }

  /**
   * Writes where the target will be once the tick is over. If it moves with the character's ground, as on one deck,
   * that ground's own motion is left out, and it returns true.
   */
  private aimInGroundFrame(out: Vector3): boolean {
    const { seen, lead } = this;
    const { controller } = this.entity;
    const { dt } = this.app.sim;
    out.addVectors(seen, lead);
    if (carryPoint(carried.copy(seen), controller, dt).equals(seen)) return false;
    // On the first tick, it has yet to be seen moving.
    if (!this.opening && out.equals(seen)) return true;
    if (out.distanceTo(carried) >= lead.length()) return false;
    carryPointBack(out, controller, dt);
    return true;
  }

  /** Adds the ground's motion to `step`, and takes the opening along with it. */
  private rideAlong(): void {
    const { controller } = this.entity;
    const { dt } = this.app.sim;
    const { origin, end, facing } = this.opening!;
    step.translation.addScaledVector(carried.copy(controller.baseVelocity).applyQuaternion(toBody), dt);
    step.yaw += controller.baseSpin * dt;
    carryPoint(origin, controller, dt);
    carryPoint(end, controller, dt);
    facing.applyAxisAngle(controller.up, controller.baseSpin * dt);
  }

  /** A target that has turned to NaN stays where it last was. */
  private look(out: Vector3): void {
    const position = positionOf(this.aim);
    if (isFiniteVector(position)) out.copy(position);
  }

  private open(time: number): TargetWarp['opening'] {
    const { position, rotation } = this.entity.controller;
    const { translation, yaw } = this.bend.remaining(time, step);
    return {
      origin: position.clone(),
      end: translation.clone().applyQuaternion(rotation).add(position),
      facing: new Vector3(Math.sin(yaw), 0, Math.cos(yaw)).applyQuaternion(rotation),
    };
  }

  /** Writes `goal`: where to arrive and how to face, from where the character is. It uses up `target`. */
  private findGoal(target: Vector3, weight: number, maxDistance: number): void {
    const { position, rotation, up } = this.entity.controller;
    const { origin, end, facing: ownFacing } = this.opening!;
    const { distance, height, facing = distance > 0 ? 'target' : ownFacing } = this.options;
    toBody.copy(rotation).invert();
    // Stopping short follows the line from the character. Going right there, that line ends with no direction.
    direction.subVectors(target, distance > 0 ? position : origin).projectOnPlane(up);
    if (direction.lengthSq() < 1e-12) direction.copy(ownFacing);
    target.addScaledVector(direction.normalize(), -distance).sub(origin);
    if (!height) target.projectOnPlane(up);
    target
      .clampLength(0, maxDistance)
      .add(origin)
      .lerp(end, 1 - weight);
    goal.translation.subVectors(target, position).applyQuaternion(toBody);
    if (!height) goal.translation.y = 0;

    if (facing !== 'target') direction.copy(isFiniteVector(facing) ? facing : ownFacing);
    direction.applyQuaternion(toBody);
    const wanted = Math.atan2(direction.x, direction.z);
    direction.copy(ownFacing).applyQuaternion(toBody);
    const own = Math.atan2(direction.x, direction.z);
    goal.yaw = wrapAngle(own + wrapAngle(wanted - own) * weight);
  }
}
