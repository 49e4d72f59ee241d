import type { Collider } from '@dimforge/rapier3d-compat';
import { Box3, Vector3 } from 'three';
import type { Controller } from '../controller.js';
import { netExits } from '../geometry/net-exits.js';
import { PieceList } from '../geometry/piece-list.js';
import type { Surface } from '../geometry/surface.js';
import { Hit } from './hit.js';
import type { Probe } from './probe.js';

/** How far outside a sensor a character must be to have left it, in metres, so that its rim does not flicker. */
const EXIT_GAP = 0.005;

const ANY_DIRECTION = new Vector3(0, 1, 0);

const pieces = new PieceList();
const box = new Box3();
const back = new Vector3();
const corner = new Vector3();
const hit = new Hit();
const inside: Collider[] = [];

/** Whether the character is in a sensor, or passed through it on its way from `start`. */
export function isInSensor(probe: Probe, sensor: Surface, start: Vector3): boolean {
  const { position, sensors } = probe.controller.state;
  const wasInside = sensors.includes(sensor.collider);
  box.makeEmpty().expandByPoint(start).expandByPoint(position);
  box.expandByPoint(corner.copy(position).addScaledVector(probe.up, probe.height));
  pieces.clear();
  pieces.collect(sensor, box.expandByScalar(probe.radius + EXIT_GAP));
  back.subVectors(start, position);
  for (let index = 0; index < pieces.count; index++) {
    const piece = pieces.items[index];
    if (probe.gap(piece, position) < (wasInside ? EXIT_GAP : 0)) return true;
    // A fast character can pass right through a thin sensor in one tick.
    hit.fraction = 1;
    if (!wasInside && back.lengthSq() > 0 && probe.sweepPiece(piece, position, back, hit)) return true;
  }
  return (
    sensor.shape.hollow === true &&
    encloses(sensor, corner.copy(position).addScaledVector(probe.up, probe.radius))
  );
}

/** A mesh is only a skin, so a character that touches none of it may still be inside. */
function encloses(sensor: Surface, point: Vector3): boolean {
  const reach = 2 * sensor.shape.boundingRadius;
  box.min.copy(point);
  box.max.copy(point).addScaledVector(ANY_DIRECTION, reach);
  pieces.clear();
  pieces.collect(sensor, box.expandByScalar(EXIT_GAP));
  const ahead = netExits(pieces, point, ANY_DIRECTION, reach);
  // One crossing could be an open sheet, such as a finish line. A closed mesh is crossed both ways.
  box.min.addScaledVector(ANY_DIRECTION, -reach);
  pieces.clear();
  pieces.collect(sensor, box);
  return ahead * netExits(pieces, point, back.copy(ANY_DIRECTION).negate(), reach) > 0;
}

function update(controller: Controller, count: number): void {
  const { sensors } = controller.state;
  if (count === 0 && sensors.length === 0) return;
  inside.length = count;
  for (const collider of sensors) {
    if (!inside.includes(collider)) controller.world.emit('sensorExit', controller, { collider });
  }
  for (const collider of inside) {
    if (!sensors.includes(collider)) controller.world.emit('sensorEnter', controller, { collider });
  }
  sensors.length = count;
  for (let index = 0; index < count; index++) sensors[index] = inside[index];
}

/** Raises an event for each sensor that the character entered or left on its way from `start`. */
export function senseSensors(probe: Probe, start: Vector3): void {
  let count = 0;
  for (let index = 0; index < probe.nearbyCount; index++) {
    const surface = probe.nearby[index];
    if (surface.sensor && isInSensor(probe, surface, start)) inside[count++] = surface.collider;
  }
  update(probe.controller, count);
}

export function leaveSensors(controller: Controller): void {
  update(controller, 0);
}
