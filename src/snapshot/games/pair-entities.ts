import type { Entity } from '../../core/components.js';
import type { Context } from '../../core/context.js';
import type { GameEntity, Identity } from './format.js';
import type { SetUp } from './set-up.js';

/** Pairs those that are not yet paired and have the same label, each in its own order. No label, no pair. */
function pairBy(
  pairs: Map<GameEntity, Entity>,
  saved: readonly GameEntity[],
  here: ReadonlyMap<Entity, Identity>,
  labelOf: (identity: Identity) => string | undefined,
): void {
  const taken = new Set(pairs.values());
  const waiting = new Map<string | undefined, Entity[]>();
  for (const [entity, identity] of [...here].reverse()) {
    const label = labelOf(identity);
    if (label === undefined || taken.has(entity)) continue;
    if (!waiting.has(label)) waiting.set(label, []);
    waiting.get(label)!.push(entity);
  }
  for (const record of saved) {
    const entity = pairs.has(record) ? undefined : waiting.get(labelOf(record))?.pop();
    if (entity) pairs.set(record, entity);
  }
}

const byName = ({ kind, name, key }: Identity): string => `${kind} ${name} ${key}`;

/**
 * Finds the entity here for each that was saved: by its key, or else by its place among those of its kind and name.
 * So the next version of a game may add and drop other things, and rename its files.
 */
export function pairEntities(
  { ids }: Context,
  setUp: SetUp,
  saved: readonly GameEntity[],
): Map<GameEntity, Entity> {
  const identify = (entities: Entity[]): Map<Entity, Identity> =>
    new Map(entities.map((entity) => [entity, setUp.identityOf(entity)]));
  const ofSetUp = identify(setUp.entities);
  const ofPlay = identify(ids.list().flatMap(([, entity]) => (setUp.has(entity) ? [] : entity)));
  const all = new Map([...ofPlay, ...ofSetUp]);
  const [savedOfSetUp, savedOfPlay] = [
    saved.filter(({ spawned }) => !spawned),
    saved.filter(({ spawned }) => spawned),
  ];
  const pairs = new Map<GameEntity, Entity>();

  const living = saved.filter(({ id }) => id !== undefined);
  for (const records of [living, saved])
    pairBy(pairs, records, all, ({ kind, key }) => key && `${kind} ${key}`);
  pairBy(pairs, savedOfSetUp, ofSetUp, byName);
  // A name that only one side knows is that of a file that has been renamed.
  const [names, savedNames] = [ofSetUp.values(), savedOfSetUp].map(
    (list) => new Set([...list].map(({ name }) => name)),
  );
  pairBy(pairs, savedOfSetUp, ofSetUp, ({ kind, name, key }) =>
    key !== undefined || (names.has(name) && savedNames.has(name)) ? undefined : kind,
  );
  // A game that loads its files as it runs may make an entity before the first tick on one day, and after on another.
  for (const record of savedOfPlay) {
    const entity = ids.entity(record.id!)!;
    const isSame = ofPlay.has(entity) && byName(ofPlay.get(entity)!) === byName(record);
    if (isSame && record.key === undefined) pairs.set(record, entity);
  }
  pairBy(pairs, living, ofPlay, byName);
  return pairs;
}
