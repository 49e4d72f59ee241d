import { QueryFilterFlags, type RigidBody, type World } from '@dimforge/rapier3d-compat';
import { Vector3 } from 'three';
import { rapierOf } from '../../../compat/rapier-copy.js';
import type { Controller } from '../../../core/index.js';
import type { Driver } from '../driver.js';

/** A loose body that is slower than this, in m/s, only lies among the ragdolls. */
const SLOWEST = 0.5;

const UNTURNED = { x: 0, y: 0, z: 0, w: 1 };
const velocity = /* @__PURE__ */ new Vector3();

function isMover(body: RigidBody): boolean {
  if (body.isFixed() || body.isSleeping() || !body.isMoving() || body.numColliders() === 0) return false;
  if (body.isDynamic()) return velocity.copy(body.linvel(velocity)).length() > SLOWEST;
  // A character's capsule is in no solver group.
  return body.collider(0).solverGroups() !== 0;
}

/** The bodies that could disturb a frozen ragdoll on this tick: all that move, but for limbs and characters. */
export class Movers {
  private readonly bodies = new Set<RigidBody>();

  constructor(
    private readonly physics: World,
    down: readonly Driver[],
  ) {
    const limbs = new Set<RigidBody | undefined>();
    for (const driver of down) {
      for (const { body } of driver.limbs) limbs.add(body);
      // One that is being dragged could not move from under those that are frozen.
      if (driver.fall!.isSimulated && driver.joints.isHeld) this.bodies.add(driver.limbs[0].body!);
    }
    physics.bodies.forEach((body) => void (!limbs.has(body) && isMover(body) && this.bodies.add(body)));
  }

  /** Whether one that this character collides with is within its height of `point`. */
  areNear(point: Vector3, { settings }: Controller): boolean {
    const { physics, bodies } = this;
    if (bodies.size === 0) return false;
    const ball = new (rapierOf(physics).Ball)(settings.height);
    const flags = QueryFilterFlags.EXCLUDE_FIXED | QueryFilterFlags.EXCLUDE_SENSORS;
    // prettier-ignore
    return !!physics.intersectionWithShape(
      point, UNTURNED, ball, flags, settings.collisionGroups, undefined, undefined,
      (collider) => bodies.has(collider.parent()!),
    );
  }
}
