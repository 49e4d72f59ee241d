import type { Collider } from '@dimforge/rapier3d-compat';
import type { Vector3 } from 'three';
import type { Limb } from '../../ragdoll/limb.js';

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

export const RAGDOLL_EVENT_TYPES: readonly (keyof RagdollEvents)[] = [
  'limbHit',
  'fell',
  'cameToRest',
  'gotUp',
];
