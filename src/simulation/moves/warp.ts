import { Quaternion, Vector3, type Vector3Like } from 'three';
import type { ClipLike } from '../../animation/clip/clip-set.js';
import type { Clip } from '../../animation/clip/clip.js';
import { checkClipTime } from '../../animation/clip/markers.js';
import { RootDelta, wrapAngle } from '../../animation/motion/root-delta.js';
import { Action } from '../../animation/playback/action.js';
import { checkFlag } from '../../animation/playback/playback-options.js';
import { TIME_TOLERANCE } from '../../animation/playback/tick.js';
import { MotionBend } from '../../animation/warp/bend-motion.js';
import { checkNumber, checkVector, describe, isFiniteVector } from '../../common/checks.js';
import { loadFields, saveFields, type SavedFields } from '../../common/saved.js';
import { checkOptionNames, unknownName } from '../../common/unknown-name.js';
import type { Character } from '../components.js';
import { isObject3D } from './correction.js';
import type { LinkLoader, LinkSaver } from './links.js';
import { judge, Warp } from './move.js';
import { checkSubject, type AnySimulation, type Subject } from './subject.js';

/** A point in world space, or an entity. Either may move. */
export type WarpTarget = Vector3Like | { readonly transform: { readonly position: Vector3Like } };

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

const OPTION_NAMES = ['window', 'facing', 'distance', 'maxDistance', 'height', 'weight'];
/** The gap left between two capsules, in metres. */
const ELBOW_ROOM = 0.1;
/** In m/s. A target that moves faster within a tick was teleported. */
const FASTEST_TARGET = 50;

const SAVED = ['weight', 'seen', 'lead', 'isLastTick'];
const SAVED_OPENING = ['origin', 'end', 'facing'];

const place = /* @__PURE__ */ new Vector3();
const direction = /* @__PURE__ */ new Vector3();
const toBody = /* @__PURE__ */ new Quaternion();
const goal = /* @__PURE__ */ new RootDelta();
const step = /* @__PURE__ */ new RootDelta();

export const positionOf = (target: WarpTarget): Vector3Like =>
  'transform' in target ? target.transform.position : target;

function checkTarget(target: WarpTarget): WarpTarget {
  if (isObject3D(target))
    throw new TypeError(
      'A warp cannot follow an Object3D, which moves with the frame. Give its entity, or its position.',
    );
  if (typeof target === 'object' && target !== null && isFiniteVector(positionOf(target))) return target;
  throw new TypeError(`The warp's target is ${describe(target)}. Give a finite point, or an entity.`);
}

function findWindow(clip: Clip, wanted: WarpOptions['window']): MotionBend {
  const named = (name: string): { start: number; end: number } | undefined =>
    clip.windows.find((known) => known.name === name);
  const window =
    typeof wanted === 'string'
      ? named(wanted)
      : (wanted ?? named('warp') ?? { start: 0, end: clip.duration });
  if (!window)
    throw new Error(
      unknownName(
        `Clip "${clip.name}"`,
        'window',
        wanted,
        clip.windows.map(({ name }) => name),
      ),
    );
  const start = checkClipTime("The start of the warp's window", window.start, clip.duration);
  const end = checkClipTime("The end of the warp's window", window.end, clip.duration, start);
  if (end === start)
    throw new RangeError(`The warp's window in "${clip.name}" has no length. End it after its start.`);
  return new MotionBend(clip, start, end);
}

