import type { RigidBody } from '@dimforge/rapier3d-compat';
import { Vector3 } from 'three';
import type { Controller } from '../controller.js';
import type { Hit } from './hit.js';
import { mobility } from './mobility.js';

/** The hardest that weight accelerates a body, in m/s². Rapier cannot hold a feather still under a tonne. */
const MOST_LOAD = 120;

const scratch = new Vector3();
const now = new Vector3();

/** Decides how hard the character presses on its ground next: as a mass would, so a seesaw tips no faster than it falls. */
export function weigh(controller: Controller, footing: Hit, dt: number, alone: boolean): void {
  const { state, tuning, up, world } = controller;
  const body = state.grounded && footing.surface.dynamic ? footing.surface.body : null;
  if (body !== state.loaded && !alone) unload(controller);
  state.loaded = body;
  const ease = body ? mobility(body, footing.point, up) : 0;
  if (ease === 0) {
    state.load = 0;
    state.loadSpeed = controller.velocity.dot(up);
    return;
  }
  // Rapier's gravity, so that the character balances a crate of its own mass.
  // It is rounded as a snapshot rounds it, or a restored world would weigh differently.
  const { x, y, z } = world.physics.gravity;
  const gravity =
    scratch.set(Math.fround(x), Math.fround(y), Math.fround(z)).length() || state.gravity.length();
  const bodySpeed = footing.surface.velocityAt(footing.point, scratch).dot(up);
  const closing = Math.max(bodySpeed - state.loadSpeed + gravity * dt, 0);
  state.load = Math.min(closing / (ease + 1 / tuning.mass) / dt, MOST_LOAD / ease);
  state.loadSpeed = bodySpeed - state.load * dt * ease;
}

/** Wakes the body that bore the character, which may have gone to sleep bent under its weight. */
export function unload({ state }: Controller): void {
  if (state.loaded?.isValid()) state.loaded.wakeUp();
  state.loaded = null;
}

export class Load {
  body!: RigidBody;
  readonly force = new Vector3();
  readonly torque = new Vector3();
  readonly ownForce = new Vector3();
  readonly ownTorque = new Vector3();
}

/** What the owner had on a body, given its total now. If they reset it meanwhile, the load is no longer in that. */
function withoutLoad(total: Vector3, load: Vector3, before: Vector3): Vector3 {
  if (total.equals(load)) return before;
  scratch.copy(total).sub(load).add(before);
  return scratch.distanceToSquared(before) < total.distanceToSquared(before) ? scratch : total;
}

/**
 * The forces of characters' weight, which stay on bodies only while Rapier steps, so that their owners never see
 * them. An impulse on each tick would need no undoing, but it makes a crate creep along the floor.
 */
export class Loads {
  /** The first `count` are in force: none, except between the two halves of a tick. */
  readonly loads: Load[] = [];
  count = 0;

  apply({ state, ground, up, velocity }: Controller): void {
    const body = state.loaded;
    if (!body || !state.grounded || !body.isValid()) return;
    const load = (this.loads[this.count++] ??= new Load());
    load.body = body;
    load.ownForce.copy(body.userForce(load.ownForce));
    load.ownTorque.copy(body.userTorque(load.ownTorque));
    if (velocity.lengthSq() > 0) body.wakeUp();
    body.addForceAtPoint(scratch.copy(up).multiplyScalar(-state.load), ground.point, false);
    load.force.copy(body.userForce(load.force));
    load.torque.copy(body.userTorque(load.torque));
  }

  lift(): void {
    while (this.count > 0) {
      const { body, force, torque, ownForce, ownTorque } = this.loads[--this.count];
      if (!body.isValid()) continue;
      now.copy(body.userForce(now));
      body.resetForces(false);
      body.addForce(withoutLoad(now, force, ownForce), false);
      now.copy(body.userTorque(now));
      body.resetTorques(false);
      body.addTorque(withoutLoad(now, torque, ownTorque), false);
    }
  }
}
