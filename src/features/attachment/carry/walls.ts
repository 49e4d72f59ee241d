import { Vector3, type Quaternion } from 'three';
import { Spot, type Terrain } from '../../ik/index.js';

/** Where rays go across a prop's front, as shares of half its width. */
const COLUMNS = [0, -0.5, 0.5, -1, 1];
/** In metres: the gap that is kept to a wall, and how far ahead one is looked for beyond this tick's travel. */
const GAP = 0.01;
const LOOK_AHEAD = 0.1;
/** A carrier that has turned its prop into a wall backs off by this share of the overlap each second, up to this speed. */
const BACK_OFF = 12;
const FASTEST_BACK_OFF = 2;
/** No ray is lower than this share of the carrier's height, or stairs would stop it. */
const LOWEST = 0.4;

const corner = /* @__PURE__ */ new Vector3();
const origin = /* @__PURE__ */ new Vector3();
const direction = /* @__PURE__ */ new Vector3();
const travel = /* @__PURE__ */ new Vector3();
const pushedOut = /* @__PURE__ */ new Vector3();
const wall = /* @__PURE__ */ new Spot();

/**
 * Keeps a carrier from walking its prop into a wall. It changes the controller's velocity, and moves `hold`, the
 * middle of the prop from the carrier's feet in world axes, out of any wall that it is in. It reads nothing of the
 * prop's body, so that a predicted character stops in the same place.
 */
export function stopAtWalls(
  terrain: Terrain,
  rotation: Quaternion,
  hold: Vector3,
  half: Vector3,
  dt: number,
): void {
  const { position, velocity, up, grounded, baseVelocity, enabled, settings } = terrain.controller;
  const leastUp = Math.cos(settings.maxSlope);
  if (!grounded) velocity.sub(baseVelocity);
  const lowest = LOWEST * settings.height - hold.dot(up);
  pushedOut.set(0, 0, 0);
  for (let ray = 0; ray < 2 * COLUMNS.length; ray++) {
    const height = ray < COLUMNS.length ? half.y / 2 : Math.max(-half.y + GAP, lowest);
    corner
      .set(COLUMNS[ray % COLUMNS.length] * half.x, height, half.z)
      .applyQuaternion(rotation)
      .add(hold);
    origin.copy(position).addScaledVector(up, corner.dot(up));
    corner.add(position);
    travel
      .copy(velocity)
      .projectOnPlane(up)
      .multiplyScalar(enabled ? dt : 0);
    const reach = direction.subVectors(corner, origin).add(travel).length();
    if (
      !terrain.cast(origin, direction.normalize(), reach + LOOK_AHEAD, wall) ||
      wall.normal.dot(up) >= leastUp
    )
      continue;
    const normal = wall.normal.projectOnPlane(up).normalize();
    const gap = corner.sub(wall.point).dot(normal) - GAP;
    const slowest = gap > 0 ? -gap / dt : Math.min(-gap * BACK_OFF, -gap / dt, FASTEST_BACK_OFF);
    if (enabled) velocity.addScaledVector(normal, Math.max(slowest - velocity.dot(normal), 0));
    const depth = -gap - (enabled ? velocity.dot(normal) * dt : 0);
    pushedOut.addScaledVector(normal, Math.max(depth - pushedOut.dot(normal), 0));
  }
  hold.add(pushedOut);
  if (!grounded) velocity.add(baseVelocity);
}

/** Where the carrier's feet will be after this tick. The controller's own guess goes through the floor as it lands. */
export function expectFeet(terrain: Terrain, out: Vector3): Vector3 {
  const { expectedPosition, grounded, enabled, height } = terrain.controller;
  out.copy(expectedPosition);
  return !grounded && enabled && terrain.ground(out, height / 2, 0, wall) ? out.copy(wall.point) : out;
}
