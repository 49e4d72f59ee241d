import { Group } from 'three';
import type { GraphDefinition } from '../../animation/graph/definition.js';
import { createGraph, type Graph } from '../../animation/graph/graph.js';
import type { CharacterAsset } from '../../import/index.js';
import { findCharacter } from '../../import/loaded-characters.js';
import { LinkedObject } from '../../view/linked-object.js';
import type { Entity } from '../components.js';
import { defaultGraphOf } from '../default-graphs.js';
import { createAnimator, createModel } from '../spawn.js';
import { prepareAnimator } from './actions.js';
import { findMisfit, saveGraph } from './assets.js';
import type { SavedAsset, SavedEntity, SavedGraph, SavedSimulation } from './format.js';
import type { Host } from './host.js';
import { partsOf, type Parts } from './parts.js';
import type { Lookup } from './roster.js';

/** A saved entity, and the objects that it is to be loaded into. */
export interface Role {
  readonly saved: SavedEntity;
  readonly entity: Entity;
  /** A controller or a follower that is missing here is made as the role is loaded. */
  readonly parts: Parts;
  readonly loadAnimator: (() => void) | undefined;
}

function isSameKind({ controller, animator, character, follow }: Entity, saved: SavedEntity): boolean {
  return (
    !controller === (saved.controller === null) &&
    !animator === !saved.animator &&
    !character === !saved.character &&
    !follow === !saved.follow
  );
}

/** Finds or makes an entity for each that was saved. It changes nothing, so whatever it throws is a clean refusal. */
export class Casting {
  private readonly graphs = new Map<string, Graph>();

  constructor(
    private readonly host: Host,
    private readonly state: SavedSimulation,
    private readonly lookup: Lookup,
  ) {}

  cast(): Role[] {
    const taken = new Set<Entity>();
    return this.state.entities.map((saved) => {
      const known = this.find(saved);
      const { entity, parts } = known && !taken.has(known.entity) ? known : this.make(saved);
      taken.add(entity);
      const loadAnimator = saved.animator
        ? prepareAnimator(parts.animator!, saved.id, saved.animator, this.lookup)
        : undefined;
      return { saved, entity, parts, loadAnimator };
    });
  }

  private find(saved: SavedEntity): Pick<Role, 'entity' | 'parts'> | undefined {
    const { lookup, state } = this;
    const { id } = saved;
    const entity = lookup.find<Entity>('entity', id);
    if (!entity) return undefined;
    const parts = lookup.isOwn ? lookup.find<Parts>('parts', id) : undefined;
    if (parts) return { entity, parts };
    if (!isSameKind(entity, saved)) return undefined;
    const misfit = findMisfit(entity, saved.character, this.graphOf(saved)?.digest ?? null);
    if (!misfit) return { entity, parts: partsOf(entity) };
    // Two simulations may well spawn different things as they go, but not as they are set up.
    if (id > Math.min(this.host.context.ids.lastOfSetUp, state.ids.lastOfSetUp as number)) return undefined;
    throw new Error(`Entity ${id} of the snapshot ${misfit}, or restore into an empty simulation.`);
  }

  private make(saved: SavedEntity): Pick<Role, 'entity' | 'parts'> {
    this.lookup.hasMissed = true;
    if (saved.character) {
      const character = this.findAsset(saved.character);
      const animator = createAnimator(character, this.makeGraph(character, this.graphOf(saved)));
      const object3d = new LinkedObject();
      createModel(this.host.context, animator, object3d);
      return { entity: {}, parts: { character, animator, object3d } };
    }
    if (saved.animator) {
      throw new Error(
        `Entity ${saved.id} of the snapshot is the animated object ${saved.name}, which this simulation lacks. ` +
          'Call sim.animate() for it first, in the same order among the spawns as when it was saved.',
      );
    }
    return { entity: {}, parts: { object3d: saved.follow ? new Group() : undefined } };
  }

  private graphOf({ graph }: SavedEntity): SavedGraph | undefined {
    return graph === null ? undefined : this.state.graphs[graph];
  }

  private findAsset({ name, fingerprint }: SavedAsset): CharacterAsset {
    const used = this.lookup.peek<CharacterAsset>('asset', fingerprint);
    const asset =
      used?.fingerprint === fingerprint && !used.disposed ? used : findCharacter(fingerprint, name);
    if (asset) return asset;
    throw new Error(
      `The snapshot needs the asset ${name} (fingerprint ${fingerprint}), which is not loaded. ` +
        'Load the same files first, with the same options and clip edits, and keep hold of the result.',
    );
  }

  private makeGraph(character: CharacterAsset, saved: SavedGraph | undefined): Graph {
    const usual = defaultGraphOf(character);
    if (!saved || saveGraph(usual).digest === saved.digest) return usual;
    const key = `${character.name} ${character.fingerprint} ${saved.digest}`;
    if (!this.graphs.has(key))
      this.graphs.set(key, createGraph(character, saved.definition as unknown as GraphDefinition));
    return this.graphs.get(key)!;
  }
}
