import type { Action, ActionOutcome } from '../animation/playback/action.js';
import { ANIMATOR_EVENT_TYPES, type AnimatorEvents } from '../animation/playback/events.js';
import type { ControllerEvents } from '../character/index.js';
import { describe } from '../common/checks.js';
import { unknownName } from '../common/unknown-name.js';
import { CONTROLLER_EVENT_TYPES } from '../character/events.js';
import type { Animated, Capsule, Character, Entity } from './components.js';
import { RAGDOLL_EVENT_TYPES, type RagdollEvents } from './ragdoll/events.js';
import type { Ragdoll } from './ragdoll/ragdoll.js';

/** What a handler receives for each type of event. */
export type SimulationEvents<E extends Entity = Entity> = {
  [Type in keyof ControllerEvents]: ControllerEvents[Type] & { entity: E & Capsule };
} & {
  [Type in keyof AnimatorEvents]: AnimatorEvents[Type] & { entity: E & Animated };
} & {
  [Type in keyof RagdollEvents]: RagdollEvents[Type] & { entity: E & Character; ragdoll: Ragdoll };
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
}

const EVENT_TYPES: readonly EventType[] = [
  ...CONTROLLER_EVENT_TYPES,
  ...ANIMATOR_EVENT_TYPES,
  ...RAGDOLL_EVENT_TYPES,
  'error',
];

/** Holds events until the tick is over, when handlers can safely change the world. */
export class EventQueue {
  /** Oldest first. */
  pending: PendingEvent[] = [];
  /** From a tick's start until its events are delivered. */
  isInTick = false;
  /** While true, events are dropped, and errors are not. */
  isMuted = false;
  /** Each list is replaced, never changed, so that a handler can add or remove one during delivery. */
  private readonly handlers = new Map<EventType, readonly { handler: Handler }[]>();

  on(type: EventType, handler: Handler): () => void {
    if (!EVENT_TYPES.includes(type)) {
      throw new TypeError(unknownName('The simulation', 'event', type, EVENT_TYPES));
    }
    if (typeof handler !== 'function') {
      throw new TypeError(`The handler for "${type}" is ${describe(handler)}. Give a function.`);
    }
    const entry = { handler };
    this.handlers.set(type, [...(this.handlers.get(type) ?? []), entry]);
    return () => {
      entry.handler = () => {};
      this.handlers.set(type, this.handlers.get(type)?.filter((other) => other !== entry) ?? []);
    };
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
    if (this.isHeard('error')) this.pending.push({ type: 'error', event: { error } });
    else console.error(error);
  }

  /** Events that the handlers cause wait for the next tick, so that no chain of them can hang this one. */
  deliver(): void {
    this.isInTick = false;
    if (this.pending.length === 0) return;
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
    this.handlers.clear();
    this.pending.length = 0;
  }

  private isHeard(type: EventType): boolean {
    return !!this.handlers.get(type)?.length;
  }

  private dispatch(type: EventType, event: object): void {
    for (const entry of this.handlers.get(type) ?? []) this.guard(() => entry.handler(event as never), type);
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
