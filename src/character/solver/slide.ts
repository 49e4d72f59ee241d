import { Vector3 } from 'three';
import { Hit } from './hit.js';
import { Planes } from './planes.js';
import type { Probe } from './probe.js';

const MOST_LEGS = 4;

const wanted = new Vector3();
const leg = new Vector3();
const hit = new Hit();
const faces = new Planes();

/** Moves `feet` by `travel`, along whatever is in the way, with no thought for ground. Returns what it met. */
export function slide(probe: Probe, feet: Vector3, travel: Vector3): Planes {
  faces.clear();
  leg.copy(wanted.copy(travel));
  for (let count = 0; count < MOST_LEGS && leg.lengthSq() > 0 && probe.sweep(feet, leg, hit); count++) {
    faces.add(hit.normal);
    faces.project(leg.copy(wanted.multiplyScalar(1 - hit.fraction)));
  }
  return faces;
}
