import type { Clip } from '../animation/clip/clip.js';
import type { Entity } from '../core/components.js';
import type { Context } from '../core/context.js';

interface Window {
  name: string;
  clip: Clip;
}

/**
 * Gives a `windowEnd` to each window that a restore cuts short. It waits for the next whole tick, since a replay
 * may open the same window again before then.
 */
export class OpenWindows {
  /** What the game last heard to be open, for each entity that has been restored since the last whole tick. */
  private readonly heard = new Map<Entity, Window[]>();

  constructor(private readonly context: Context) {
    context.schedule.add(
      'control',
      { name: 'closeWindows', isIdle: () => this.heard.size === 0, run: () => this.close() },
      'beginTick',
    );
  }

  /** Call before an entity is restored. */
  note(entity: Entity): void {
    if (this.context.events.isHeard('windowEnd') && !this.heard.has(entity))
      this.heard.set(entity, this.of(entity));
  }

  private close(): void {
    const { world, events } = this.context;
    for (const [entity, heard] of this.heard) {
      const open = world.has(entity) ? this.of(entity) : [];
      for (const { name, clip } of heard) {
        const index = open.findIndex((window) => window.name === name && window.clip.name === clip.name);
        if (index >= 0) open.splice(index, 1);
        else events.pending.push({ type: 'windowEnd', event: { entity, name, clip, interrupted: true } });
      }
    }
    this.heard.clear();
  }

  /** One whose end has yet to be delivered counts as open. */
  private of(entity: Entity): Window[] {
    const { animator } = entity;
    if (!animator) return [];
    const open = animator.playing.flatMap(({ clip, cursor }) =>
      clip.windows.filter(({ name }) => cursor?.isOpen(name)).map(({ name }) => ({ name, clip })),
    );
    const ending = this.context.events.pending
      .filter(({ type }) => type === 'windowEnd')
      .map(({ event }) => event as Window & { entity: Entity })
      .filter((event) => event.entity === entity);
    return [...open, ...ending, ...animator.mixer.tick.events.filter((event) => event.type === 'windowEnd')];
  }
}
