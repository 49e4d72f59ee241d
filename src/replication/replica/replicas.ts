import type { Entity } from '../../core/components.js';
import type { Context } from '../../core/context.js';
import type { App } from '../../core/plugin.js';
import { FLAG, hasFlag } from '../motion.js';
import type { ReplicationOptions } from '../options.js';
import type { Prediction } from '../predicted/prediction.js';
import { stateOf, type Sample } from '../sample.js';
import { predictPushes } from './pushing.js';
import { Replica } from './replica.js';
import { Stock } from './stock.js';
import { Track } from './track.js';

/** A client's copies of the server's entities, shown as they were at one instant. */
export class Replicas {
  /** The server's id of the player's own character. It is there as soon as it is known, and others pass through it. */
  heroId: number | undefined;
  private readonly tracks = new Map<number, Track>();
  private readonly replicas = new Map<number, Replica>();
  private readonly ids = new WeakMap<object, number>();
  private readonly stock: Stock;
  private readonly context: Context;
  private readonly removers: (() => void)[];
  private readonly reported = new Set<string>();
  /** What has each puppet pass through the hero. */
  private readonly passes = new WeakMap<Replica, { hero: Entity; stop: () => void }>();

  /** @internal */
  constructor(
    app: App,
    private readonly options: ReplicationOptions,
  ) {
    const { context } = app;
    const all = (act: (replica: Replica) => void) => (): void => this.each(act);
    this.context = context;
    this.stock = new Stock(context, options);
    context.onPluginEvent = (type, entity) =>
      this.replicas.get(this.idOf(entity)!)?.events.notePredicted(type);
    const each = { with: ['remote'] } as const;
    this.removers = [
      app.system({
        ...each,
        name: 'steerPuppets',
        stage: 'animation',
        before: 'bindComponents',
        run: all(this.steer),
      }),
      app.system({
        ...each,
        name: 'moveRemoteProps',
        stage: 'beforePhysics',
        // After the game's systems, which may move a deck on every side.
        before: 'pressGround',
        run: all(({ prop }) => prop?.move(context.clock.dt)),
      }),
      app.system({
        ...each,
        name: 'placePuppets',
        stage: 'afterPhysics',
        after: 'solveCapsules',
        run: all(({ puppet, footing }) => {
          footing?.settle();
          puppet?.place();
        }),
      }),
    ];
  }

  /** The entity that stands for this one of the server's, while it is to be seen. */
  entityOf(id: number): Entity | undefined {
    return this.replicas.get(id)?.entity;
  }

  /** The server's id of an entity that stands for one of its own. */
  idOf(entity: object): number | undefined {
    const id = this.ids.get(entity);
    return this.entityOf(id!) === entity ? id : undefined;
  }

  /** Takes in all that the server could see at one of its ticks. They may come in any order. */
  add(tick: number, samples: ReadonlyMap<number, Sample>): void {
    for (const id of samples.keys()) if (!this.tracks.has(id)) this.tracks.set(id, new Track());
    for (const [id, track] of this.tracks) track.add(tick, samples.get(id));
  }

  /** Whether the server says that a character cannot be predicted: at the instant shown, or at the `latest` known. */
  isUnpredictable(id: number, latest = false): boolean {
    const track = this.replicas.get(id)?.track;
    const sample = latest ? track?.latest : track?.from.sample;
    return !!sample && hasFlag(sample.motion, FLAG.unpredictable);
  }

  /** Hands a character to this side, which predicts it. */
  release(id: number): void {
    this.replicas.get(id)?.release();
  }

  /** Undoes `release`. */
  resume(id: number, prediction: Prediction): void {
    this.replicas.get(id)?.resume(prediction.offset);
  }

  /**
   * Shows the server's tick `time`, which may have a fraction. Call it as each tick begins, before `beginTick`.
   * With `hasLeapt`, nothing is drawn as having moved there. Returns the entities that have appeared.
   */
  show(time: number, hasLeapt: boolean): Entity[] {
    const appeared: Entity[] = [];
    this.stock.noteSetUp();
    for (const [id, track] of this.tracks) {
      const state = track.moveTo(time, id === this.heroId) ? stateOf(track.from.sample!) : undefined;
      const known = this.replicas.get(id);
      if (known && (known.life !== state?.life || !this.context.world.has(known.entity))) this.despawn(id);
      if (track.isOver) this.tracks.delete(id);
      if (!state || this.replicas.has(id)) continue;
      this.guard(() => {
        const entity = this.stock.take(state, track);
        if (!entity) return;
        this.replicas.set(id, new Replica(this.context, this.options, entity, track, state.life));
        this.ids.set(entity, id);
        appeared.push(entity);
      });
    }
    this.each((replica) => replica.update(hasLeapt, this.report));
    const hero = this.entityOf(this.heroId!);
    if (hero?.controller && !hero.remote)
      this.guard(() => predictPushes(hero.controller!, this.replicas.values()));
    return appeared;
  }

  /** Removes the entities that it made, and gives back those of the set-up. */
  clear(): void {
    for (const id of this.replicas.keys()) this.despawn(id);
    this.tracks.clear();
    this.stock.showAll();
  }

  /** Clears it, and stops it. */
  remove(): void {
    if (!this.context.isDisposed) this.clear();
    for (const remove of this.removers) remove();
    this.context.onPluginEvent = undefined;
  }

  private despawn(id: number): void {
    const replica = this.replicas.get(id)!;
    this.replicas.delete(id);
    this.stock.giveBack(replica.entity);
    replica.release();
  }

  /** The hero is ahead of the rest in time, so it is not where they met it. */
  private readonly steer = (replica: Replica): void => {
    const { puppet, entity } = replica;
    const hero = this.entityOf(this.heroId!);
    puppet?.steer(entity !== hero);
    const pass = this.passes.get(replica);
    if (!puppet || !hero?.controller || entity === hero || pass?.hero === hero) return;
    pass?.stop();
    this.passes.set(replica, { hero, stop: entity.controller!.ignoreBody(hero.controller.body) });
  };

  private each(act: (replica: Replica) => void): void {
    for (const replica of this.replicas.values()) {
      try {
        if (this.context.world.has(replica.entity)) act(replica);
      } catch (error) {
        this.report(error);
      }
    }
  }

  private guard(work: () => void): void {
    try {
      work();
    } catch (error) {
      this.report(error);
    }
  }

  /** What fails once fails on every tick. */
  private readonly report = (error: unknown): void => {
    const { message } = error as Error;
    if (!this.reported.has(message)) this.context.report(error);
    this.reported.add(message);
  };
}
