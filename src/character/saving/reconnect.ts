import { Vector3 } from 'three';
import type { Contact } from '../controller.js';
import type { Surface } from '../geometry/surface.js';
import type { Probe } from '../solver/probe.js';
import { isInSensor } from '../solver/sensors.js';

/** How far a surface may be from where it was touched and still be the same one, in metres. */
const CONTACT_REACH = 0.05;
/** Surfaces whose distances differ by less than this, in metres, are as near as each other. */
const TIE = 1e-3;

const back = new Vector3();
const outside = new Vector3();

/** The surface nearest to a point of contact. Among equals, it takes the one that `likeness` ranks highest. */
function surfaceAt(
  probe: Probe,
  { point, normal }: Omit<Contact, 'collider'>,
  reach: number,
  likeness: (surface: Surface) => number,
): Surface | undefined {
  outside.copy(point).addScaledVector(normal, TIE);
  let nearest: Surface | undefined;
  let least = reach;
  for (let index = 0; index < probe.pieces.count; index++) {
    const piece = probe.pieces.items[index];
    piece.measure(outside, outside);
    if (piece.addContents) {
      if (piece.distance < least + TIE) probe.pieces.open(index--);
      continue;
    }
    const distance = Math.abs(piece.distance);
    const isTie = nearest && Math.abs(distance - least) < TIE;
    if (isTie ? likeness(piece.surface) <= likeness(nearest!) : distance >= least) continue;
    nearest = piece.surface;
    least = distance;
  }
  return nearest;
}

function findGround(probe: Probe): void {
  const { state, ground, tuning } = probe.controller;
  const surface = surfaceAt(
    probe,
    { point: ground.point, normal: state.contactNormal },
    tuning.stepHeight + CONTACT_REACH,
    ({ position, collider }) =>
      2 * Number(position.equals(state.groundPosition)) + Number(collider === ground.collider),
  );
  ground.collider = surface?.collider ?? null;
  state.loaded = surface?.dynamic ? surface.body : null;
  state.grounded = !!surface;
  if (!surface) {
    probe.controller.velocity.add(state.baseVelocity.copy(ground.velocity));
    ground.velocity.set(0, 0, 0);
    return;
  }
  // A platform that is elsewhere in this world must not carry the character by the difference.
  state.groundPosition.copy(surface.position);
  state.groundRotation.copy(surface.rotation);
}

function findContacts(probe: Probe): void {
  const contacts = probe.controller.contacts as Contact[];
  for (const contact of contacts.splice(0)) {
    const surface = surfaceAt(probe, contact, Infinity, ({ collider }) =>
      Number(collider === contact.collider),
    );
    if (!surface) continue;
    contact.collider = surface.collider;
    contacts.push(contact);
  }
}

function findSensors(probe: Probe): void {
  const { sensors } = probe.controller.state;
  const near = probe.nearby.slice(0, probe.nearbyCount).filter(({ sensor }) => sensor);
  const isIn = (surface: Surface): boolean =>
    isInSensor(probe, surface, probe.controller.state.previousPosition);
  // Those that it overlaps beyond the number saved are new to it, and the next tick reports them.
  const known = near.filter(isIn);
  const byHandle = known.filter(({ collider }) => sensors.includes(collider));
  const found = byHandle.length === sensors.length ? byHandle : known.slice(0, sensors.length);
  sensors.splice(0, Infinity, ...found.map(({ collider }) => collider));
}

/** Finds by their places the colliders that a loaded character was on, against and in, since handles may be foreign. */
export function reconnect(probe: Probe): void {
  const { state, tuning } = probe.controller;
  // It may have touched or crossed something anywhere on its last move.
  probe.cover(state.position, back.subVectors(state.previousPosition, state.position), tuning.stepHeight);
  if (state.grounded) findGround(probe);
  else state.loaded = null;
  findContacts(probe);
  findSensors(probe);
}
