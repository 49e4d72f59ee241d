import { MathUtils, Quaternion, Vector3, type Matrix4 } from 'three';
import {
  checkNumber,
  checkOptionNames,
  createJointTransform,
  loadFields,
  saveFields,
  type Action,
  type Character,
  type LoadRefs,
  type Pose,
  type SavedFields,
  type SaveRefs,
} from '../../core/index.js';
import { lieOf, startOf, type GetUpClips, type Lie } from './get-up-clips.js';
import type { Limb } from './limb.js';
import type { GetUpOptions } from './options.js';
import type { Surroundings } from './surroundings.js';

/** In seconds: the blend into a clip that starts as the body lies, into any other, and from the clip to the graph. */
const MATCHED_FADE = 0.45;
const UNMATCHED_FADE = 0.7;
const HAND_OVER = 0.3;
/** A body whose top points more upward than this has not lain down, and would have to for a get-up clip. */
const UPRIGHT = 0.8;
/** A body whose highest joint is this low, beside where it is standing, lies along the slope. This high, it is upright. */
const LOW = 0.55;
const HIGH = 0.95;

const SAVED = { time: 'time', isHandingOver: 'isHandingOver', slope: 'slope' };
/** Format 1 lacks this. */
const ADDED = { slope: [0, 0, 0, 1] };

const top = /* @__PURE__ */ createJointTransform();
const tilt = /* @__PURE__ */ new Quaternion();

/** A get-up that is under way. */
export class Rise {
  /** From level to the ground that the body lay on, in the capsule's frame. */
  readonly slope = new Quaternion();
  private time = 0;
  private isHandingOver = false;

  /** `lasts` is how long it takes in all, unless a get-up clip decides that. */
  constructor(
    readonly fade: number,
    readonly action: Action | undefined,
    private readonly lasts: number | undefined,
    private readonly dt: number,
  ) {}

  static load(saved: SavedFields, refs: LoadRefs, dt: number): Rise {
    const { fade, action, lasts } = saved as { fade: number; action: number | null; lasts: number | null };
    const rise = new Rise(fade, action === null ? undefined : refs.action(action), lasts ?? undefined, dt);
    loadFields(rise, SAVED, { ...ADDED, ...saved });
    return rise;
  }

  save(refs: SaveRefs): SavedFields {
    const { fade, action, lasts = null } = this;
    return { ...saveFields(this, SAVED), fade, action: action ? refs.action(action) : null, lasts };
  }

  /** How far the blend from the fallen pose has come, from 0 to 1. */
  shareAt(alpha: number): number {
    return this.fade === 0 ? 1 : MathUtils.smoothstep(this.time - (1 - alpha) * this.dt, 0, this.fade);
  }

  /** Lays a clip that was made on a floor along the slope, for as long as the body is low. */
  followSlope(
    pose: Pose,
    limbs: readonly Limb[],
    { controller, character }: Pick<Character, 'controller' | 'character'>,
  ): void {
    if (this.slope.w === 1) return;
    let [highest, standing] = [0, 0];
    for (const { plan } of limbs) {
      highest = Math.max(
        highest,
        pose.getPosition(plan.joint, top.position).sub(controller.position).dot(controller.up),
      );
      standing = Math.max(standing, character.rig.restPosition(plan.joint).y);
    }
    tilt.identity().slerp(this.slope, 1 - MathUtils.smoothstep(highest / standing, LOW, HIGH));
    pose.getLocal(0, top);
    top.position.applyQuaternion(tilt);
    top.quaternion.premultiply(tilt);
    pose.setLocal(0, top);
  }

  advance(): void {
    const { action, lasts } = this;
    this.time += this.dt;
    const left = lasts === undefined ? action!.left : lasts - this.time;
    if (this.isHandingOver || left > HAND_OVER) return;
    this.isHandingOver = true;
    // One that has finished is still holding its last pose.
    if (action?.outcome !== 'interrupted') action?.stop(HAND_OVER);
  }

  get isOver(): boolean {
    const { action } = this;
    const isPlaying = action && (!action.outcome || (this.isHandingOver && action.influence > 0));
    return !isPlaying && this.time >= this.fade + this.dt;
  }

