import { MathUtils, Quaternion, Vector3 } from 'three';
import { addTurned, type Character } from '../../../core/index.js';
import type { Mover } from '../../natural-motion/index.js';
import { RATE } from '../data/take.js';
import { AHEAD } from '../search/features.js';

/** The frames that one step of the forecast takes. Each of `AHEAD` is a multiple of it. */
const STEP = 3;
/** A turn averages this share of its fastest. */
const MEAN_TURN = 0.7;
/** Dead behind, it keeps to the way round that it has begun at this many rad/s. */
const BEGUN = 0.5;

const toLocal = /* @__PURE__ */ new Quaternion();
const velocity = /* @__PURE__ */ new Vector3();
const goal = /* @__PURE__ */ new Vector3();
const turned = /* @__PURE__ */ new Vector3();
const place = /* @__PURE__ */ new Vector3();

/** What natural motion's momentum wants of a character on this tick, in its own frame and in the animator's time. */
export class Trajectory {
  /** The velocity that momentum has built up, and the one that it is going to. */
  readonly velocity = new Vector3();
  readonly goal = new Vector3();
  /** The way that the stick points, with a length of 1 or 0. */
  readonly stick = new Vector3();
  /** What is left to turn, and how fast that way is itself turning, in radians and rad/s to the left. */
  turn = 0;
  goalSpin = 0;
  /** Where it will be at each of `AHEAD`: x, z and yaw. */
  readonly path = AHEAD.map(() => new Float64Array(3));

  /** `spin` is the turn that it is making. With `ignoresFace` it faces the way that it goes. */
  read({ controller }: Character, { state, momentum }: Mover, spin: number, ignoresFace: boolean): void {
    const { move, face } = controller.intent;
    const scale = momentum.timeScale || 1;
    toLocal.copy(controller.rotation).invert();
    this.velocity.copy(state.velocity).applyQuaternion(toLocal).setY(0).divideScalar(scale);
    this.goal.copy(state.goal).applyQuaternion(toLocal).setY(0).divideScalar(scale);
    this.stick.copy(move).applyQuaternion(toLocal).setY(0);
    if (this.stick.lengthSq() > 1e-12 && this.stick.lengthSq() < Infinity) this.stick.normalize();
    else this.stick.set(0, 0, 0);
    const isFacing = !!face && !ignoresFace;
    const { x, z } = isFacing ? turned.copy(face).applyQuaternion(toLocal) : this.stick;
    const mayTurn = x * x + z * z > 1e-12 && !controller.ignoresControl;
    this.turn = (mayTurn && Math.atan2(x, z)) || 0;
    if (Math.abs(this.turn) > 0.85 * Math.PI && Math.sign(this.turn) * spin < -BEGUN)
      this.turn -= 2 * Math.PI * Math.sign(this.turn);
    this.goalSpin = mayTurn && !isFacing && Math.abs(state.goalSpin) > 1e-3 ? state.goalSpin / scale : 0;
  }

  /** Fills in `path`, for a stick that stays as it is or goes on round its curve. */
  forecast({ momentum, state }: Mover): void {
    const fastest = MEAN_TURN * momentum.fastestTurn(this.turn);
    const step = STEP / RATE;
    velocity.copy(this.velocity);
    goal.copy(this.goal);
    place.set(0, 0, 0);
    for (let frame = STEP, point = 0; point < AHEAD.length; frame += STEP) {
      goal.copy(addTurned(turned.set(0, 0, 0), goal.x, 0, goal.z, state.goalSpin * step));
      place.addScaledVector(velocity, step / 2);
      momentum.approach(velocity, goal, step);
      place.addScaledVector(velocity, step / 2);
      if (frame < AHEAD[point]) continue;
      const time = frame / RATE;
      const out = this.path[point++];
      out[0] = place.x;
      out[1] = place.z;
      out[2] = MathUtils.clamp(this.turn + this.goalSpin * time, -fastest * time, fastest * time);
    }
  }
}
