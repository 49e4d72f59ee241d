import type { Collider } from '@dimforge/rapier3d-compat';
import { Vector3 } from 'three';
import type { App, Character, EventHooks, SavedFields } from '../../core/index.js';
import type { Limb } from './limb.js';
import type { Ragdoll } from './ragdoll.js';

/** What each of a ragdoll's events carries, beside `entity` and `ragdoll`. */
export interface RagdollEvents {
  /** A limb took `impulse`, in N·s: from `ragdoll.hit`, or from the body of `collider`. */
  limbHit: { limb: Limb; impulse: Vector3; collider: Collider | undefined };
  /** The character went down. */
  fell: object;
  /** Its limbs stopped moving. It is raised again if they are disturbed and stop again. */
  cameToRest: object;
  /** It is back on its feet, and obeys its control again. */
  gotUp: object;
}

type Raised<Type extends keyof RagdollEvents> = RagdollEvents[Type] & { entity: Character; ragdoll: Ragdoll };

declare module '../../core/index.js' {
  interface PluginEvents {
    /** A limb of a ragdoll was struck. */
    limbHit: Raised<'limbHit'>;
    /** A ragdoll went down. */
    fell: Raised<'fell'>;
    /** A fallen ragdoll stopped moving. */
    cameToRest: Raised<'cameToRest'>;
    /** A ragdoll is back on its feet. */
    gotUp: Raised<'gotUp'>;
  }
}

export type EmitRagdollEvent = <Type extends keyof RagdollEvents>(
  type: Type,
  ragdoll: Ragdoll,
  details: RagdollEvents[Type],
) => void;

type Details = Partial<RagdollEvents['limbHit']> & { ragdoll: Ragdoll };

const HOOKS: EventHooks<Details> = {
  save({ ragdoll, limb, impulse, collider }, refs): SavedFields {
    refs.keep('ragdoll', ragdoll);
    if (!limb) return {};
    return {
      limb: limb.name,
      impulse: impulse!.toArray(),
      collider: collider ? refs.collider(collider) : null,
    };
  },
  load(saved, refs) {
    const ragdoll = (refs.isOwn ? refs.kept<Ragdoll>('ragdoll') : undefined) ?? refs.owner.ragdoll;
    if (!ragdoll || saved.limb === undefined) return ragdoll && { ragdoll };
    const limb = ragdoll.limbs.find(({ name }) => name === saved.limb);
    const collider = saved.collider === null ? undefined : refs.collider(saved.collider as number);
    return limb && { ragdoll, limb, impulse: new Vector3().fromArray(saved.impulse as number[]), collider };
  },
};

export function registerEvents(app: App): EmitRagdollEvent {
  const types = ['limbHit', 'fell', 'cameToRest', 'gotUp'] as const;
  const emitters = new Map(types.map((type) => [type, app.event(type, HOOKS)]));
  return (type, ragdoll, details) => emitters.get(type)!(ragdoll.entity, { ragdoll, ...details });
}
