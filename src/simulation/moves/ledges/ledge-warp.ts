import { Quaternion, Vector3 } from 'three';
import { BUILT_IN_SLOT } from '../../../animation/graph/parameters.js';
import { RootDelta } from '../../../animation/motion/root-delta.js';
import type { Action } from '../../../animation/playback/action.js';
import { shareOfRest } from '../../../animation/warp/bend-motion.js';
import type { LedgePath } from '../../../animation/warp/ledge-path.js';
import type { SavedFields } from '../../../common/saved.js';
import type { Character } from '../../components.js';
import type { Stage } from '../../user-systems.js';
import { Correction } from '../correction.js';
import type { LinkLoader, LinkSaver } from '../links.js';
import { judge, Warp, type WarpOutcome } from '../move.js';
import type { AnySimulation } from '../subject.js';
import type { Ledge } from './find-ledge.js';
import { LedgeFrame } from './ledge-frame.js';
import { loadPlan, savePlan, type LedgePlan } from './ledge-plan.js';
import { LedgePose } from './ledge-pose.js';

/** A capsule that is held this far from its path, in metres, gives up. */
const STRAY = 0.35;
/** How far it is pressed down at its end, in metres, so that it is sure to stand. */
const PRESS = 0.002;
/** In seconds. */
const ABORT_FADE = 0.2;

const turn = /* @__PURE__ */ new Quaternion();
const ahead = /* @__PURE__ */ new Vector3();
const step = /* @__PURE__ */ new RootDelta();

/** A mantle or a vault under way. */
export class LedgeWarp extends Warp {
  /** Holds the drawn body and its hands to the edge. */
  readonly hands: Correction;
  /** The edge, as it was when the warp began. */
  readonly ledge: Ledge;
  private readonly path: LedgePath;
  private readonly picture: LedgePose;

  /** @internal */
  constructor(
    sim: AnySimulation,
    entity: Character,
    action: Action,
    private readonly plan: LedgePlan,
    private readonly frame: LedgeFrame,
  ) {
    super(sim, entity, action);
    this.ledge = plan.ledge;
    this.path = plan.path;
    this.picture = new LedgePose(action, frame, plan.path, plan.arms, plan.wrists);
    this.hands = new Correction(sim, entity, this.picture, { fade: 0 });
  }

  /** @internal */
  static fromPlan(sim: AnySimulation, entity: Character, action: Action, plan: SavedFields): LedgeWarp {
    return new LedgeWarp(sim, entity, action, loadPlan(plan, action.clip), new LedgeFrame(sim.physics));
  }

  /** @internal */
  override run(stage: Stage): void {
    if (stage === 'animation' && !this.outcome) this.hideFlight();
    super.run(stage);
  }

  /** @internal */
  save(links: LinkSaver): ReturnType<Warp['save']> {
    const progress = { frame: this.frame.save(), collider: links.collider(this.ledge.collider) };
    return { kind: 'ledge', plan: savePlan(this.plan), progress };
  }

  /** @internal */
  override abandon(): void {
    super.abandon();
    this.hands.remove(0);
  }

  /** @internal */
  protected load(progress: SavedFields, links: LinkLoader): void {
    const { frame, ledge } = this;
    frame.load(progress.frame as SavedFields);
    const collider = links.collider(progress.collider as number, frame.toWorld(new Vector3(), 1));
    frame.anchor.collider = Object.assign(ledge, { collider }).collider;
    this.picture.isHolding = true;
    this.hands.revive(0);
  }

  /** @internal */
  protected steer(): void {
    const { action, path, frame } = this;
    const { controller } = this.entity;
    if (frame.anchor.isLost) return this.finish('missed');
    if (action.stride < 0) return this.cancel();
    controller.control.jump = false;
    this.aimAt(action.time, 2);
    if (action.time >= path.climb.touchDown) step.translation.y -= PRESS;
    step.yaw *= shareOfRest(path.turnAt(action.time - action.stride), path.turnAt(action.time));
    this.drive(step, true);
    // Momentum from a jump or a push would carry it off its path.
    controller.state.shove.set(0, 0, 0);
    controller.state.jumpBufferLeft = 0;
  }

  /** @internal */
  protected afterMoving(): void {
    this.frame.anchor.track();
    this.aimAt(this.action.time, 1);
    const miss = step.translation.length();
    if (miss > STRAY) this.finish('missed');
    else if (this.action.time >= this.path.climb.end) this.finish(judge(miss, step.yaw));
  }

  /** @internal */
  protected override finish(outcome: WarpOutcome): void {
    if (this.outcome) return;
    super.finish(outcome);
    if (this.action.time < this.path.climb.end) {
      this.action.stop(ABORT_FADE);
      // The rest of the clip, as it fades, must not lift the character on.
      this.action.role = 'follows';
      this.entity.controller.velocity.set(0, 0, 0);
    }
    this.picture.isHolding = false;
    this.hands.remove(ABORT_FADE);
  }

  /** A graph that thought the character was falling would play a landing after the move. */
  private hideFlight(): void {
    const { values } = this.entity.animator.parameters;
    values[BUILT_IN_SLOT.grounded] = 1;
    values[BUILT_IN_SLOT.airTime] = values[BUILT_IN_SLOT.verticalSpeed] = 0;
  }

  /** Writes `step`: from the capsule to its place on the path, and the turn that would face it across the edge. */
  private aimAt(time: number, alpha: number): void {
    const { position, rotation } = this.entity.controller.state;
    ahead.set(0, 0, 1).applyQuaternion(this.frame.rotationAt(alpha, turn));
    this.frame.toWorld(this.path.capsuleAt(time, step.translation), alpha).sub(position);
    step.translation.applyQuaternion(turn.copy(rotation).invert());
    ahead.applyQuaternion(turn);
    step.yaw = Math.atan2(ahead.x, ahead.z);
  }
}
