import { Vector3 } from 'three';
import { flatten } from '../maths.js';
import { HEIGHT_SLACK, isGround, isWedged } from './footing.js';
import { Hit } from './hit.js';
import { Planes } from './planes.js';
import type { Probe } from './probe.js';

/** How far sideways a steep face may turn the drop, in metres. Any further and the character slides in the air. */
const MOST_SIDESLIP = 0.04;
const MOST_SLIDES = 4;

const trial = new Vector3();
const drop = new Vector3();
const hit = new Hit();
const faces = new Planes();

/**
 * Lowers `feet` onto ground that is within `slopeDrop` of them, or within a step of the height `support`,
 * and writes it to `footing`. If there is none, it changes neither.
 */
export function snapDown(
  probe: Probe,
  feet: Vector3,
  support: number,
  slopeDrop: number,
  stepHeight: number,
  footing: Hit,
  heading?: Vector3,
): boolean {
  const { up } = probe;
  const highest = support + probe.controller.tuning.stepHeight;
  trial.copy(feet);
  drop.copy(up).multiplyScalar(-(stepHeight + slopeDrop + HEIGHT_SLACK));
  faces.clear();
  for (let slide = 0; slide < MOST_SLIDES && probe.sweep(trial, drop, hit); slide++) {
    faces.add(hit.normal);
    if (isGround(probe, hit, trial, highest, heading) || isWedged(probe, faces, hit, trial)) {
      const fallen = -drop.subVectors(trial, feet).dot(up);
      if (slide > 0 && flatten(drop, up).length() > MOST_SIDESLIP) return false;
      const isStepDown = hit.treadHeight >= support - stepHeight - HEIGHT_SLACK;
      if (fallen > slopeDrop + HEIGHT_SLACK && !isStepDown) return false;
      feet.copy(trial);
      footing.copy(hit);
      return true;
    }
    faces.project(drop.multiplyScalar(1 - hit.fraction));
  }
  return false;
}
