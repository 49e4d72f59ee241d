import { MathUtils, Vector3, type Object3D, type Vector3Like } from 'three';
import type { Pose } from '../../animation/pose/pose.js';
import { checkNumber, describe, isFiniteVector } from '../../common/checks.js';
import type { Detail } from '../../view/detail.js';
import { PresentedPose } from '../../view/pose-steps.js';
import type { Character } from '../components.js';
import { claim, type AnySimulation } from './subject.js';

/** A longer gap between two poses, in seconds, is no motion to follow: the character was not being drawn. */
const LONGEST_GAP = 0.3;

/** The order of each built-in pose step. A user's own default to 0, and so come first. */
export const ORDER = { feet: 10, ledge: 20, aim: 30, lookAt: 40, reach: 50 };

/** The options of every pose correction. */
export interface CorrectionOptions {
  /** From 0 to 1. Default 1. */
  weight?: number;
  /** Seconds that it takes to fade fully in or out. Default 0.25. */
  fade?: number;
}

export const CORRECTION_OPTIONS = ['weight', 'fade'];

/** What a correction does. */
export interface Corrector {
  /** A new correction of a kind replaces the entity's last. */
  kind: string;
  order: number;
  /** It moves the whole body, so level of detail must not leave it out. */
  isEssential?: boolean;
  /** `seconds` is the simulated time since the last call, or Infinity if there is no last pose to go on from. */
  apply(pose: Pose, weight: number, seconds: number): void;
  /** Runs as it is switched on, and after each tick while it is on. It must change nothing that a tick reads. */
  prepare?(): void;
}

/** A change to a character's drawn pose, which lasts until it is removed or its entity is. */
export class Correction {
  private wanted: number;
  private fadeSeconds: number;
  private level = 0;
  private isRemoved = false;
  /** In ticks. */
  private lastPosed = -Infinity;
  /** The character's, once it has been posed. */
  private detail: Detail | undefined;
  private isPrepared = true;
  private hooks: (() => void)[] = [];
  private release: () => void;

  /** @internal */
  constructor(
    private readonly sim: AnySimulation,
    private readonly entity: Character,
    private readonly corrector: Corrector,
    { weight = 1, fade = 0.25 }: CorrectionOptions,
  ) {
    this.wanted = checkNumber('weight', weight, 0, 1);
    this.fadeSeconds = checkNumber('fade', fade, 0);
    this.release = this.claim();
    this.wake();
  }

  /** From 0 to 1. The pose fades to a new value. At 0 the correction costs nothing. */
  get weight(): number {
    return this.wanted;
  }

  set weight(weight: number) {
    this.wanted = checkNumber('weight', weight, 0, 1);
    if (weight === 0 && this.level === 0) this.sleep();
    else this.wake();
  }

  /** Seconds that it takes to fade fully in or out. */
  get fade(): number {
    return this.fadeSeconds;
  }

  set fade(fade: number) {
    this.fadeSeconds = checkNumber('fade', fade, 0);
  }

  /** The weight that the last frame was drawn with. Level of detail may have lowered it. */
  get influence(): number {
    return this.level * (this.detail?.ik ?? 1);
  }

  /** Fades it out for good. */
  remove(fade: number = this.fade): void {
    this.fade = fade;
    this.isRemoved = true;
    if (fade === 0 || this.level === 0) this.sleep();
  }

  /** @internal Undoes `remove`, for a move that a snapshot brings back. */
  revive(fade: number): void {
    this.release();
    this.release = this.claim();
    this.isRemoved = false;
    this.fade = fade;
    this.wake();
  }

  /** @internal The weight that it is fading to. */
  protected goal(): number {
    return this.isRemoved ? 0 : this.wanted;
  }

  /** @internal */
  protected wake(): void {
    if (this.hooks.length > 0 || this.isRemoved || this.wanted === 0) return;
    const { sim, entity, corrector } = this;
    this.hooks.push(sim.addPoseStep(entity, (pose, seconds) => this.step(pose, seconds), corrector.order));
    if (!corrector.prepare) return;
    this.hooks.push(sim.addSystem('afterPhysics', () => this.prepare()));
    corrector.prepare();
    this.isPrepared = true;
  }

  private prepare(): void {
    const { detail, sim } = this;
    this.isPrepared = !detail || detail.wantsIk || (sim.tick - this.lastPosed) * sim.dt <= LONGEST_GAP;
    if (this.isPrepared) this.corrector.prepare!();
  }

  /** Makes up for the ticks that level of detail let it skip. A corrector remembers the last two. */
  private catchUp({ rig }: Pose): void {
    rig.stack.aside(() => {
      this.corrector.prepare!();
      this.corrector.prepare!();
    });
    this.isPrepared = true;
  }

  private claim(): () => void {
    return claim(
      this.sim,
      this.entity,
      this.corrector.kind,
      () => this.remove(),
      () => this.remove(0),
    );
  }

  private sleep(): void {
    for (const unhook of this.hooks.splice(0)) unhook();
    this.level = 0;
    this.lastPosed = -Infinity;
    if (this.isRemoved) this.release();
  }

  private step(pose: Pose, seconds: number): void {
    const goal = this.goal();
    const most = this.fade > 0 ? seconds / this.fade : 1;
    this.level = MathUtils.clamp(goal, this.level - most, this.level + most);
    if (this.level === 0 && goal === 0) return this.sleep();
    if (pose instanceof PresentedPose && !this.corrector.isEssential) this.detail = pose.detail;
    if (this.detail?.ik === 0) return void (this.lastPosed = -Infinity);
    if (!this.isPrepared) this.catchUp(pose);
    const now = this.sim.tick + pose.alpha;
    const gap = (now - this.lastPosed) * this.sim.dt;
    this.lastPosed = now;
    this.corrector.apply(pose, this.influence, gap >= 0 && gap <= LONGEST_GAP ? gap : Infinity);
  }
}

/** A point in world space or an object, either of which is read afresh in each frame. */
export type PoseTarget = Vector3Like | Object3D;

const place = /* @__PURE__ */ new Vector3();

export const isObject3D = (target: unknown): target is Object3D =>
  (target as Partial<Object3D> | null)?.isObject3D === true;

/** A target, and the last place at which it made sense. */
export class Sight {
  target: PoseTarget | null = null;
  private readonly position = new Vector3();

  constructor(target: PoseTarget | null) {
    this.set(target);
  }

  set(target: PoseTarget | null): void {
    if (target !== null && !isObject3D(target) && !isFiniteVector(target))
      throw new TypeError(`The target is ${describe(target)}. Give a finite point, an Object3D or null.`);
    this.target = target;
    // The first look at another character's bone samples that character, which must not happen in mid-pose.
    this.read();
  }

  read(): Vector3 {
    const { target } = this;
    const seen = isObject3D(target) ? target.getWorldPosition(place) : target;
    return isFiniteVector(seen) ? this.position.copy(seen) : this.position;
  }
}

/** A correction that turns or reaches towards something. */
export class TargetCorrection extends Correction {
  /** @internal */
  constructor(
    sim: AnySimulation,
    entity: Character,
    corrector: Corrector,
    options: CorrectionOptions,
    private readonly sight: Sight,
  ) {
    super(sim, entity, corrector, options);
  }

  /** It may move, or be replaced. With null, the correction fades out until it has one again. */
  get target(): PoseTarget | null {
    return this.sight.target;
  }

  set target(target: PoseTarget | null) {
    this.sight.set(target);
    this.wake();
  }

  /** @internal */
  protected override goal(): number {
    return this.target ? super.goal() : 0;
  }
}
