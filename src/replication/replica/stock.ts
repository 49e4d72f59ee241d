import { Object3D, Quaternion, Vector3 } from 'three';
import { printable } from '../../common/printable.js';
import { isSameSaved } from '../../common/saved.js';
import { rapierOf } from '../../compat/rapier-copy.js';
import type { Entity } from '../../core/components.js';
import type { Context } from '../../core/context.js';
import { createFollower } from '../../core/follow.js';
import { createEntity } from '../../core/spawn.js';
import { createColliders, describeColliders } from '../colliders.js';
import type { ReplicationOptions } from '../options.js';
import { kindOf } from '../publish/publication.js';
import type { SharedState } from '../sample.js';
import type { Track } from './track.js';

/** Finds the entity that this side's set-up made for one of the server's, or else makes one. */
export class Stock {
  /** What there was as the client's first tick began, lowest id first. */
  private setUp: Entity[] | undefined;
  private readonly taken = new Set<Entity>();
  private readonly made = new WeakSet<Entity>();
  /** Props of the set-up that are out of sight, and whether their objects were visible. */
  private readonly hidden = new Map<Entity, boolean>();

  constructor(
    private readonly context: Context,
    private readonly options: ReplicationOptions,
  ) {}

  noteSetUp(): void {
    this.setUp ??= this.context.ids.list().map(([, entity]) => entity);
  }

  /** Undefined for an animated object that the set-up lacks, which nothing here could draw. */
  take(state: SharedState, track: Track): Entity | undefined {
    const entity = this.find(state) ?? this.make(state, track);
    if (!entity) return undefined;
    this.taken.add(entity);
    this.show(entity);
    return entity;
  }

  /** Removes one that it made. A prop of the set-up is hidden, since the server may have destroyed it. */
  giveBack(entity: Entity): void {
    const { world, physics } = this.context;
    const body = entity.follow?.body.isValid() ? entity.follow.body : undefined;
    this.taken.delete(entity);
    if (this.made.has(entity)) {
      world.remove(entity);
      if (body) physics.removeRigidBody(body);
    } else if (body) {
      this.hidden.set(entity, entity.object3d!.visible);
      entity.object3d!.visible = false;
      body.setEnabled(false);
    }
  }

  showAll(): void {
    for (const entity of this.hidden.keys()) this.show(entity);
  }

  private show(entity: Entity): void {
    if (!this.hidden.has(entity)) return;
    entity.object3d!.visible = this.hidden.get(entity)!;
    if (entity.follow?.body.isValid()) entity.follow.body.setEnabled(true);
    this.hidden.delete(entity);
  }

  private find({ kind, saveKey, rank, colliders = [] }: SharedState): Entity | undefined {
    const { world, physics } = this.context;
    if (kind === 'character') return undefined;
    const isFree = (entity: Entity): boolean => world.has(entity) && !this.taken.has(entity);
    if (saveKey !== undefined)
      return world.entities.find(
        (entity) => entity.saveKey === saveKey && kindOf(entity) === kind && isFree(entity),
      );
    const alike = this.setUp!.filter((entity) => kindOf(entity) === kind && entity.saveKey === undefined);
    const entity = rank === undefined ? undefined : alike.at(rank);
    if (!entity || !isFree(entity)) return undefined;
    if (!entity.follow) return entity;
    const shapesOf = (list: typeof colliders): string[] =>
      list.map(([shape, sizes]) => `${shape} ${sizes.join()}`);
    const own = entity.follow.body.isValid() ? describeColliders(physics, entity.follow.body) : [];
    return isSameSaved(shapesOf(own), shapesOf(colliders)) ? entity : undefined;
  }

  private make(state: SharedState, track: Track): Entity | undefined {
    const { context } = this;
    if (state.kind === 'animated') return undefined;
    const place = {
      position: track.readPosition(new Vector3()),
      rotation: track.readRotation(new Quaternion()),
    };
    let entity: Entity = {};
    if (state.kind === 'character') {
      const character = state.asset === undefined ? undefined : this.options.characters[state.asset];
      if (state.asset !== undefined && !character)
        throw new Error(`The server has a character "${printable(state.asset)}". Add it to "characters".`);
      entity = createEntity(context, { character, ...place });
    } else if (state.kind === 'prop') {
      const body = context.physics.createRigidBody(rapierOf(context.physics).RigidBodyDesc.dynamic());
      createColliders(context.physics, body, state.colliders ?? []);
      entity = createFollower(new Object3D(), body);
    }
    if (state.saveKey !== undefined) entity.saveKey = state.saveKey;
    if (entity.object3d) entity.object3d.name = state.name ?? '';
    this.made.add(entity);
    return context.world.add(entity);
  }
}
