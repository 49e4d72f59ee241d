import type { Entity } from '../../core/components.js';
import type { Context } from '../../core/context.js';
import { raiseShared } from '../events.js';
import type { ReplicationOptions } from '../options.js';
import { REMEMBERED, stateOf } from '../sample.js';
import type { Track } from './track.js';

/** Raises the plug-ins' events of one entity, each once, as the instant that is shown reaches it. */
export class EventPlayer {
  private raised = -1;
  private startedAt: number | undefined;
  /** What prediction has raised here, which the server's word must not raise again. Oldest first. */
  private predicted: { type: string; tick: number }[] = [];

  constructor(
    private readonly context: Context,
    private readonly options: ReplicationOptions,
    private readonly entity: Entity,
  ) {}

  notePredicted(type: string): void {
    const { ticks, dt } = this.context.clock;
    this.predicted = this.predicted.filter(({ tick }) => (ticks - tick) * dt < REMEMBERED);
    this.predicted.push({ type, tick: ticks });
  }

  update({ from, time }: Track): void {
    const { context, options, predicted } = this;
    const { ticks, dt } = context.clock;
    // Not those of the next key, since the game would hear of a fall before the body was down.
    const { events = {} } = stateOf(from.sample!);
    const startedAt = (this.startedAt ??= time);
    for (const key in events) {
      const [type, tick, details] = events[key];
      if (Number(key) <= this.raised) continue;
      this.raised = Number(key);
      if (tick < startedAt) continue;
      const index = predicted.findIndex((own) => own.type === type && (ticks - own.tick) * dt < REMEMBERED);
      if (index >= 0) predicted.splice(index, 1);
      else if (context.events.knows(type)) raiseShared(context, options.ids, type, this.entity, details);
    }
  }
}
