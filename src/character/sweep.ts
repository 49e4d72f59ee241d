import type { Collider } from '@dimforge/rapier3d-compat';
import { Vector3, type Vector3Like } from 'three';
import type { Controller } from './controller.js';
import { checkUsable } from './input.js';
import { Hit } from './solver/hit.js';
import { Probe } from './solver/probe.js';
import { findOverlap } from './solver/separate.js';

/** What stopped a sweep. */
export interface SweepHit {
  /** How much of the way was free, from 0 to 1. */
  fraction: number;
  /** Points toward the capsule. */
  normal: Vector3;
  /** Whether the character could stand there. */
  walkable: boolean;
  /** What it met. */
  collider: Collider;
}

function probeFor(controller: Controller): Probe {
  const { surfaces } = controller.world.solver;
  const probe = new Probe(surfaces);
  surfaces.expire();
  if (surfaces.treeIsBehind) surfaces.survey();
  probe.begin(controller);
  return probe;
}

/**
 * Whether a character's capsule would overlap nothing with its feet at this point, in world space.
 *
 * @example
 * if (capsuleFits(hero.controller, target)) hero.controller.teleport(target);
 */
export function capsuleFits(controller: Controller, feet: Vector3Like): boolean {
  const at = new Vector3().copy(checkUsable('The place to try', feet));
  return findOverlap(probeFor(controller), at, new Hit()) === 0;
}

/**
 * Tries a straight move of a character's capsule, with its feet at `from` and then at `to`. It meets what the
 * controller would, and moves nothing. Returns undefined if the way is free.
 */
export function sweepCapsule(
  controller: Controller,
  from: Vector3Like,
  to: Vector3Like,
): SweepHit | undefined {
  const feet = new Vector3().copy(checkUsable('The start of a sweep', from));
  const travel = new Vector3().copy(checkUsable('The end of a sweep', to)).sub(feet);
  const [probe, hit] = [probeFor(controller), new Hit()];
  probe.sweep(feet, travel, hit);
  const { fraction, normal, surface } = hit;
  if (fraction >= 1) return undefined;
  return {
    fraction,
    normal,
    walkable: normal.dot(controller.up) >= probe.leastUp,
    collider: surface.collider,
  };
}
