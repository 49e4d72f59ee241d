import { Vector3, type Object3D } from 'three';
import type { FindPath } from '../shared/navmesh.js';
import type { Dummy, Sandbox } from './sandbox.js';

/** Up the low stairs and down again, on the floor before any tilt. */
export const PATROL = [new Vector3(3, 0, -2.5), new Vector3(3, 0.9, 4)];
/** Of its top speed, for a character with no gait that travels. */
const WALK_SHARE = 0.4;
/** In metres: how near a corner of the path, and an end of the patrol, counts as there. */
const [AT_CORNER, AT_GOAL] = [0.2, 0.45];
/** It turns back if it covers less than this many metres in this many seconds, as against a crate or a body. */
const [LEAST_PROGRESS, PATIENCE] = [0.3, 3];
/** In ticks. */
const PLAN_INTERVAL = 20;

/** The length of `control.move` that plays its slowest forward gait. */
function walkingEffort({ character: { roles, clips }, controller }: Dummy): number {
  const forward = roles.gaits
    .map((name) => clips.get(name).motion)
    .filter(({ velocity, speed }) => velocity.z > 0.9 * speed);
  if (forward.length === 0) return WALK_SHARE;
  return Math.min(...forward.map(({ speed }) => speed)) / controller.settings.groundMaxSpeed;
}

/** The second dummy patrols. It plans over a navmesh, so it finds the stairs again from wherever it is thrown. */
export function addWalker({ sim, dummies }: Sandbox, floor: Object3D, findPath: FindPath): void {
  const [place, lastPlace] = [new Vector3(), new Vector3()];
  let path: Vector3[] = [];
  let goal = 1;
  let waited = 0;

  sim.addSystem('control', (dt) => {
    const { control, ragdoll, transform, placedAt } = dummies[1];
    floor.worldToLocal(place.copy(transform.position));
    waited += dt;
    if (ragdoll.state !== 'standing' || place.distanceTo(lastPlace) > LEAST_PROGRESS) {
      lastPlace.copy(place);
      waited = 0;
    }
    const turnsBack = waited > PATIENCE || place.distanceTo(PATROL[goal]) < AT_GOAL;
    if (turnsBack) [goal, waited] = [1 - goal, 0];
    if (turnsBack || (sim.tick - placedAt) % PLAN_INTERVAL === 0) path = findPath(place, PATROL[goal]);
    while (path.length > 0 && Math.hypot(path[0].x - place.x, path[0].z - place.z) < AT_CORNER) path.shift();

    // Off the navmesh, as on a wall, it heads straight for the goal and drops back on.
    floor.localToWorld(control.move.copy(path.at(0) ?? PATROL[goal]));
    control.move.sub(transform.position).setY(0).setLength(walkingEffort(dummies[1]));
  });
}
