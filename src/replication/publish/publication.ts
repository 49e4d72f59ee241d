import { SAVED_SETTINGS } from '../../character/settings.js';
import { isSameSaved, saveFields, type Saved, type SavedFields } from '../../common/saved.js';
import type { Capsule, Entity } from '../../core/components.js';
import type { Context } from '../../core/context.js';
import { saveRenderOptions } from '../../snapshot/render-options.js';
import { describeColliders, isLoose } from '../colliders.js';
import { PLAIN_LOOK, plainSettings, unusual } from '../defaults.js';
import { shareEvent } from '../events.js';
import { FIELD, FIELD_COUNT, FLAG, writePlace } from '../motion.js';
import { nameOfAsset, type ReplicationOptions } from '../options.js';
import { REMEMBERED, type EntityKind, type Sample, type SharedEvent, type SharedState } from '../sample.js';
import { AnimationLog } from './animation-log.js';
import { writeCharacterMotion } from './character-motion.js';
import { ComponentLog } from './component-log.js';

export function kindOf({ controller, follow, animator }: Entity): EntityKind {
  if (controller) return 'character';
  return follow ? 'prop' : animator ? 'animated' : 'data';
}

/** Leaves out what is undefined, and keeps each member of `last` that is still right. */
function merge(last: SavedFields | undefined, next: SharedState): SavedFields {
  const merged: Record<string, Saved> = {};
  for (const name in next) {
    const value = (next as SavedFields)[name] as Saved | undefined;
    if (value !== undefined) merged[name] = isSameSaved(last?.[name], value) ? last![name] : value;
  }
  return isSameSaved(last, merged) ? last! : merged;
}

/** One entity of a server, as its clients are told of it. */
export class Publication {
  readonly kind: EntityKind;
  private readonly animation: AnimationLog;
  private readonly components: ComponentLog;
  private readonly events = new Map<number, SharedEvent>();
  private eventCount = 0;
  private jumps = 0;
  private skips = 0;
  private landings = 0;
  private isAirborne = false;
  private colliders: { count: number; shared: SharedState['colliders'] } | undefined;
  private last: Sample | undefined;

  constructor(
    private readonly context: Context,
    private readonly options: ReplicationOptions,
    readonly entity: Entity,
    private readonly identity: Pick<SharedState, 'life' | 'rank'>,
  ) {
    this.kind = kindOf(entity);
    this.animation = new AnimationLog(context.clock.dt);
    this.components = new ComponentLog(context, options, entity);
  }

  noteEvent(type: string, details: object, tick: number): void {
    const shared = shareEvent(this.context, this.options.ids, type, this.entity, details);
    this.events.set(this.eventCount++, [type, tick, shared]);
  }

  /** Call at the end of every tick. */
  update(tick: number): void {
    const { controller, animator } = this.entity;
    if (controller?.isSkipped) this.skips++;
    else if (controller?.jumped) this.jumps++;
    if (controller?.grounded && this.isAirborne) this.landings++;
    // A teleport, and the end of a fall or a ride, put a character down with no landing.
    if (controller) this.isAirborne = controller.enabled && !controller.grounded && !controller.state.placed;
    if (animator) this.animation.update(animator, tick);
    this.components.update(tick);
  }

  sample(tick: number): Sample {
    const { last } = this;
    const motion = this.readMotion();
    const state = merge(last?.state, this.readState(tick));
    return state === last?.state && isSameSaved(motion, last.motion) ? last : (this.last = { motion, state });
  }

  private readMotion(): number[] {
    const { controller, follow } = this.entity;
    const motion = new Array<number>(FIELD_COUNT).fill(0);
    if (controller) {
      writeCharacterMotion(motion, this.entity as Entity & Capsule);
      motion[FIELD.jumps] = this.jumps;
      motion[FIELD.cuts] = controller.cuts;
      motion[FIELD.skips] = this.skips;
      motion[FIELD.landings] = this.landings;
    } else if (follow?.body.isValid()) {
      writePlace(motion, follow.position, follow.rotation);
      motion[FIELD.flags] = follow.body.isEnabled() ? 0 : FLAG.disabled;
    }
    return motion;
  }

  private readState(tick: number): SharedState {
    const { entity, events } = this;
    const { controller, character, animator } = entity;
    for (const [number, [, raisedAt]] of events)
      if ((tick - raisedAt) * this.context.clock.dt > REMEMBERED) events.delete(number);
    const look = saveRenderOptions(entity);
    return {
      kind: this.kind,
      ...this.identity,
      asset: character && nameOfAsset(this.options, character),
      saveKey: entity.saveKey,
      name: entity.object3d?.name || undefined,
      colliders: this.readColliders(),
      loose: (this.kind === 'prop' && isLoose(this.context.physics, entity.follow!.body)) || undefined,
      settings:
        controller && unusual(saveFields(controller.tuning, SAVED_SETTINGS), plainSettings(character)),
      look: look ? unusual(look, PLAIN_LOOK) : undefined,
      mover: controller?.mover === 'default' ? undefined : controller?.mover,
      events: Object.fromEntries(events),
      ...(animator && this.animation.read(animator)),
      ...this.components.read(),
    };
  }

  private readColliders(): SharedState['colliders'] {
    const body = this.kind === 'prop' ? this.entity.follow?.body : undefined;
    if (!body?.isValid()) return undefined;
    const count = body.numColliders();
    if (count !== this.colliders?.count)
      this.colliders = { count, shared: describeColliders(this.context.physics, body) };
    return this.colliders.shared;
  }
}
