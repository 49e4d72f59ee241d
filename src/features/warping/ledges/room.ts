import { Vector3, type Matrix4 } from 'three';
import { sweepCapsule, type Controller, type SweepHit } from '../../../core/index.js';

/** Tries moves with a character's capsule, as its controller would make them, in the frame of a ledge. */
export class Room {
  constructor(
    private readonly controller: Controller,
    private readonly frame: Matrix4,
  ) {}

  /** How much of the way between two places is free, from 0 to 1. */
  freeShare(from: Vector3, to: Vector3): number {
    return this.sweep(from, to)?.fraction ?? 1;
  }

  /** Where the capsule comes to stand if it is let down from `from`, unless that is below `lowest` or too steep. */
  standUnder(from: Vector3, lowest: number): Vector3 | undefined {
    const bottom = new Vector3(from.x, lowest, from.z);
    const hit = this.sweep(from, bottom);
    return hit?.walkable ? bottom.lerp(from, 1 - hit.fraction) : undefined;
  }

  private sweep(from: Vector3, to: Vector3): SweepHit | undefined {
    return sweepCapsule(
      this.controller,
      from.clone().applyMatrix4(this.frame),
      to.clone().applyMatrix4(this.frame),
    );
  }
}
