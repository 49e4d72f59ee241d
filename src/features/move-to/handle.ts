import { Vector3, type Vector3Like } from 'three';
import {
  loadFields,
  saveFields,
  type App,
  type Capsule,
  type Entity,
  type LoadRefs,
  type SavedFields,
  type SaveRefs,
} from '../../core/index.js';
import { Follower } from './follower.js';
import { checkPath, type MoveSettings } from './options.js';
import { Progress } from './progress.js';
import { Waypoint } from './waypoint.js';

/** `stuck` got no nearer for its `patience`. `interrupted` was cancelled, replaced, teleported or despawned. */
export type MoveOutcome = 'arrived' | 'stuck' | 'interrupted';

const SAVED_SETTINGS = ['speed', 'facing', 'tolerance', 'patience'];

/** A walk to a point. Until it ends, it is also the entity's `moveTo`. */
export class MoveTo {
  /** How it ended, once it has. Read only. */
  outcome: MoveOutcome | undefined;
  private readonly points: Waypoint[] = [];
  private readonly settings: MoveSettings = { speed: 0, facing: new Vector3(), tolerance: 0, patience: 0 };
  private readonly follower: Follower;
  private isPartial = false;
  /** `controller.cuts` as it is with no teleport. A restore adds to that too, so only the difference is saved. */
  private cuts = 0;

  /** @internal */
  constructor(
    private readonly app: App,
    /** @internal */
    readonly entity: Entity & Capsule,
  ) {
    this.follower = new Follower(entity, this.points, this.settings);
  }

  /** The points that are still ahead, in world space. */
  get path(): readonly Readonly<Vector3>[] {
    return this.points;
  }

  /** How far it had to go along its path on the last tick, in metres. */
  get remaining(): number {
    return this.follower.remaining;
  }

  /** Stops the character. It is safe to repeat. */
  cancel(): void {
    this.finish('interrupted');
  }

  /**
   * Replaces the points ahead, for a path finder. They move with the ground that the last one had. A `partial` path
   * falls short of the goal, so its end counts as `stuck`.
   */
  reroute(path: readonly Vector3Like[], partial = false): void {
    const end = this.points[this.points.length - 1];
    const points = checkPath(path).map((point) => new Waypoint().copy(point).anchorLike(end));
    this.points.splice(0, Infinity, ...points);
    this.isPartial = partial;
  }

  /** Starts its `patience` afresh, as for one that waits its turn. */
  resetPatience(): void {
    this.follower.progress.reset();
  }

  /** @internal Makes it the character's move, in place of any other. */
  start(path: readonly Vector3Like[], { facing, ...numbers }: MoveSettings): this {
    const { app, entity } = this;
    const { controller, transform } = entity;
    Object.assign(this.settings, numbers).facing.copy(facing);
    for (const point of path) this.points.push(new Waypoint().copy(point).anchor(app, controller));
    // A write to `transform.position` came first, though it teleports only on the next tick.
    this.cuts = controller.cuts + Number(!transform.position.equals(controller.position));
    entity.moveTo?.cancel();
    app.world.addComponent(entity, 'moveTo', this);
    return this;
  }

  /** @internal The result ends the move, if nothing else has. */
  attach(): () => void {
    return () => {
      this.outcome ??= 'interrupted';
      if (!this.app.sim.restoring) this.follower.release();
    };
  }

  /** @internal Runs one tick. */
  update(dt: number): void {
    const { entity, points } = this;
    const { controller } = entity;
    if (this.outcome || controller.cuts > this.cuts) return this.cancel();
    for (let index = 0; index < points.length; index++)
      points[index].ride(index === points.length - 1 ? this.settings.facing : undefined);
    // It waits out a ragdoll, a warp or a ride. A mode, such as swimming, is steered by `control` as ever.
    const { mover } = controller;
    const isSteered = mover === 'default' || mover === 'mode' || mover === entity.movementMode?.name;
    if (!isSteered) return this.follower.pause();
    const outcome = this.follower.update(dt);
    if (outcome) this.finish(this.isPartial ? 'stuck' : outcome);
  }

  /** @internal */
  save(refs: SaveRefs): SavedFields {
    const { follower } = this;
    return {
      path: this.points.map((point) => point.save(refs)),
      partial: this.isPartial,
      cuts: this.entity.controller.cuts - this.cuts,
      ...saveFields(this.settings, SAVED_SETTINGS),
      ...saveFields(follower, Follower.SAVED),
      ...saveFields(follower.progress, Progress.SAVED),
    };
  }

  /** @internal */
  load(saved: SavedFields, refs: LoadRefs): this {
    const points = (saved.path as SavedFields[]).map((point) => new Waypoint().load(this.app, point, refs));
    this.points.splice(0, Infinity, ...points);
    this.isPartial = saved.partial as boolean;
    this.cuts = this.entity.controller.cuts - (saved.cuts as number);
    loadFields(this.settings, SAVED_SETTINGS, saved);
    loadFields(this.follower, Follower.SAVED, saved);
    loadFields(this.follower.progress, Progress.SAVED, saved);
    this.outcome = undefined;
    return this;
  }

  private finish(outcome: MoveOutcome): void {
    this.outcome ??= outcome;
    if (this.entity.moveTo === this) this.app.world.removeComponent(this.entity, 'moveTo');
  }
}
