// A capsule is in no solver group, so Rapier's continuous collision detection does not see it. This stands in for that.
import type { RigidBody, World } from '@dimforge/rapier3d-compat';
import { Box3, Vector3 } from 'three';
import { PieceList } from '../geometry/piece-list.js';
import type { Surface } from '../geometry/surface.js';
import { Hit } from './hit.js';
import type { Probe } from './probe.js';

/** A body that goes less far than this in a tick, in metres, is seen coming by the characters themselves. */
const LEAST_TRAVEL = 0.2;

const travel = new Vector3();
const back = new Vector3();
const from = new Vector3();
const swept = new Box3();
const before = new Box3();
const hit = new Hit();
const pieces = new PieceList();
const characters: Surface[] = [];

/** The share of `travel` that a collider, which has just made that move, had made when it met a character. */
function findImpact(probe: Probe, surface: Surface): number {
  swept.copy(surface.bounds).union(before.copy(surface.bounds).translate(back));
  const count = probe.surfaces.characters.grid.search(swept, characters);
  hit.fraction = 1;
  for (let at = 0; at < count; at++) {
    const controller = characters[at].character!;
    probe.begin(controller);
    if (!controller.state.enabled || !probe.meets(surface)) continue;
    // Seen from the body, it is the character that moved.
    from.addVectors(controller.state.position, travel);
    pieces.clear();
    pieces.collect(surface, surface.bounds);
    for (let index = 0; index < pieces.count; index++) {
      const piece = pieces.items[index];
      // A shot that starts inside its shooter is leaving it.
      if (probe.gap(piece, from) > 0) probe.sweepPiece(piece, from, back, hit);
    }
  }
  return hit.fraction;
}

/** The dynamic bodies that have CCD on, from just before Rapier steps until just after. */
export class FastBodies {
  private readonly bodies: RigidBody[] = [];
  private readonly starts: Vector3[] = [];

  constructor(private readonly physics: World) {}

  /** Call before Rapier steps. */
  note(characterCount: number): void {
    this.bodies.length = 0;
    if (characterCount > 0 && this.physics.bodies.len() > characterCount)
      this.physics.bodies.forEach(this.noteOne);
  }

  /** Call after the step. A body that went through a character is put back against it, to strike it there. */
  stopAtCharacters(probe: Probe): void {
    const { bodies, starts, physics } = this;
    const { surfaces } = probe;
    let anyStopped = false;
    for (let index = 0; index < bodies.length; index++) {
      const body = bodies[index];
      if (!body.isValid()) continue;
      travel.copy(body.translation(travel));
      back.copy(travel.sub(starts[index])).negate();
      if (!(travel.length() > LEAST_TRAVEL)) continue;
      let share = 1;
      for (let at = body.numColliders() - 1; at >= 0; at--) {
        const surface = surfaces.of(body.collider(at));
        if (!surface.sensor && !surface.shape.unbounded) share = Math.min(share, findImpact(probe, surface));
      }
      if (share === 1) continue;
      body.setTranslation(starts[index].addScaledVector(travel, share), true);
      anyStopped = true;
    }
    bodies.length = 0;
    if (!anyStopped) return;
    // Rapier's tree still has them where the step left them.
    surfaces.expire();
    physics.propagateModifiedBodyPositionsToColliders();
    surfaces.survey();
  }

  private readonly noteOne = (body: RigidBody): void => {
    if (!body.isCcdEnabled() || !body.isDynamic()) return;
    const start = (this.starts[this.bodies.length] ??= new Vector3());
    start.copy(body.translation(start));
    this.bodies.push(body);
  };
}
