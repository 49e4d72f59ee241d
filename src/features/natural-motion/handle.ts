import type { App, Character, SavedFields } from '../../core/index.js';
import {
  claimedFeet,
  createCorrection,
  startCorrection,
  type Correction,
  type Corrector,
} from '../ik/index.js';
import { DrawnMotion } from './drawn/drawn-motion.js';
import { createSettings, guardSettings, type NaturalMotionSettings } from './settings.js';
import { MotionState } from './state.js';
import { Mover } from './tick/mover.js';

const INERT: Corrector = { kind: 'naturalMotion', order: 0, apply() {} };

/** A character's natural motion. It is also the entity's `naturalMotion`. */
export class NaturalMotion {
  /** Assign to these at any time. */
  readonly settings: NaturalMotionSettings;
  /** @internal */
  mover: Mover | undefined;
  private readonly tuning = createSettings({});
  private readonly state = new MotionState();
  /** Kept through a restore, so that the feet of a predicted character stay where they are. */
  private drawn: Correction | undefined;

  /** @internal */
  constructor(
    private readonly app: App,
    /** @internal */
    readonly entity: Character,
  ) {
    this.settings = guardSettings(this.tuning);
  }

  /** Gives the character back to its clips' root motion. It is safe to repeat. */
  remove(): void {
    if (this.entity.naturalMotion === this) this.app.world.removeComponent(this.entity, 'naturalMotion');
  }

  /** @internal */
  start(): void {
    const { grounded, velocity } = this.entity.controller;
    if (grounded) this.state.velocity.copy(velocity);
    this.app.world.addComponent(this.entity, 'naturalMotion', this);
  }

  /** @internal Returns what undoes it. */
  attach(): () => void {
    const { app, entity } = this;
    if (!this.mover?.isCurrent) {
      const mover = (this.mover = new Mover(entity, this.tuning, this.state));
      const { build } = mover;
      this.drawn?.remove(0);
      // A new model's corrections are remade before this component is, and the old build does not fit it.
      const create = (): Corrector =>
        mover.isCurrent ? new DrawnMotion(app.sim, entity, build!, mover) : INERT;
      this.drawn = build && createCorrection(app.sim, entity, create, {});
    }
    const { mover, drawn } = this;
    const detach = mover.attach();
    if (drawn) {
      startCorrection(drawn);
      claimedFeet.add(entity);
    }
    return () => {
      detach();
      drawn?.remove();
      claimedFeet.delete(entity);
      if (!app.sim.restoring) mover.stopOverlay();
    };
  }

  /** @internal */
  save(): SavedFields {
    return { settings: this.saveSettings(), state: this.state.save() };
  }

  /** @internal */
  load(saved: SavedFields): this {
    this.loadSettings(saved.settings as SavedFields);
    this.state.load(saved.state as SavedFields);
    return this;
  }

  /** @internal JSON has no Infinity, so null stands for it. */
  saveSettings(): SavedFields {
    const { stairCadence } = this.tuning;
    return { ...this.tuning, stairCadence: stairCadence === Infinity ? null : stairCadence };
  }

  /** @internal */
  loadSettings(settings: SavedFields): void {
    Object.assign(
      this.settings,
      settings.stairCadence === null ? { ...settings, stairCadence: Infinity } : settings,
    );
  }
}

/** What moves a character that has natural motion, for a feature that follows its trajectory. */
export const moverOf = ({ naturalMotion }: Character): Mover | undefined => naturalMotion?.mover;
