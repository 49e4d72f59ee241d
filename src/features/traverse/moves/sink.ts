import { Vector3 } from 'three';
import type { Traverser } from '../traverser.js';

/** The speed at which drag balances gravity, in m/s. */
const SINKING = 1.5;

const place = /* @__PURE__ */ new Vector3();
const velocity = /* @__PURE__ */ new Vector3();

/** Slows the limbs of a fallen ragdoll that are under water. It still sinks, since it gets up only on ground. */
export function sink({ entity: { ragdoll }, controller, course, water }: Traverser, dt: number): void {
  const volume = course.waters.byId[water];
  if (!volume || ragdoll?.state !== 'fallen') return;
  const gravity = velocity.copy(controller.physics.gravity).length();
  for (const { body } of ragdoll.limbs) {
    if (!body || volume.depthAt(place.copy(body.translation()), controller.up, 0) === 0) continue;
    body.setLinvel(velocity.copy(body.linvel()).multiplyScalar(Math.exp((-gravity * dt) / SINKING)), false);
  }
}
