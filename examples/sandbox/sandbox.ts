import type GUI from 'lil-gui';
import type { PerspectiveCamera, Scene, Vector3 } from 'three';
import type { Character, Ragdoll, Simulation } from 'surefoot';

export type Dummy = Character & {
  ragdoll: Ragdoll;
  /** Where it starts, on the floor before any tilt. */
  home: Vector3;
  /** The tick on which it was last put there. */
  placedAt: number;
};

/** In metres. Whatever falls below this has left the floor for good. */
export const LOWEST = -15;

/** What the features share. */
export interface Sandbox {
  sim: Simulation;
  scene: Scene;
  camera: PerspectiveCamera;
  panel: GUI;
  /** The first three are the one that stands, the walker and the stuntman. A new character replaces them all. */
  dummies: Dummy[];
  /** What each feature does to a dummy that has just been made. */
  onDummy: ((dummy: Dummy) => void)[];
  /** What each feature does on "Reset everything", besides the panel's own reset. */
  onReset: (() => void)[];
  /** The one that the pointer holds, which must not get up. */
  held?: Dummy;
}
