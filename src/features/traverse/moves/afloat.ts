import { Vector3 } from 'three';
import { isFiniteVector } from '../../../core/index.js';
import type { MoveState } from '../move.js';
import type { Traverser } from '../traverser.js';

const STILL = /* @__PURE__ */ new Vector3();

const carried = /* @__PURE__ */ new Vector3();
const ahead = /* @__PURE__ */ new Vector3();

function currentOf({ course, water }: Traverser): Vector3 {
  const { current } = course.waters.byId[water]!;
  return isFiniteVector(current) ? current : STILL;
}

/** The state of a body in water, which it moves and turns with, as it would with a deck. */
export class Afloat implements MoveState {
  age = 0;
  /** Its velocity through the water, in m/s. */
  readonly way = new Vector3();
  /** The id of the water, and for how many ticks it has been watched, up to 2. */
  water = -1;
  watched = 0;
  /** A point and a direction, in world space and in the water's frame, which tell how that has moved since. */
  readonly mark = new Vector3();
  readonly markInWater = new Vector3();
  readonly heading = new Vector3();
  readonly headingInWater = new Vector3();
  /** The velocity of whatever carries the water, relative to the ground that the character last stood on. */
  readonly drift = new Vector3();

  /** Writes `way`. Returns false on the first tick in a water, when its motion is not yet known. */
  readWay(traverser: Traverser, dt: number): boolean {
    const { controller, water, facing } = traverser;
    const { velocity, baseVelocity, up, position } = controller;
    const { matrix, inverse } = traverser.course.waters.byId[water]!.placement;
    carried.copy(this.markInWater).applyMatrix4(matrix).sub(this.mark).divideScalar(dt);
    ahead.copy(this.headingInWater).transformDirection(matrix);
    // Water that was put elsewhere at once takes nobody with it.
    const isKnown = this.water === water && carried.length() < controller.radius / dt;
    this.watched = isKnown ? Math.min(this.watched + 1, 2) : 0;
    if (isKnown) {
      const cosine = this.heading.dot(ahead);
      const turn = Math.atan2(this.heading.cross(ahead).dot(up), cosine) - controller.baseSpin * dt;
      carried.sub(baseVelocity);
      this.way.copy(velocity).sub(controller.grounded ? STILL : baseVelocity);
      this.way.sub(this.watched > 1 ? this.drift : carried).sub(currentOf(traverser));
      this.way.applyAxisAngle(up, turn);
      traverser.turnToward(ahead.copy(facing).applyAxisAngle(up, turn), Math.PI);
      this.drift.copy(carried);
    }
    this.water = water;
    this.markInWater.copy(this.mark.copy(position)).applyMatrix4(inverse);
    this.headingInWater.copy(this.heading.copy(facing)).transformDirection(inverse);
    return isKnown;
  }

  writeVelocity(traverser: Traverser): void {
    const { velocity, baseVelocity, grounded } = traverser.controller;
    velocity
      .addVectors(this.way, this.drift)
      .add(currentOf(traverser))
      .add(grounded ? STILL : baseVelocity);
  }
}
