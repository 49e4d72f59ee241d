import type { Action, ActionOutcome } from '../animation/playback/action.js';
import { ANIMATOR_EVENT_TYPES, type AnimatorEvents } from '../animation/playback/events.js';
import type { ControllerEvents } from '../character/index.js';
import { describe } from '../common/checks.js';
import { Listeners } from '../common/listeners.js';
import { unknownName } from '../common/unknown-name.js';
import { CONTROLLER_EVENT_TYPES } from '../character/events.js';
import type { Animated, Capsule, Entity } from './components.js';
import type { EventHooks } from './plugin.js';

/** What each event of a plug-in carries, beside its `entity`. Augment it to add yours. */
// eslint-disable-next-line @typescript-eslint/no-empty-object-type -- Plug-ins fill it in.
export interface PluginEvents {}

/** What a handler receives for each type of event. */
export type SimulationEvents<E extends Entity = Entity> = {
  [Type in keyof ControllerEvents]: ControllerEvents[Type] & { entity: E & Capsule };
} & {
  [Type in keyof AnimatorEvents]: AnimatorEvents[Type] & { entity: E & Animated };
} & {
  [Type in keyof PluginEvents]: PluginEvents[Type] & { entity: E };
} & {
  /** Your handler or system threw, or a character got bad input. With no handler, it goes to the console. */
  error: { error: unknown };
};

type EventType = keyof SimulationEvents;
type Handler = (event: never) => void;

/** An event that has yet to be delivered. */
export interface PendingEvent {
  readonly type: EventType;
  readonly event: object;
  /** It is no part of the state: no snapshot has it, and it is delivered whatever is restored. */
  readonly isLocal?: boolean;
}

const EVENT_TYPES: readonly EventType[] = [...CONTROLLER_EVENT_TYPES, ...ANIMATOR_EVENT_TYPES, 'error'];

/** Holds events until the tick is over, when handlers can safely change the world. */
export class EventQueue {
  /** Oldest first. */
  pending: PendingEvent[] = [];
  /** From a tick's start until its events are delivered. */
  isInTick = false;
  /** While true, events are dropped, and errors are not. */
  isMuted = false;
  /** For each event of a plug-in, how it is saved if it says. */
  readonly hooks = new Map<string, EventHooks<object> | undefined>();
  private readonly handlers = new Map<string, Listeners<Handler>>(
    EVENT_TYPES.map((type) => [type, new Listeners()]),
  );

  knows(type: string): boolean {
    return this.handlers.has(type);
  }

  register(type: string, hooks: EventHooks<object> | undefined): void {
    if (this.knows(type))
      throw new Error(`There is already an event called "${type}". Give this one another name.`);
    this.handlers.set(type, new Listeners());
    this.hooks.set(type, hooks);
  }

  on(type: EventType, handler: Handler): () => void {
    const listeners = this.handlers.get(type);
    if (!listeners)
      throw new TypeError(
        `${unknownName('The simulation', 'event', type, this.handlers.keys())} For a plug-in's event, install that first with sim.use.`,
      );
    if (typeof handler !== 'function') {
      throw new TypeError(`The handler for "${type}" is ${describe(handler)}. Give a function.`);
    }
    return listeners.add(handler);
  }

  /** Whether it is worth making. One that outlasts its tick always is: a snapshot must not depend on who listens. */
  wants(type: EventType): boolean {
    return !this.isMuted && (!this.isInTick || type === 'actionEnd' || this.isHeard(type));
  }

  push(type: EventType, event: object): void {
    if (this.wants(type)) this.pending.push({ type, event });
  }

  /** Queues an error for the user. It never throws, so the tick stays whole. */
  report(error: unknown): void {
    if (this.isHeard('error')) this.pending.push({ type: 'error', event: { error }, isLocal: true });
    else console.error(error);
  }

  /** Events that the handlers cause wait for the next tick, so that no chain of them can hang this one. */
  deliver(): void {
    this.isInTick = false;
    if (this.isMuted || this.pending.length === 0) return;
    for (const { type, event } of this.pending.splice(0)) {
      if (type === 'actionEnd') {
        const { action, outcome } = event as { action: Action; outcome: ActionOutcome };
        this.guard(() => action.options.onEnd?.(outcome, action));
      }
      this.dispatch(type, event);
    }
  }

  /** Takes out the pending events that are not this entity's. */
  takeOthers(entity: Entity): PendingEvent[] {
    const isOwn = ({ event }: PendingEvent): boolean => (event as { entity?: Entity }).entity === entity;
    const others = this.pending.filter((pending) => !isOwn(pending));
    this.pending = this.pending.filter(isOwn);
    return others;
  }

  clear(): void {
    for (const listeners of this.handlers.values()) listeners.clear();
    this.pending.length = 0;
  }

  isHeard(type: EventType): boolean {
    return !this.handlers.get(type)!.isEmpty;
  }

  private dispatch(type: EventType, event: object): void {
    for (const entry of this.handlers.get(type)!.entries)
      this.guard(() => entry.listener?.(event as never), type);
  }

  private guard(call: () => void, type?: EventType): void {
    try {
      call();
    } catch (error) {
      if (type !== 'error' && this.isHeard('error')) this.dispatch('error', { error });
      else console.error(error);
    }
  }
}
