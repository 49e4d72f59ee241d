// A client draws a moving deck where it was a moment ago, and it stands still through a replay. So a character that
// is on one, or has just left it, is corrected in the deck's own frame.
import type { RigidBody } from '@dimforge/rapier3d-compat';
import { Quaternion, Vector3 } from 'three';
import type { Controller } from '../../character/index.js';
import type { Saved, SavedFields } from '../../common/saved.js';
import type { Context } from '../../core/context.js';
import type { ServerIds } from '../refs.js';

/** `entity` is the prop that follows it, if any does. */
export type SavedDeck = { entity: number | null; position: number[]; rotation: number[] };

export function movingGroundOf({ grounded, ground: { collider } }: Controller): RigidBody | undefined {
  const body = grounded && collider?.isValid() ? collider.parent() : null;
  return body && !body.isFixed() ? body : undefined;
}

/** The deck that a character is on, or in the air, the one that it left. */
export class DeckTracker {
  private last: RigidBody | undefined;

  get body(): RigidBody | undefined {
    return this.last?.isValid() ? this.last : undefined;
  }

  /** Call on every tick. */
  update(controller: Controller): void {
    if (controller.grounded) this.last = movingGroundOf(controller);
    else if (controller.baseVelocity.lengthSq() === 0) this.last = undefined;
  }

  save({ queries }: Context, ids: ServerIds): SavedDeck | null {
    const { body } = this;
    if (!body) return null;
    const prop = queries.followers.entities.find(({ follow }) => follow.body === body);
    return {
      entity: (prop && ids.idOf(prop)) ?? null,
      position: new Vector3().copy(body.translation()).toArray(),
      rotation: new Quaternion().copy(body.rotation()).toArray(),
    };
  }
}

/** A saved capsule, moved from where the server had the deck to where `body` is, as if that stood still. */
export function moveOntoDeck(controller: SavedFields, deck: SavedDeck, body: RigidBody): SavedFields {
  const from = new Vector3().fromArray(deck.position);
  const turn = new Quaternion()
    .fromArray(deck.rotation)
    .invert()
    .premultiply(new Quaternion().copy(body.rotation()));
  const up = new Vector3().fromArray(controller.up as number[]);
  const yaw = new Quaternion().setFromAxisAngle(up, 2 * Math.atan2(up.dot(turn), turn.w));
  const vector = (saved: Saved): Vector3 => new Vector3().fromArray(saved as number[]);
  const point = (saved: Saved): Saved =>
    vector(saved).sub(from).applyQuaternion(turn).add(body.translation()).toArray();
  const heading = (saved: Saved): Saved =>
    new Quaternion()
      .fromArray(saved as number[])
      .premultiply(yaw)
      .toArray();
  const moved = (fields: Saved, points: string[], headings: string[] = []): SavedFields => ({
    ...(fields as SavedFields),
    ...Object.fromEntries(points.map((name) => [name, point((fields as SavedFields)[name])])),
    ...Object.fromEntries(headings.map((name) => [name, heading((fields as SavedFields)[name])])),
  });
  const { base, ...rest } = controller;
  const velocity = vector(controller.velocity);
  if (base && !(controller.state as SavedFields).grounded)
    velocity.sub(vector((base as SavedFields).velocity));
  return {
    ...rest,
    velocity: velocity.applyQuaternion(yaw).toArray(),
    state: moved(
      controller.state,
      ['position', 'previousPosition', 'bodyPosition'],
      ['rotation', 'previousRotation', 'bodyRotation'],
    ),
    transform: moved(controller.transform, ['position'], ['rotation']),
    ground: { ...moved(controller.ground, ['point']), velocity: [0, 0, 0] },
    sleep: null,
  };
}

/** After a replay on a deck that stood still, gives a character the deck's motion back. */
export function resumeDeck({ state, velocity, ground, grounded }: Controller, deckVelocity: Vector3): void {
  if (grounded) return void (state.groundSpeed = ground.velocity.copy(deckVelocity).length());
  velocity.sub(state.baseVelocity).add(state.baseVelocity.copy(deckVelocity));
}
