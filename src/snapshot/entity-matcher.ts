import { Group } from 'three';
import type { Entity } from '../core/components.js';
import type { Context } from '../core/context.js';
import type { CharacterAsset } from '../import/index.js';
import { LinkedObject } from '../view/linked-object.js';
import { prepareAnimator } from './actions.js';
import { assetsFor, chooseAsset, describeMisfit, findAsset } from './assets.js';
import { checkComponents } from './components.js';
import type { SavedEntity, SavedGraph, SavedSimulation } from './format.js';
import { definitionOf, GraphChooser } from './graphs.js';
import type { SnapshotLookup } from './identity-registry.js';
import { fitParts, partsOf, type Parts } from './parts.js';

/** A saved entity, and the objects that it is to be loaded into. */
export interface Match {
  readonly saved: SavedEntity;
  readonly entity: Entity;
  /** A controller or a follower that is missing here is made as the entity is loaded. */
  readonly parts: Parts;
  readonly loadAnimator: (() => void) | undefined;
}

type Found = Pick<Match, 'entity' | 'parts'>;

function isSameKind({ controller, animator, character, follow }: Entity, saved: SavedEntity): boolean {
  return (
    !controller === (saved.controller === null) &&
    !animator === !saved.animator &&
    !character === !saved.character &&
    !follow === !saved.follow
  );
}

/** Finds or makes an entity for each that was saved. It changes nothing, so whatever it throws is a clean refusal. */
export class EntityMatcher {
  private readonly graphs: GraphChooser;
  private assets: CharacterAsset[] | undefined;

  constructor(
    private readonly context: Context,
    private readonly state: SavedSimulation,
    private readonly lookup: SnapshotLookup,
  ) {
    this.graphs = new GraphChooser(context);
  }

  match(): Match[] {
    const taken = new Set<Entity>();
    return this.state.entities.map((saved) => {
      checkComponents(this.context.components.saved, saved.components);
      const known = this.find(saved);
      const { entity, parts } = known && !taken.has(known.entity) ? known : this.make(saved);
      taken.add(entity);
      const definition = definitionOf(this.graphOf(saved));
      const loadAnimator = saved.animator
        ? prepareAnimator(parts.animator!, saved.id, saved.animator, this.lookup, parts.graph, definition)
        : undefined;
      return { saved, entity, parts, loadAnimator };
    });
  }

  private find(saved: SavedEntity): Found | undefined {
    const { context, lookup, state } = this;
    const { id } = saved;
    const entity = lookup.find<Entity>('entity', id);
    if (!entity) return undefined;
    const parts = lookup.isOwn ? lookup.find<Parts>('parts', id) : undefined;
    if (parts) return { entity, parts };
    if (!isSameKind(entity, saved)) return undefined;
    // Two simulations may well spawn different things as they go, but not as they are set up.
    const isOfSetUp = id <= Math.min(context.ids.lastOfSetUp, state.ids.lastOfSetUp as number);
    const asset = saved.character && chooseAsset(context, entity, saved.character, saved.animator, isOfSetUp);
    const fits = asset === null || asset === entity.character || (asset && isOfSetUp);
    if (fits) return { entity, parts: this.fit(partsOf(entity), asset ?? undefined, saved) };
    if (!isOfSetUp) return undefined;
    const misfit = describeMisfit(entity.character, saved.character);
    throw new Error(`Entity ${id} of the snapshot ${misfit}, or restore into an empty simulation.`);
  }

  private make(saved: SavedEntity): Found {
    this.lookup.hasMissed = true;
    if (saved.character)
      return { entity: {}, parts: this.fit({ object3d: new LinkedObject() }, this.assetOf(saved), saved) };
    if (saved.animator) {
      throw new Error(
        `Entity ${saved.id} of the snapshot is the animated object ${saved.name}, which this simulation lacks. ` +
          'Call sim.animate() for it first, in the same order among the spawns as when it was saved.',
      );
    }
    return { entity: {}, parts: { object3d: saved.follow ? new Group() : undefined } };
  }

  private fit(parts: Parts, asset: CharacterAsset | undefined, saved: SavedEntity): Parts {
    return fitParts(this.context, parts, asset, this.graphOf(saved), this.graphs);
  }

  private graphOf({ graph }: SavedEntity): SavedGraph | undefined {
    return graph === null ? undefined : this.state.graphs[graph];
  }

  private assetOf({ character, animator }: SavedEntity): CharacterAsset {
    const { name, fingerprint } = character!;
    const used = this.lookup.peek<CharacterAsset>('asset', `${name} ${fingerprint}`);
    if (used && !used.disposed) return used;
    const asset = findAsset((this.assets ??= assetsFor(this.context)), character!, animator);
    if (asset) return asset;
    throw new Error(
      `The snapshot needs the asset ${name}, which is not loaded. Load it first, under that name, and keep hold of it.`,
    );
  }
}
