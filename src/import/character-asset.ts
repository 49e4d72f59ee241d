import type { Object3D } from 'three';
import type { ClipSet } from '../animation/clip/clip-set.js';
import type { ClipRoles } from '../animation/graph/roles.js';
import type { Rig } from '../animation/rig/rig.js';

/** A loaded character, ready to spawn. Any number of entities, in any number of simulations, share one. */
export interface CharacterAsset {
  /** The name of its file, as errors give it. */
  readonly name: string;
  /** The model that each spawned character gets a copy of. Change its materials here to change them all. */
  readonly scene: Object3D;
  readonly rig: Rig;
  readonly clips: ClipSet;
  /** What each clip does in the default graph. */
  readonly roles: ClipRoles;
  /** The default size of its capsule, in metres. */
  readonly height: number;
  readonly radius: number;
  /** What may be wrong with it, each with the remedy. */
  readonly warnings: readonly string[];
}
