import type { Matrix4 } from 'three';
import { Vector3 } from 'three';
import type { Controller } from '../../../character/index.js';
import { Hit } from '../../../character/solver/hit.js';
import { Probe } from '../../../character/solver/probe.js';

/** Tries moves with a character's capsule, as its controller would make them, in the frame of a ledge. */
export class Room {
  private readonly probe: Probe;
  private readonly hit = new Hit();

  constructor(
    private readonly controller: Controller,
    private readonly frame: Matrix4,
  ) {
    const { surfaces } = controller.world.solver;
    surfaces.expire();
    this.probe = new Probe(surfaces);
    this.probe.begin(controller);
  }

  /** How much of the way between two places is free, from 0 to 1. */
  freeShare(from: Vector3, to: Vector3): number {
    const feet = from.clone().applyMatrix4(this.frame);
    this.probe.sweep(feet, to.clone().applyMatrix4(this.frame).sub(feet), this.hit);
    return this.hit.fraction;
  }

  /** Where the capsule comes to stand if it is let down from `from`, unless that is below `lowest` or too steep. */
  standUnder(from: Vector3, lowest: number): Vector3 | undefined {
    const bottom = new Vector3(from.x, lowest, from.z);
    const share = this.freeShare(from, bottom);
    const isGround = share < 1 && this.hit.normal.dot(this.controller.up) >= this.probe.leastUp;
    return isGround ? bottom.lerp(from, 1 - share) : undefined;
  }
}
