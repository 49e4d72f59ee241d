// The server's props are drawn in the past. One that waited for the server would stop the player dead for a round trip,
// so the props that a player is about to push are simulated here.
import { QueryFilterFlags, type Collider, type RigidBody } from '@dimforge/rapier3d-compat';
import { Vector3 } from 'three';
import type { Controller } from '../../character/index.js';
import type { RemoteProp } from './prop.js';

/** In metres. What is this near may be touched within a few ticks. */
const NEAR = 0.3;
/** In metres: how far down a prop's support may be. */
const SUPPORT = 0.03;
/** The upward part of a normal, above which a surface bears a prop. */
const FLATTEST_WALL = 0.7;
/** In metres. The centres of props that are farther apart are not worth a closer look. */
const FARTHEST = 4;
/** As a share of the character's mass. A heavier prop moves too little to matter. */
const HEAVIEST = 3;

const way = /* @__PURE__ */ new Vector3();

const collidersOf = (body: RigidBody): Collider[] =>
  Array.from({ length: body.numColliders() }, (_, index) => body.collider(index)).filter(
    (collider) => !collider.isSensor(),
  );

/** Whatever holds up one that floats, or that someone carries, runs only on the server. */
function isSupported({ physics, up }: Controller, body: RigidBody): boolean {
  return collidersOf(body).some((collider) => {
    const lowered = way.copy(collider.translation()).addScaledVector(up, -SUPPORT);
    const met: Collider[] = [];
    // prettier-ignore
    physics.intersectionsWithShape(
      lowered, collider.rotation(), collider.shape, (other) => met.push(other) > 0,
      QueryFilterFlags.EXCLUDE_SENSORS, collider.collisionGroups(), undefined, body,
    );
    return met.some((other) => {
      const contact = other.contactCollider(collider, SUPPORT);
      return contact && up.dot(contact.normal1) > FLATTEST_WALL;
    });
  });
}

function isHeadingInto(hero: Controller, body: RigidBody): boolean {
  if (!hero.enabled || hero.ground.collider?.parent() === body) return false;
  way.copy(hero.velocity).add(hero.intent.move).projectOnPlane(hero.up);
  return collidersOf(body).some((collider) => {
    const contact = hero.collider.contactCollider(collider, NEAR);
    return contact && way.dot(contact.normal1) > 0.05;
  });
}

const areNear = (one: RigidBody, other: RigidBody): boolean =>
  collidersOf(one).some((own) => collidersOf(other).some((its) => own.contactCollider(its, NEAR)));

/** Call as each whole tick of a predicted character begins. A push spreads to the props that a pushed one may meet. */
export function predictPushes(hero: Controller, replicas: Iterable<{ prop?: RemoteProp }>): void {
  const props: RemoteProp[] = [];
  for (const { prop } of replicas)
    if (prop?.isLooseAtRest || (prop?.isPushed && prop.body.isValid())) props.push(prop);
  if (props.length === 0) return;

  const canPush = ({ body, isPushed }: RemoteProp): boolean =>
    isPushed || (body.mass() <= HEAVIEST * hero.settings.mass && isSupported(hero, body));
  const pushed = new Set<RemoteProp>();
  for (const prop of props) {
    const isMet = prop.position.distanceTo(hero.position) < FARTHEST && isHeadingInto(hero, prop.body);
    if (prop.isSliding || (isMet && canPush(prop))) pushed.add(prop);
  }
  for (const prop of pushed) {
    prop.push();
    for (const other of props) {
      if (pushed.has(other) || other.position.distanceTo(prop.position) > FARTHEST) continue;
      if (areNear(prop.body, other.body) && canPush(other)) pushed.add(other);
    }
  }
}
