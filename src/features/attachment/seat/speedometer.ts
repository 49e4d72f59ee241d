import { Vector3 } from 'three';
import { saveVector } from '../../../core/index.js';
import type { Carrier } from './carrier.js';

/** A seat whose speed changes by more than this within a tick, in m/s, was sent elsewhere. It did not speed up. */
const LEAP_SPEED = 50;
/** Two speeds within this many m/s of each other are one steady motion. */
const STEADY = 1;
/** An object may be moved once a frame, and so unevenly for ticks. Its speed is the mean over this many seconds. */
const OBJECT_WINDOW = 0.1;

const measured = /* @__PURE__ */ new Vector3();
const sample = /* @__PURE__ */ new Vector3();

/** Works out the velocity that a rider has from its carrier. A teleport of the carrier adds none. */
export class Speedometer {
  /** How fast the seat seemed to move on the last tick. */
  private readonly last = new Vector3();
  /** Oldest first. */
  private recent: Vector3[] = [];

  /** Call on each tick in which the seat went from `from` to `to`. */
  track({ entity, body }: Carrier, from: Readonly<Vector3>, to: Vector3, dt: number): void {
    if (entity?.controller) return;
    const { recent, last } = this;
    const change = measured.subVectors(to, from).divideScalar(dt).distanceTo(last);
    last.copy(measured);
    if (body) sample.copy(body.velocityAtPoint(to, sample));
    else sample.copy(measured);
    // A body that is put a little further on each tick has no velocity in Rapier.
    if (body && sample.lengthSq() === 0 && change < STEADY) sample.copy(measured);
    const isLeap =
      change > LEAP_SPEED &&
      (recent.length > 0 ? sample.distanceTo(recent.at(-1)!) : sample.length()) > LEAP_SPEED;
    if (isLeap && !body?.isDynamic()) return;
    const most = body || entity ? 1 : Math.max(Math.round(OBJECT_WINDOW / dt), 1);
    recent.push((recent.length < most ? new Vector3() : recent.shift()!).copy(sample));
  }

  /** A character gives its capsule's velocity, without the bounce of its joints. `at` is where the seat is. */
  read({ entity, body }: Carrier, at: Readonly<Vector3>, out: Vector3): Vector3 {
    const { recent } = this;
    if (entity?.controller)
      return out.addVectors(entity.controller.velocity, entity.controller.ground.velocity);
    out.set(0, 0, 0);
    if (body && (body.isDynamic() || recent.length === 0)) out.copy(body.velocityAtPoint(at, out));
    else
      for (let index = 0; index < recent.length; index++)
        out.addScaledVector(recent[index], 1 / recent.length);
    return out;
  }

  save(): number[][] {
    return [this.last, ...this.recent].map(saveVector);
  }

  load([last, ...recent]: readonly number[][]): void {
    this.last.fromArray(last);
    this.recent = recent.map((values) => new Vector3().fromArray(values));
  }
}
