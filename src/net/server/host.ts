import type { Entity, Publisher, Replication, ReplicationOptions, Simulation } from '../../index.js';
import type { Actions } from '../options.js';
import type { Welcome } from '../wire/welcome.js';

/** What the connections of one server share. */
export interface Host {
  readonly sim: Simulation;
  readonly replication: Replication;
  readonly publisher: Publisher;
  readonly shared: ReplicationOptions;
  /** In the order of `welcome().actions`. */
  readonly actions: readonly Actions[string][];
  readonly range: number;
  readonly maxRewind: number;
  readonly isRelevant: ((entity: Entity, viewer: Entity | undefined) => boolean | undefined) | undefined;
  /** Clips may have been added to an asset since the last. */
  welcome(): Welcome;
}
