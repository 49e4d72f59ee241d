// Three controllers stand behind one interface, each with a 0.3 × 1.8 m capsule, a 0.35 m step and a 45° slope limit.
import { Vector3 } from 'three';
import type { Scenery } from '../scenery.js';

/** What one character is asked to do on each tick, and where its feet then are. */
export interface Walker {
  velocity: Vector3;
  jump: boolean;
  feet: Vector3;
  grounded: boolean;
}

export const walkerAt = (feet: Vector3): Walker => ({
  feet,
  velocity: new Vector3(),
  jump: false,
  grounded: false,
});

export type Peer = (scenery: Scenery, walkers: Walker[]) => Promise<{ tick(): void; free(): void }>;

export const DT = 1 / 60;
export const GRAVITY = 30;
export const JUMP_SPEED = 7;
export const RADIUS = 0.3;
export const CENTRE = 0.9;
export const STEP = 0.35;
