import { MathUtils } from 'three';
import { checkNumber, type AnySimulation, type Character, type Pose } from '../../core/index.js';

/** A longer gap between two poses, in seconds, is no motion to follow: the character was not being drawn. */
const LONGEST_GAP = 0.3;

/** The order of each built-in pose step. A user's own default to 0, and so come first. */
export const ORDER = { feet: 10, traversal: 15, ledge: 20, aim: 30, lookAt: 40, reach: 50 };

/** The options of every pose correction. */
export interface CorrectionOptions {
  /** From 0 to 1. Default 1. */
  weight?: number;
  /** Seconds that it takes to fade fully in or out. Default 0.25. */
  fade?: number;
}

export const CORRECTION_OPTIONS = ['weight', 'fade'];

/** What a correction does to one model. */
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

/** A change to a character's drawn pose. It lasts until it is removed, through `sim.setCharacter` too. */
export class Correction {
  private corrector: Corrector;
  private wanted: number;
  private fadeSeconds: number;
  private level = 0;
  /** What level of detail left of it in the last pose. */
  private ikWeight = 1;
  private isRemoved = false;
  private isAttached = false;
  /** In ticks. Undefined until it is first posed. */
  private lastPosed: number | undefined;
  private isPrepared = true;
  private siblings: Set<Correction> | undefined;
  private removeStep: (() => void) | undefined;

  /** @internal */
  constructor(
    /** @internal */
    readonly sim: AnySimulation,
    /** @internal */
    readonly entity: Character,
    /** Called again whenever the character gets another model, animator or capsule. */
    private readonly createCorrector: () => Corrector,
    { weight = 1, fade = 0.25 }: CorrectionOptions,
  ) {
    this.corrector = createCorrector();
    this.wanted = checkNumber('weight', weight, 0, 1);
    this.fadeSeconds = checkNumber('fade', fade, 0);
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
    return this.isAttached ? this.level * this.ikWeight : 0;
  }

  /** @internal */
  get kind(): string {
    return this.corrector.kind;
  }

  /** Fades it out for good. */
  remove(fade: number = this.fade): void {
    this.fade = fade;
    this.isRemoved = true;
    if (fade === 0 || this.level === 0 || !this.isAttached) this.sleep();
  }

  /** @internal Starts it as one of its character's corrections. */
  join(siblings: Set<Correction>): void {
    this.siblings = siblings.add(this);
    this.isRemoved = false;
    this.isAttached = true;
    this.wake();
  }

  /** @internal Goes on after `detach`, with the components that the character has now. */
  attach(): void {
    if (this.isAttached) return;
    this.corrector = this.createCorrector();
    this.isAttached = true;
    this.wake();
  }

  /** @internal Its character has lost or replaced a component that it reads. */
  detach(): void {
    this.isAttached = false;
    if (this.isRemoved) this.sleep();
    else this.unhook();
  }

  /** @internal Call after each tick. It skips the work while the character is not being posed. */
  prepare(): void {
    if (!this.removeStep) return;
    const { sim, lastPosed = sim.tick } = this;
    this.isPrepared = (sim.tick - lastPosed) * sim.dt <= LONGEST_GAP;
    if (this.isPrepared) this.corrector.prepare?.();
  }

  /** @internal The weight that it is fading to. */
  protected goal(): number {
    return this.isRemoved ? 0 : this.wanted;
  }

  /** @internal */
  protected wake(): void {
    if (this.removeStep || !this.isAttached || this.isRemoved || this.wanted === 0) return;
    const { sim, entity, corrector } = this;
    this.removeStep = sim.addPoseStep(entity, (pose, seconds) => this.step(pose, seconds), corrector.order);
    corrector.prepare?.();
    this.isPrepared = true;
  }

  private unhook(): void {
    this.removeStep?.();
    this.removeStep = this.lastPosed = undefined;
  }

  private sleep(): void {
    this.unhook();
    this.level = 0;
    if (this.isRemoved) this.siblings?.delete(this);
  }

  private step(pose: Pose, seconds: number): void {
    const { corrector, sim } = this;
    const goal = this.goal();
    const most = this.fade > 0 ? seconds / this.fade : 1;
    this.level = MathUtils.clamp(goal, this.level - most, this.level + most);
    if (this.level === 0 && goal === 0) return this.sleep();
    this.ikWeight = corrector.isEssential ? 1 : pose.ikWeight;
    if (this.ikWeight === 0) return void (this.lastPosed = -Infinity);
    // A corrector remembers the last two ticks, so two calls make up for any number that were skipped.
    for (let call = 0; call < 2 && !this.isPrepared; call++) corrector.prepare?.();
    this.isPrepared = true;
    const now = sim.tick + pose.alpha;
    const gap = (now - (this.lastPosed ?? -Infinity)) * sim.dt;
    this.lastPosed = now;
    corrector.apply(pose, this.influence, gap >= 0 && gap <= LONGEST_GAP ? gap : Infinity);
  }
}

/** Makes a correction that does nothing until `startCorrection`. */
export function createCorrection(
  sim: AnySimulation,
  entity: Character,
  createCorrector: () => Corrector,
  options: CorrectionOptions,
): Correction {
  return new Correction(sim, entity, createCorrector, options);
}
