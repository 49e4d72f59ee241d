import type { Entity } from '../../core/components.js';
import type { Context } from '../../core/context.js';
import type { ReplicationOptions } from '../options.js';
import type { EntityKind, Sample } from '../sample.js';
import { kindOf, Publication } from './publication.js';

/** Watches every entity of a server that has an id, and samples them for its clients. */
export class Publisher {
  /** How many ticks it has seen. Unlike `sim.tick`, a restore does not wind it back. Read only. */
  tick = 0;
  private readonly publications = new Map<number, Publication>();
  /** How many of each kind the set-up made. */
  private readonly ranks: Partial<Record<EntityKind, number>> = {};
  private lives = 0;
  /** The messages that have been reported, since what fails once fails on every tick. */
  private readonly reported = new Set<string>();

  /** @internal */
  constructor(
    private readonly context: Context,
    private readonly options: ReplicationOptions,
  ) {
    context.onPluginEvent = (type, entity, details) => {
      if (options.serverOnly?.includes(type)) return;
      this.guard(() => this.publicationOf(entity)?.noteEvent(type, details, this.tick + 1));
    };
  }

  /** Notes what has begun and ended. Call it at the end of every tick. */
  update(): void {
    const { ids } = this.context;
    for (const [id, { entity }] of this.publications)
      if (ids.entity(id) !== entity) this.publications.delete(id);
    for (const [, entity] of ids.list()) this.guard(() => this.publicationOf(entity)?.update(this.tick + 1));
    this.tick++;
  }

  /** Each entity as it is now, by id. One that cannot be sent is left out, and reported through the `error` event. */
  sample(): Map<number, Sample> {
    const samples = new Map<number, Sample>();
    for (const [id, publication] of this.publications)
      this.guard(() => samples.set(id, publication.sample(this.tick)));
    return samples;
  }

  /** Stops it. */
  remove(): void {
    this.context.onPluginEvent = undefined;
    this.publications.clear();
  }

  private publicationOf(entity: Entity): Publication | undefined {
    const id = this.context.ids.of(entity);
    if (id === undefined) return undefined;
    const kind = kindOf(entity);
    const known = this.publications.get(id);
    if (known?.entity === entity && known.kind === kind) return known;
    const isOfSetUp = this.tick === 0 && kind !== 'character' && entity.saveKey === undefined;
    const rank = isOfSetUp ? (this.ranks[kind] = (this.ranks[kind] ?? -1) + 1) : undefined;
    const publication = new Publication(this.context, this.options, entity, { life: this.lives++, rank });
    this.publications.set(id, publication);
    return publication;
  }

  private guard(work: () => void): void {
    try {
      work();
    } catch (error) {
      const { message } = error as Error;
      if (!this.reported.has(message)) this.context.report(error);
      this.reported.add(message);
    }
  }
}
