import {
  loadFields,
  saveFields,
  toSaved,
  type Capsule,
  type Character,
  type Entity,
  type SavedFields,
} from '../../core/index.js';
import { createCorrection, startCorrection, type Correction, type Corrector } from '../ik/index.js';
import { buildOf } from './body/build.js';
import { TraversalPose } from './drawn/traversal-pose.js';
import { Memory } from './memory.js';
import type { Move, TraversalMode } from './move.js';
import { findMove } from './moves/index.js';
import type { TraverseOptions } from './options.js';
import { Traverser, type Course } from './traverser.js';

const INERT: Corrector = { kind: 'traversal', order: 0, apply() {} };

/** A character's ways of getting about. It is also the entity's `traversal`. */
export class Traversal {
  /** @internal */
  traverser: Traverser | undefined;
  private readonly memory = new Memory();
  /** Kept through a restore, so that the limbs of a predicted character stay where they are. */
  private drawn: Correction | undefined;

  /** @internal */
  constructor(
    private readonly course: Course,
    /** @internal */
    readonly entity: Entity & Capsule,
    private options: TraverseOptions,
  ) {}

  /** What it is doing, or null while it walks, jumps or falls as usual. */
  get mode(): TraversalMode | null {
    const mover = this.entity.traversal === this ? this.entity.controller?.mover : undefined;
    return mover === 'mantle' || mover === 'vault' ? mover : (findMove(mover)?.shownAs ?? null);
  }

  /** How far under the surface of the water its feet were as the last tick began, in metres. 0 on dry land. */
  get depth(): number {
    return this.traverser?.depth ?? 0;
  }

  /** @internal */
  get move(): Move | undefined {
    return this.traverser && findMove(this.entity.movementMode?.name);
  }

  /** Ends any move, and turns them all off. It is safe to repeat. */
  remove(): void {
    if (this.entity.traversal !== this) return;
    if (this.move) this.traverser!.leave();
    this.course.app.world.removeComponent(this.entity, 'traversal');
  }

  /** @internal */
  setOptions(options: TraverseOptions): void {
    this.options = options;
    if (this.traverser) this.traverser = new Traverser(this.course, this.entity, options, this.memory);
  }

  /** @internal Returns what undoes it. */
  attach(): () => void {
    const { course, entity, memory } = this;
    const { controller } = entity;
    this.traverser = new Traverser(course, entity, this.options, memory);
    return () => {
      this.traverser = undefined;
      if (memory.isInWater) controller.speedFactor = 1;
    };
  }

  /** @internal The pose step runs only during a move, and until that has faded. */
  wake(): void {
    const entity = this.entity as Character;
    if (!this.move?.draw || !entity.characterView || !entity.character) return;
    this.drawn ??= createCorrection(this.course.app.sim, entity, () => this.createCorrector(entity), {
      fade: 0,
    });
    if (!entity.poseCorrections?.has(this.drawn)) startCorrection(this.drawn);
  }

  /** @internal */
  rest(): void {
    this.drawn?.remove(0);
    this.drawn = undefined;
  }

  /** @internal */
  announce(): void {
    const { memory, entity } = this;
    const mode = this.mode ?? '';
    if (mode === memory.announced) return;
    const { raise } = this.course;
    if (memory.announced) raise.traversalEnd(entity, { mode: memory.announced as TraversalMode });
    if (mode) raise.traversalStart(entity, { mode });
    memory.announced = mode;
  }

  /** @internal */
  save(): SavedFields {
    const memory = saveFields(this.memory, Object.keys(this.memory));
    return { options: this.saveOptions(), memory, dash: !!this.entity.control.dash };
  }

  /** @internal */
  saveOptions(): SavedFields {
    return toSaved(this.options) as SavedFields;
  }

  /** @internal A saved game keeps the options that this version's set-up gave. */
  load(saved: SavedFields, keepsOptions: boolean): this {
    const { control } = this.entity;
    if (!keepsOptions) this.options = saved.options as TraverseOptions;
    loadFields(this.memory, Object.keys(this.memory), saved.memory as SavedFields);
    if (saved.dash || control.dash) control.dash = saved.dash as boolean;
    return this;
  }

  private createCorrector({ character }: Character): Corrector {
    const { joints } = buildOf(character);
    return joints ? new TraversalPose(this, joints) : INERT;
  }
}
