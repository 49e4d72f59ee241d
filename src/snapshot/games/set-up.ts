import type { Graph } from '../../animation/graph/graph.js';
import { SAVED_SETTINGS } from '../../character/settings.js';
import { saveFields, type SavedFields } from '../../common/saved.js';
import type { Entity } from '../../core/components.js';
import type { Context } from '../../core/context.js';
import type { CharacterAsset } from '../../import/index.js';
import type { EntityKind, Identity } from './format.js';

/** An entity as the game's own code left it, before any tick. A saved game holds only what differs from this. */
export interface Baseline {
  readonly kind: EntityKind;
  readonly name: string | undefined;
  readonly character: CharacterAsset | undefined;
  readonly graph: Graph | undefined;
  readonly settings: SavedFields | undefined;
  readonly parameters: Readonly<Record<string, number | boolean>> | undefined;
  /** The names of its saved components. */
  readonly components: readonly string[];
}

function kindOf({ character, controller, follow, animator }: Entity): EntityKind {
  if (controller) return character ? 'character' : 'capsule';
  if (follow) return 'prop';
  return animator ? 'animated' : 'entity';
}

/** The values of the parameters that an entity's graph declares, less triggers, which are no lasting state. */
export function ownParameters({ animator }: Entity): Record<string, number | boolean> | undefined {
  const declared = animator?.graph?.definition.parameters;
  if (!declared) return undefined;
  const lasting = Object.entries(declared).filter(
    ([, definition]) => (typeof definition === 'string' ? definition : definition.type) !== 'trigger',
  );
  return Object.fromEntries(lasting.map(([name]) => [name, animator.get(name)]));
}

/** Remembers what the game's set-up made, which is whatever came before the first tick or load. */
export class SetUp {
  /** In order. It holds those that were removed too, since a load may bring them back. */
  private readonly made = new Set<Entity>();
  private readonly baselines = new WeakMap<Entity, Baseline>();
  private readonly newcomers = new Set<Entity>();
  private lastSettings: SavedFields | undefined;
  private isOver = false;

  constructor(private readonly context: Context) {
    const arrive = (entity: Entity): void => {
      if (!this.baselines.has(entity)) this.newcomers.add(entity);
    };
    for (const [, entity] of context.ids.list()) arrive(entity);
    context.ids.arrivals.add(arrive);
    // Without ticks, nothing else would let go of it.
    context.cleanUps.add(context.world.onEntityRemoved.subscribe((entity) => this.forgetIfGone(entity)));
    const isIdle = (): boolean => this.isOver && this.newcomers.size === 0;
    context.schedule.add('control', { name: 'noteSetUp', isIdle, run: () => this.end() }, 'beginTick');
  }

  get entities(): Entity[] {
    return [...this.made];
  }

  has(entity: Entity): boolean {
    return this.made.has(entity);
  }

  baselineOf(entity: Entity): Baseline {
    return this.baselines.get(entity)!;
  }

  identityOf(entity: Entity): Identity {
    const { kind, name } = this.baselineOf(entity);
    return { kind, name, key: entity.saveKey };
  }

  /** Takes the baseline of each entity that has none. */
  noteNewcomers(): void {
    for (const entity of this.newcomers) {
      const { character, animator, object3d } = entity;
      this.baselines.set(entity, {
        kind: kindOf(entity),
        name: character?.name ?? (object3d?.name || undefined),
        character,
        graph: animator?.graph,
        settings: this.settingsOf(entity),
        parameters: ownParameters(entity),
        components: this.context.components.saved
          .map(({ name }) => name)
          .filter((name) => entity[name] !== undefined),
      });
      if (!this.isOver) this.made.add(entity);
    }
    this.newcomers.clear();
  }

  end(): void {
    this.noteNewcomers();
    this.isOver = true;
  }

  private forgetIfGone(entity: Entity): void {
    this.newcomers.delete(entity);
    if (!this.isOver) this.made.delete(entity);
  }

  /** A crowd has the same settings all through, and shares one copy of them. */
  private settingsOf({ controller }: Entity): SavedFields | undefined {
    if (!controller) return undefined;
    const settings = saveFields(controller.tuning, SAVED_SETTINGS);
    if (!this.lastSettings || changesFrom(this.lastSettings, settings)) this.lastSettings = settings;
    return this.lastSettings;
  }
}

/** The members of `now` that differ from those of `before`, or undefined if none does. */
export function changesFrom<Fields extends SavedFields>(
  before: SavedFields,
  now: Fields,
): Fields | undefined {
  const differs = ([name, value]: [string, unknown]): boolean =>
    value !== before[name] &&
    JSON.stringify([value, typeof value]) !== JSON.stringify([before[name], typeof before[name]]);
  const changes = Object.entries(now).filter(differs);
  return changes.length > 0 ? (Object.fromEntries(changes) as Fields) : undefined;
}
