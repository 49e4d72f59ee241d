import { MathUtils, Vector3 } from 'three';
import type { Controller } from '../../../core/index.js';
import { turnAbout } from '../maths.js';
import type { MotionState } from '../state.js';
import type { Momentum } from '../tick/momentum.js';

const STEPS = 5;
/** In seconds. A guess at where the character will be is good for no longer. */
const FARTHEST = 0.9;

const goal = /* @__PURE__ */ new Vector3();
const before = /* @__PURE__ */ new Vector3();

/** Where the capsule will be if the stick stays as it is, or goes on round its curve. All is over the ground. */
export class Forecast {
  readonly travel = new Vector3();
  readonly velocity = new Vector3();
  readonly acceleration = new Vector3();
  /** In radians to the left. */
  turn = 0;

  constructor(
    private readonly controller: Controller,
    private readonly state: MotionState,
    private readonly momentum: Momentum,
  ) {}

  /** `velocity` is the one that the capsule really has. */
  look(velocity: Vector3, ahead: number): this {
    const { state, controller, travel } = this;
    const { up, ground } = controller;
    const seconds = MathUtils.clamp(ahead, 1e-3, FARTHEST);
    const step = seconds / STEPS;
    goal.copy(state.goal);
    travel.set(0, 0, 0);
    this.velocity.copy(velocity);
    for (let count = 0; count < STEPS; count++) {
      before.copy(this.velocity);
      if (Math.abs(state.goalSpin) > 1e-3) turnAbout(up, goal, state.goalSpin * step);
      this.momentum.approach(this.velocity, goal, step);
      travel.addScaledVector(before, step / 2).addScaledVector(this.velocity, step / 2);
    }
    this.acceleration.subVectors(this.velocity, before).divideScalar(step);
    // Speeds are along the slope.
    const slope = travel.dot(ground.normal) / (ground.normal.dot(up) * travel.length() || 1);
    travel.divideScalar(Math.sqrt(1 + slope * slope));

    const wanted = state.turnLeft + (controller.intent.face ? 0 : state.goalSpin * seconds);
    const most = 0.85 * this.momentum.fastestTurn(state.turnLeft) * seconds;
    this.turn =
      MathUtils.clamp(wanted * Math.min(seconds / 0.15, 1), -most, most) -
      controller.baseSpin * seconds * Number(state.goal.lengthSq() > 0);
    return this;
  }
}
