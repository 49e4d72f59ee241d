// How fast a character may go, and still make its corners and stop on its mark.
import { Vector3 } from 'three';
import type { Controller } from '../../core/index.js';

/** Seconds that a stop takes, where the character could brake harder. */
const STOP_TIME = 0.45;
/** The share of its hardest braking that a stop is planned on. The rest makes up for errors. */
const BRAKING_SHARE = 0.55;
/** The last of the gap is closed in about this many seconds, or two ticks if those are longer. */
const CLOSING_TIME = 0.06;
/** In rad/s: the slowest and the fastest turn that it counts on. */
const [SLOWEST_TURN, FASTEST_TURN] = [1, 4];
/** In m/s. A character with a `turnRadius` that stands still turns as if it went this fast. */
const PIVOT_SPEED = 1.5;

const leg = /* @__PURE__ */ new Vector3();
const nextLeg = /* @__PURE__ */ new Vector3();

/** Writes the level vector from one point to another. */
export function levelGap(from: Vector3, to: Vector3, up: Vector3, out: Vector3): Vector3 {
  out.subVectors(to, from);
  return out.addScaledVector(up, -out.dot(up));
}

/** Writes how far the character would glide if it let go now, and returns its speed over the ground in m/s. */
export function findGlide(controller: Controller, dt: number, out: Vector3): number {
  const { velocity, grounded, baseVelocity, up, settings } = controller;
  const speed = levelGap(grounded ? out.set(0, 0, 0) : baseVelocity, velocity, up, leg).length();
  let lag = dt / Math.expm1(Math.max(settings.groundedMovementSharpness, 0.1) * dt);
  if (settings.rootMotion) lag += dt / Math.expm1(Math.max(settings.rootMotionSharpness, 0.1) * dt);
  out.copy(leg).multiplyScalar(lag);
  return speed;
}

/** How hard it plans to slow down from `speed`, in m/s². */
export function brakingOf({ handling }: Controller, speed: number): number {
  return Math.min(speed / STOP_TIME, BRAKING_SHARE * (handling?.braking ?? Infinity));
}

/** The speed from which it stops in `distance`. */
export function stoppingSpeed(distance: number, braking: number, dt: number): number {
  const left = Math.max(distance, 0);
  return Math.min(Math.sqrt(2 * braking * left), left / Math.max(CLOSING_TIME, 2 * dt));
}

/** The speed at which it can still turn onto a point that is `distance` away and `angle` off. Any faster, it orbits. */
export function turningSpeed({ settings, sizeFactor }: Controller, distance: number, angle: number): number {
  let turnRate = Math.min(Math.max(settings.rotationSharpness / 2, SLOWEST_TURN), FASTEST_TURN);
  if (settings.turnRadius > 0)
    turnRate = Math.min(turnRate, (PIVOT_SPEED * sizeFactor) / settings.turnRadius);
  // Half the speed on the arc that would just reach the point, and less again with the point behind.
  return (turnRate * distance) / (4 * angle || 1e-9);
}

/** The speed at `from` that lets it slow for every corner of `path`, so that none swings it wider than its radius. */
export function corneringSpeed(
  { up, radius }: Controller,
  from: Vector3,
  path: readonly Vector3[],
  braking: number,
): number {
  let speed = Infinity;
  let distance = levelGap(from, path[0], up, leg).length();
  for (let index = 1; index < path.length && 2 * braking * distance < speed ** 2; index++) {
    levelGap(path[index - 1], path[index], up, nextLeg);
    if (nextLeg.lengthSq() === 0) continue;
    const sine = Math.sin(Math.min(leg.angleTo(nextLeg), Math.PI / 2));
    speed = Math.min(speed, Math.sqrt(2 * braking * (distance + radius / sine ** 2)));
    distance += leg.copy(nextLeg).length();
  }
  return speed;
}

/** The level length of a path from its first point on, in metres. */
export function lengthOf(path: readonly Vector3[], up: Vector3): number {
  let length = 0;
  for (let index = 1; index < path.length; index++)
    length += levelGap(path[index - 1], path[index], up, leg).length();
  return length;
}
