import type { ImpulseJoint, World as PhysicsWorld } from '@dimforge/rapier3d-compat';
import type { World } from 'miniplex';
import type { Object3D } from 'three';
import type { Animator, NodeKind } from '../animation/index.js';
import { ControllerWorld, type Controller, type ControllerEvents } from '../character/index.js';
import { Listeners } from '../common/listeners.js';
import type { Prefetch } from '../common/prefetch.js';
import type { CharacterAsset } from '../import/index.js';
import { Presenter } from '../view/presenter.js';
import type { Clock } from './clock.js';
import { ComponentRegistry } from './component-registry.js';
import type { Entity } from './components.js';
import { EventQueue } from './events.js';
import type { AssetUse } from './gained-roles.js';
import { Ids } from './ids.js';
import { Levels } from './level/levels.js';
import type { Mode } from './modes.js';
import { createQueries, type Queries } from './queries.js';
import type { RayQuery } from './raycast.js';
import { Schedule } from './schedule.js';
import type { Store } from './store.js';
import { BUILT_IN_SYSTEMS } from './systems/order.js';

/** For feeding parameters, advancing animators and placing linked objects. */
interface Prefetches {
  parameters: Prefetch<{ animator: Animator; controller: Controller }>;
  animators: Prefetch<{ animator: Animator }>;
  places: Prefetch<{ controller: Controller; object3d: Object3D }>;
}

/** The insides of one simulation, which its systems work on. */
export class Context {
  readonly queries: Queries;
  readonly events = new EventQueue();
  readonly report = (error: unknown): void => this.events.report(error);
  readonly clock: Clock;
  readonly ids: Ids;
  readonly components: ComponentRegistry;
  readonly schedule = new Schedule(BUILT_IN_SYSTEMS);
  readonly controllers: ControllerWorld;
  readonly levels: Levels;
  /** Told of the joints that go with bodies which a plug-in frees. */
  readonly jointListeners = new Listeners<(joints: readonly ImpulseJoint[]) => void>();
  /** The views whose entities are in the world. */
  readonly presenter: Presenter;
  readonly assetUses = new Map<CharacterAsset, AssetUse>();
  readonly nodeKinds = new Map<string, NodeKind>();
  readonly modes = new Map<string, Mode>();
  readonly raycasters = new Listeners<(ray: RayQuery) => void>();
  readonly hitListeners = new Listeners<(entity: Entity, hit: ControllerEvents['hit']) => void>();
  readonly cleanUps = new Listeners<() => void>();
  readonly owners = new WeakMap<Controller, Entity>();
  /** The entities whose asset has been replaced since they were spawned. */
  readonly swapped = new WeakSet<Entity>();
  /** The characters that this tick's predicted systems leave out. */
  readonly skipped = new Set<Entity>();
  onPluginEvent: ((type: string, entity: Entity, details: object) => void) | undefined;
  prefetch: Prefetches | undefined;
  store: Store | undefined;
  /** Of the frame being presented: how far it is from the tick before last (0) to the last (1). */
  alpha = 1;
  isRestoring = false;
  isDisposed = false;

  constructor(
    readonly world: World<Entity>,
    readonly physics: PhysicsWorld,
    readonly scene: Object3D | undefined,
    clock: Clock,
  ) {
    this.clock = clock;
    this.queries = createQueries(world);
    this.ids = new Ids(clock);
    this.components = new ComponentRegistry(world, this.ids, this.report);
    this.levels = new Levels(physics);
    this.presenter = new Presenter(scene);
    this.controllers = new ControllerWorld(physics, {
      onError: this.report,
      onEvent: (type, controller, details) => this.hear(type, this.owners.get(controller), details),
    });
  }

  private hear(type: keyof ControllerEvents, entity: Entity | undefined, details: object): void {
    const { events } = this;
    if (events.wants(type)) events.push(type, { entity, ...details });
    if (type !== 'hit' || !events.isInTick || !entity) return;
    for (const { listener } of this.hitListeners.entries) {
      try {
        listener?.(entity, details as ControllerEvents['hit']);
      } catch (error) {
        this.report(error);
      }
    }
  }
}
