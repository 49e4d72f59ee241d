import { QueryFilterFlags, type Collider } from '@dimforge/rapier3d-compat';
import { Quaternion, Vector3 } from 'three';
import {
  RootDelta,
  type Action,
  type App,
  type Character,
  type LoadRefs,
  type SavedFields,
  type SaveRefs,
  type Takeover,
} from '../../../core/index.js';
import { createCorrection, startCorrection, type Correction } from '../../ik/index.js';
import { shareOfRest } from '../bend-motion.js';
import { ABORT_FADE, judge, Warp } from '../warp.js';
import type { Ledge } from './find-ledge.js';
import { LedgeFrame } from './ledge-frame.js';
import type { LedgePath } from './ledge-path.js';
import { loadPlan, savePlan, type LedgePlan } from './ledge-plan.js';
import { LedgePose } from './ledge-pose.js';

/** A capsule that is held this far from its path, in metres, gives up. */
const FARTHEST_FROM_PATH = 0.35;
/** How far it is pressed down at its end, in metres, so that it is sure to stand. */
const PRESS = 0.002;
/** How far a ledge may be from its saved place and still be the same one, in metres. */
const LEDGE_REACH = 0.5;

const turn = /* @__PURE__ */ new Quaternion();
const ahead = /* @__PURE__ */ new Vector3();
const step = /* @__PURE__ */ new RootDelta();

/** A mantle or a vault under way. */
export class LedgeWarp extends Warp {
  /** Holds the drawn body and its hands to the edge. */
  readonly hands: Correction;
  /** The edge, as it was when the warp began. */
  readonly ledge: Ledge;
  /** @internal */
  readonly kind = 'ledge';
  private readonly path: LedgePath;
  private readonly picture: LedgePose;

  /** @internal */
  constructor(
    app: App,
    entity: Character,
    action: Action,
    private readonly plan: LedgePlan,
    private readonly frame: LedgeFrame,
  ) {
    super(app, entity, action);
    this.ledge = plan.ledge;
    this.path = plan.path;
    this.picture = new LedgePose(action, frame, plan.path, plan.arms, plan.wrists);
    this.hands = createCorrection(app.sim, entity, () => this.picture, { fade: 0 });
  }

  /** @internal */
  static fromPlan(app: App, entity: Character, action: Action, plan: SavedFields): LedgeWarp {
    return new LedgeWarp(app, entity, action, loadPlan(plan, action.clip), new LedgeFrame(app.sim.physics));
  }

  /** @internal */
  override attach(): (() => void) | undefined {
    if (this.outcome) return undefined;
    this.picture.isHolding = true;
    this.hands.fade = 0;
    startCorrection(this.hands);
    return super.attach();
  }

  /** @internal */
  override afterStep(): void {
    this.frame.anchor.track();
  }

  /** @internal */
  savePlan(): SavedFields {
    return savePlan(this.plan);
  }

  /** @internal */
  saveProgress(refs: SaveRefs): SavedFields {
    return { frame: this.frame.save(), collider: refs.collider(this.ledge.collider) };
  }

  /** @internal */
  loadProgress(progress: SavedFields, refs: LoadRefs): void {
    const { frame, ledge } = this;
    frame.load(progress.frame as SavedFields);
    // One character may come from a world in which the ledge has another handle.
    const found = refs.kind === 'character' && !refs.isOwn ? this.findCollider() : undefined;
    const collider = found ?? refs.collider(progress.collider as number);
    frame.anchor.collider = Object.assign(ledge, { collider }).collider;
  }

  /** @internal A graph that thought the character was falling would play a landing after the move. */
  protected claims(): Omit<Takeover, 'priority'> {
    return { name: this.path.crossing.isVault ? 'vault' : 'mantle', holdsPath: true, looksGrounded: true };
  }

  /** @internal */
  protected steer(): void {
    const { action, path, frame } = this;
    if (frame.anchor.isLost) return this.finish('missed');
    if (action.stride < 0) return this.cancel();
    this.aimAt(action.time, 2);
    if (action.time >= path.climb.touchDown) step.translation.y -= PRESS;
    step.yaw *= shareOfRest(path.turnAt(action.time - action.stride), path.turnAt(action.time));
    this.drive(step, true);
  }

  /** @internal */
  protected checkArrival(): void {
    this.aimAt(this.action.time, 1);
    const miss = step.translation.length();
    if (miss > FARTHEST_FROM_PATH * this.entity.controller.sizeFactor) this.finish('missed');
    else if (this.action.time >= this.path.endTime) this.finish(judge(miss, step.yaw));
  }

  /** @internal */
  protected override onEnd(): void {
    const { action, entity } = this;
    this.picture.isHolding = false;
    if (this.app.sim.restoring) return this.hands.remove(0);
    this.hands.remove(entity.character?.rig === action.clip.rig ? ABORT_FADE : 0);
    if (action.time >= this.path.climb.end) return;
    this.stopAction();
    if (action.time >= this.path.endTime) return;
    const { controller } = entity as Partial<Character>;
    if (controller?.grounded) controller.velocity.set(0, 0, 0);
    else controller?.velocity.copy(controller.baseVelocity);
  }

  /** @internal */
  protected override onTeleport(): void {
    super.onTeleport();
    this.hands.remove(0);
  }

  private findCollider(): Collider | undefined {
    const { physics, body, settings } = this.entity.controller;
    const point = this.frame.toWorld(new Vector3(), 1);
    // prettier-ignore
    const nearest = physics.projectPoint(
      point, false, QueryFilterFlags.EXCLUDE_SENSORS, settings.collisionGroups, undefined, body,
    )?.collider;
    const isNear =
      nearest && point.distanceTo(nearest.projectPoint(point, true)?.point ?? point) < LEDGE_REACH;
    return isNear ? nearest : undefined;
  }

  /** Writes `step`: from the capsule to its place on the path, and the turn that would face it across the edge. */
  private aimAt(time: number, alpha: number): void {
    const { position, rotation } = this.entity.controller;
    ahead.set(0, 0, 1).applyQuaternion(this.frame.rotationAt(alpha, turn));
    this.frame.toWorld(this.path.capsuleAt(time, step.translation), alpha).sub(position);
    step.translation.applyQuaternion(turn.copy(rotation).invert());
    ahead.applyQuaternion(turn);
    step.yaw = Math.atan2(ahead.x, ahead.z);
  }
}
