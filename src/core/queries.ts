import type { Query, With, World } from 'miniplex';
import type { Entity } from './components.js';

type Having<Names extends keyof Entity> = Query<With<Entity, Names>>;

export interface Queries {
  controlled: Having<'controller'>;
  /** Added by hand, and still in need of a capsule. */
  wantingCapsule: Having<'transform' | 'control'>;
  characters: Having<'character'>;
  animated: Having<'animator'>;
  driven: Having<'animator' | 'controller'>;
  modelled: Having<'character' | 'characterView' | 'object3d'>;
  /** Animated where they stand, with no model of ours. */
  posedInPlace: Having<'animator' | 'object3d'>;
  linked: Having<'transform' | 'controller' | 'object3d'>;
  followers: Having<'follow' | 'object3d'>;
}

/** Connects every query now, since a query's order depends on when it first connected. */
export function createQueries(world: World<Entity>): Queries {
  return {
    controlled: world.with('controller').connect(),
    wantingCapsule: world.with('transform', 'control').without('controller', 'character').connect(),
    characters: world.with('character').connect(),
    animated: world.with('animator').connect(),
    driven: world.with('animator', 'controller').connect(),
    modelled: world.with('character', 'characterView', 'object3d').connect(),
    posedInPlace: world.with('animator', 'object3d').without('character', 'characterView').connect(),
    linked: world.with('transform', 'controller', 'object3d').connect(),
    followers: world.with('follow', 'object3d').connect(),
  };
}

/** The entities of a query that a system is to work on: all of them, or only the one that is stepped alone. */
export function membersOf<E extends Entity>(query: Query<E>, alone: Entity | undefined): readonly E[] {
  if (!alone) return query.entities;
  return query.has(alone) ? [alone] : [];
}

export function withoutSkipped<E extends Entity>(entities: readonly E[], skipped: Set<Entity>): readonly E[] {
  return skipped.size === 0 ? entities : entities.filter((entity) => !skipped.has(entity));
}
