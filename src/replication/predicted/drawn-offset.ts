import { Quaternion, Vector3 } from 'three';
import type { Controller } from '../../character/index.js';

/**
 * Per second, of a critically damped spring. It starts from rest, so the picture's speed never jumps. An error of 0.75 m
 * moves at 2.5 m/s at most, and is under a millimetre after a second.
 */
const STIFFNESS = 9;
/** In metres and radians. */
const GONE = 1e-5;

const turn = /* @__PURE__ */ new Quaternion();
const drawn = { position: /* @__PURE__ */ new Vector3(), rotation: /* @__PURE__ */ new Quaternion() };

/** A number that melts away, at this tick and the one before. */
class Spring {
  value = 0;
  previous = 0;
  speed = 0;

  advance(dt: number): void {
    const decay = Math.exp(-STIFFNESS * dt);
    const push = this.speed + STIFFNESS * this.value;
    this.previous = this.value;
    this.value = (this.value + push * dt) * decay;
    this.speed = (this.speed - STIFFNESS * push * dt) * decay;
  }

  at(alpha: number): number {
    return this.previous + (this.value - this.previous) * alpha;
  }
}

/** Keeps the picture of a character where it was while its capsule is put right, and then lets it catch up. */
export class DrawnOffset {
  /** Along x, y and z, and about up. */
  private readonly springs = [new Spring(), new Spring(), new Spring(), new Spring()];

  constructor(private readonly controller: Controller) {}

  /** Has the end of this tick drawn at `position` and `rotation`, wherever the capsule now is. */
  keepAt(position: Vector3, rotation: Quaternion): void {
    const { controller } = this;
    controller.interpolate(1, drawn.position, drawn.rotation);
    turn.copy(drawn.rotation).invert().premultiply(rotation);
    const angle = 2 * Math.atan(controller.up.dot(turn) / turn.w);
    this.add(drawn.position.subVectors(position, drawn.position), angle || 0);
  }

  add(shift: Vector3, angle = 0): void {
    [...shift, angle].forEach((amount, index) => (this.springs[index].value += amount));
    this.controller.drawnOffset = this;
  }

  /** Call as each tick begins, after any correction. */
  advance(dt: number): void {
    if (this.controller.drawnOffset !== this) return;
    for (const spring of this.springs) spring.advance(dt);
    if (this.springs.every(({ previous, speed }) => Math.abs(previous) + Math.abs(speed) < GONE))
      this.clear();
  }

  clear(): void {
    for (const spring of this.springs) spring.value = spring.previous = spring.speed = 0;
    this.controller.drawnOffset = undefined;
  }

  apply(alpha: number, position: Vector3, rotation: Quaternion): void {
    const [x, y, z, angle] = this.springs;
    position.x += x.at(alpha);
    position.y += y.at(alpha);
    position.z += z.at(alpha);
    rotation.premultiply(turn.setFromAxisAngle(this.controller.up, angle.at(alpha)));
  }
}