  cancel(): void {
    this.action?.stop(0);
  }
}

/** The way along the ground that a body's head points, or, if it sits upright, would if it lay back. */
function headingOf({ front, top }: Lie, up: Vector3, isHumanoid: boolean): Vector3 {
  if (!isHumanoid && Math.abs(front.dot(up)) < UPRIGHT) return front.clone().projectOnPlane(up);
  return (Math.abs(top.dot(up)) > UPRIGHT ? front.clone().negate() : top.clone()).projectOnPlane(up);
}

/** The way that a body comes to face as it rises: to its feet if it lies on its back, and else to its head. */
function facingOf({ front, top }: Lie, up: Vector3, isHumanoid: boolean): Vector3 {
  // An animal rolls onto its feet.
  if (!isHumanoid && Math.abs(front.dot(up)) < UPRIGHT) return front.clone().projectOnPlane(up);
  return front.clone().multiplyScalar(top.dot(up)).addScaledVector(top, -front.dot(up)).projectOnPlane(up);
}

export interface RiseSetting {
  entity: Character;
  root: Limb;
  clips: GetUpClips;
  surroundings: Surroundings;
  /** From the model to the capsule's feet. */
  offset: Matrix4;
  dt: number;
}

/** Puts the capsule where the body lies, and starts its clip. With no room to stand, it changes nothing. */
export function startRise(
  { entity, root, clips, surroundings, offset, dt }: RiseSetting,
  options: GetUpOptions,
): Rise | undefined {
  const { controller, animator, character } = entity;
  const { up } = controller;
  const { isHumanoid } = root.plan;
  checkOptionNames('getUp()', options, ['clip', 'fade']);
  checkNumber('The option "fade"', options.fade ?? 0, 0);
  const lie = lieOf(root.plan, root.current.position, root.current.rotation);
  const hips = root.current.toWorld(root.plan.middle, new Vector3());
  const isOnGround = surroundings.isOverGround(hips);
  const [own, other] =
    lie.front.dot(up) > 0 ? [clips.faceUp, clips.faceDown] : [clips.faceDown, clips.faceUp];
  const name = options.clip ?? (isOnGround && lie.top.dot(up) < UPRIGHT && (own ?? other));
  const clip = name ? animator.clips.get(name) : undefined;
  const fade = options.fade ?? (clip && name !== other ? MATCHED_FADE : UNMATCHED_FADE);

  // The capsule is turned and placed so that the clip's first frame lies where the body does.
  const start = clip && startOf(animator.clips, clip, root.plan, offset);
  const from = (
    start ? headingOf(start, new Vector3(0, 1, 0), isHumanoid) : new Vector3(0, 0, 1)
  ).applyQuaternion(controller.rotation);
  const to = start ? headingOf(lie, up, isHumanoid) : facingOf(lie, up, isHumanoid);
  const yaw = Math.atan2(from.clone().cross(to).dot(up), from.dot(to));
  const rotation = new Quaternion().setFromAxisAngle(up, yaw).multiply(controller.rotation);
  const wanted = lie.position.sub(start?.position.applyQuaternion(rotation) ?? new Vector3());
  const feet = isOnGround ? surroundings.findRoom(hips, wanted) : controller.position.clone();
  if (!feet) return undefined;

  controller.carryTo(feet, rotation);
  controller.enabled = true;
  if (!isOnGround && root.isDynamic) controller.velocity.copy(root.body!.linvel(controller.velocity));
  // With no clip, a body that rose straight to its feet would swing up like a plank, so it crouches first.
  const crouch = isOnGround && fade > 0 ? (character.roles.crouchIdle ?? character.roles.land) : undefined;
  const played = clip ?? crouch;
  const action = played === undefined ? undefined : animator.play(played, { fade: 0, hold: true });
  const rise = new Rise(fade, action, clip ? undefined : fade + HAND_OVER, dt);
  if (clip && isOnGround) rise.slope.copy(surroundings.findSlope(feet, rotation));
  return rise;
}