/** A clip on its way to a target. */
export class TargetWarp extends Warp {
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
    sim: AnySimulation,
    entity: Character,
    action: Action,
    target: WarpTarget,
    private readonly bend: MotionBend,
    private readonly options: WarpOptions & { distance: number; height: boolean },
  ) {
    super(sim, entity, action);
    this.aim = target;
    this.share = options.weight ?? 1;
    this.seen.copy(positionOf(target));
  }

  /** @internal */
  static fromPlan(sim: AnySimulation, entity: Character, action: Action, plan: SavedFields): TargetWarp {
    const { start, end, distance, maxDistance } = plan as Record<string, number>;
    const options = { distance, maxDistance, height: plan.height as boolean };
    return new TargetWarp(
      sim,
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
  save(links: LinkSaver): ReturnType<Warp['save']> {
    const { bend, opening } = this;
    const { distance, maxDistance = Infinity, height, facing = null } = this.options;
    return {
      kind: 'warp',
      plan: { start: bend.start, end: bend.end, distance, maxDistance, height },
      progress: {
        ...saveFields(this, SAVED),
        opening: opening ? saveFields(opening, SAVED_OPENING) : null,
        target: links.target('target', this.aim),
        facing: facing === null || facing === 'target' ? facing : links.target('facing', facing),
      },
    };
  }

  /** @internal */
  protected load(progress: SavedFields, links: LinkLoader): void {
    const { opening, target, facing } = progress;
    loadFields(this, SAVED, progress);
    this.opening = opening ? { origin: new Vector3(), end: new Vector3(), facing: new Vector3() } : undefined;
    if (this.opening) loadFields(this.opening, SAVED_OPENING, opening as SavedFields);
    this.aim = links.target('target', target);
    if (facing === null || facing === 'target') this.options.facing = facing ?? undefined;
    else this.options.facing = positionOf(links.target('facing', facing));
  }

  /** @internal */
  protected steer(): void {
    const { action, bend, entity } = this;
    this.look(this.seen);
    const from = action.time - action.stride;
    if (action.stride < 0 || (action.stride === 0 && action.time >= bend.end)) return this.cancel();
    // A loop that wrapped in this tick has passed the window's end.
    const [before, after] =
      from < -TIME_TOLERANCE ? [from + action.clip.duration, Infinity] : [Math.max(from, 0), action.time];
    if (action.stride === 0 || after <= bend.start) return;
    if (before >= bend.end) return this.cancel();
    this.isLastTick = after >= bend.end - TIME_TOLERANCE;
    this.opening ??= this.open(before);

    this.findGoal(place.addVectors(this.seen, this.lead), this.share, this.options.maxDistance ?? Infinity);
    bend.step(before, this.isLastTick ? bend.end : after, goal, step);
    if (!this.isLastTick && action.elapsed < action.fade && entity.controller.grounded) {
      // The pace that it had carries on while the clip fades in, and is made up for later.
      place.copy(entity.controller.velocity).applyQuaternion(toBody).multiplyScalar(this.sim.dt);
      const left = Math.min(1 - action.elapsed / action.fade, (bend.end - after) / (bend.end - bend.start));
      step.translation.lerp(place.setY(step.translation.y), left * left);
    }
    this.drive(step, this.options.height);
  }

  /** @internal */
  protected afterMoving(): void {
    this.look(place.copy(this.seen));
    if (this.lead.subVectors(place, this.seen).length() > FASTEST_TARGET * this.sim.dt)
      this.lead.set(0, 0, 0);
    if (!this.isLastTick) return;
    this.findGoal(place, 1, Infinity);
    this.finish(judge(goal.translation.length(), goal.yaw));
  }

  /** A target that has turned to NaN stays where it last was. */
  private look(out: Vector3): void {
    const position = positionOf(this.aim);
    if (isFiniteVector(position)) out.copy(position);
  }

  private open(time: number): TargetWarp['opening'] {
    const { position, rotation } = this.entity.controller.state;
    const { translation, yaw } = this.bend.remaining(time, step);
    return {
      origin: position.clone(),
      end: translation.clone().applyQuaternion(rotation).add(position),
      facing: new Vector3(Math.sin(yaw), 0, Math.cos(yaw)).applyQuaternion(rotation),
    };
  }

  /** Writes `goal`: where to arrive and how to face, from where the character is. It uses up `target`. */
  private findGoal(target: Vector3, weight: number, maxDistance: number): void {
    const { state, up } = this.entity.controller;
    const { origin, end, facing: ownFacing } = this.opening!;
    const { distance, height, facing = distance > 0 ? 'target' : ownFacing } = this.options;
    toBody.copy(state.rotation).invert();
    // Stopping short follows the line from the character. Going right there, that line ends with no direction.
    direction.subVectors(target, distance > 0 ? state.position : origin).projectOnPlane(up);
    if (direction.lengthSq() < 1e-12) direction.copy(ownFacing);
    target.addScaledVector(direction.normalize(), -distance).sub(origin);
    if (!height) target.projectOnPlane(up);
    target
      .clampLength(0, maxDistance)
      .add(origin)
      .lerp(end, 1 - weight);
    goal.translation.subVectors(target, state.position).applyQuaternion(toBody);
    if (!height) goal.translation.y = 0;

    if (facing !== 'target') direction.copy(isFiniteVector(facing) ? facing : ownFacing);
    direction.applyQuaternion(toBody);
    const wanted = Math.atan2(direction.x, direction.z);
    direction.copy(ownFacing).applyQuaternion(toBody);
    const own = Math.atan2(direction.x, direction.z);
    goal.yaw = wrapAngle(own + wrapAngle(wanted - own) * weight);
  }
}

/**
 * Plays a clip, and bends its root motion so that the character is at `target` when the window ends. To play it with
 * options of your own, give the action in place of the clip.
 *
 * @example
 * warp(sim, hero, 'Roll', target, { facing: { x: 1, y: 0, z: 0 } });
 * warp(sim, hero, 'Attack1', enemy, { window: { start: 0, end: 0.3 }, distance: 0.9, maxDistance: 3 });
 */
export function warp(
  sim: AnySimulation,
  entity: Subject,
  clip: ClipLike | Action,
  target: WarpTarget,
  options: WarpOptions = {},
): TargetWarp {
  const character = checkSubject('warp', sim, entity);
  const { animator, controller } = character;
  checkOptionNames('warp()', options, OPTION_NAMES);
  checkTarget(target);
  if (clip instanceof Action && (clip.outcome || clip.speed < 0))
    throw new Error(
      `The action "${clip.clip.name}" is over, or plays backward. Warp one that has yet to play forward.`,
    );
  const played = animator.clips.get(clip instanceof Action ? clip.clip : clip);
  const bend = findWindow(played, options.window);
  if (options.facing !== undefined && options.facing !== 'target') checkVector('facing', options.facing);
  if (options.maxDistance !== Infinity) checkNumber('maxDistance', options.maxDistance ?? 0, 0);
  checkNumber('weight', options.weight ?? 1, 0, 1);
  checkFlag('height', options.height);
  const other = (target as Subject).controller;
  const clear = other ? other.settings.radius + controller.settings.radius + ELBOW_ROOM : 0;
  const distance = checkNumber('distance', options.distance ?? clear, 0);
  const action = clip instanceof Action ? clip : animator.play(played);
  return new TargetWarp(sim, character, action, target, bend, {
    ...options,
    distance,
    height: options.height ?? played.motion.channels.height,
  });
}
