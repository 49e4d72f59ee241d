import { Vector3 } from 'three';
import type { Contact } from '../controller.js';
import type { Hit } from './hit.js';
import type { Probe } from './probe.js';

/** A touch whose normal has a greater cosine than this with one of last tick's is the same touch. */
const SAME_FACE = 0.8;

const spare: Contact[] = [];

function continues(contacts: readonly Contact[], { surface, normal }: Hit): boolean {
  for (const contact of contacts) {
    if (contact.collider === surface.collider && contact.normal.dot(normal) > SAME_FACE) return true;
  }
  return false;
}

/** Publishes what blocked the character, and raises `hit` for each touch that is new. */
export function reportContacts({ controller, touches, touchCount }: Probe): void {
  const contacts = controller.contacts as Contact[];
  for (let index = 0; index < touchCount; index++) {
    if (continues(contacts, touches[index])) continue;
    const { surface, point, normal, speed } = touches[index];
    const details = { collider: surface.collider, point: point.clone(), normal: normal.clone(), speed };
    controller.world.emit('hit', controller, details);
  }
  while (contacts.length > touchCount) spare.push(contacts.pop()!);
  for (let index = 0; index < touchCount; index++) {
    const { surface, point, normal } = touches[index];
    const { collider } = surface;
    const contact = (contacts[index] ??= spare.pop() ?? {
      collider,
      point: new Vector3(),
      normal: new Vector3(),
    });
    contact.collider = collider;
    contact.point.copy(point);
    contact.normal.copy(normal);
  }
}
