import type GUI from 'lil-gui';
import type { PerspectiveCamera, Scene } from 'three';
import type { Character, Ragdoll, Simulation } from 'surefoot';

export type Dummy = Character & { ragdoll: Ragdoll };

/** What the features share. */
export interface Sandbox {
  sim: Simulation;
  scene: Scene;
  camera: PerspectiveCamera;
  panel: GUI;
  dummies: Dummy[];
  /** The one that the pointer holds, which must not get up. */
  held?: Dummy;
}
