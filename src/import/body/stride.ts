import { Vector3, type Object3D } from 'three';
import { GAIT, NOT_AHEAD } from '../../animation/motion/extract-motion.js';
import { evenShares, measureTakes, wholeBodyTakes } from '../clips/posing.js';
import type { Take } from '../clips/take.js';

const IDLE = /idle/i;
const NO_CYCLE = /turn|jump|land|stop|start/i;
/** In seconds. A cycle is mostly over by then, and samples of a longer time would skip steps. */
const LOOKED_AT = 2.5;
const SAMPLES = 20;
/** The share of the feet's motion that must agree on a direction. */
const CLEAR = 0.25;

/** A few takes that say that they walk or run ahead. */
export const forwardGaits = (takes: readonly Take[]): Take[] =>
  wholeBodyTakes(takes)
    .filter(
      ({ name, duration }) =>
        duration > 0 && GAIT.test(name) && !NOT_AHEAD.test(name) && !NO_CYCLE.test(name),
    )
    .slice(0, 2)
    .map((take) => ({ ...take, duration: Math.min(take.duration, LOOKED_AT) }));

/** The takes that show how a body is meant to stand: its gaits, or else its idle. */
export function standingTakes(takes: readonly Take[]): Take[] {
  const gaits = forwardGaits(takes);
  const idles = wholeBodyTakes(takes).filter(({ name }) => IDLE.test(name));
  return gaits.length > 0 ? gaits : idles.sort((a, b) => a.name.length - b.name.length).slice(0, 1);
}

/**
 * The way that a body walks, if its gaits show one: a foot goes ahead while it is high, and back while it is low.
 * `feet` gives their places, measured from the body, with Y up.
 */
export function strideDirection(
  root: Object3D,
  takes: readonly Take[],
  feet: () => Vector3[],
): Vector3 | undefined {
  const ahead = new Vector3();
  let total = 0;
  for (const poses of measureTakes(root, forwardGaits(takes), evenShares(SAMPLES), feet)) {
    for (const path of poses[0].map((_, foot) => poses.map((pose) => pose[foot]))) {
      const middle = path.reduce((sum, { y }) => sum + y, 0) / path.length;
      path.slice(1).forEach((to, at) => {
        const lift = (path[at].y + to.y) / 2 - middle;
        const swing = to.clone().sub(path[at]).setY(0).multiplyScalar(lift);
        ahead.add(swing);
        total += swing.length();
      });
    }
  }
  return ahead.length() > CLEAR * total ? ahead.normalize() : undefined;
}
