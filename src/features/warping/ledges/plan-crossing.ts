import { Matrix4, Vector3 } from 'three';
import type { Controller } from '../../../core/index.js';
import type { Climb } from './climb.js';
import { rotationOf, type Ledge, type LedgeFinder } from './find-ledge.js';
import type { Crossing, LedgePath } from './ledge-path.js';
import { Room } from './room.js';

// In metres, for a character of the usual size.
/** What the capsule keeps between itself and the obstacle. */
const GAP = 0.01;
const THICKNESS_STEP = 0.05;
/** How far the top of an obstacle may be from the height of its edge. */
const UNEVEN = 0.2;
/** How far below its start a vault may land. */
const DEEPEST_LANDING = 1;
/** A wrist's place over the edge, as shares of the arm's length: above it, and in from it. */
const [WRIST_HEIGHT, WRIST_INSET] = [0.095, 0.055];
/** The share of a run's speed that a vault keeps. */
const KEPT_SPEED = 0.85;

export interface Plan {
  crossing: Crossing;
  /** Where each wrist goes, in the ledge's frame. */
  wrists: Vector3[];
}

export interface Climber {
  controller: Controller;
  finder: LedgeFinder;
  climb: Climb;
  armLength: number;
  /** 1 for a hand on the left, and -1 for one on the right. */
  sides: number[];
  /** For a vault, the thickest obstacle. */
  maxThickness: number | undefined;
}

/** Where the obstacle's top ends, and its greatest height. */
function measureTop(
  { finder, controller: { sizeFactor } }: Climber,
  frame: Matrix4,
  farthest: number,
): { depth: number; height: number } {
  let [depth, height] = [0, 0];
  const [stride, uneven] = [THICKNESS_STEP * sizeFactor, UNEVEN * sizeFactor];
  for (; depth < farthest; depth += stride) {
    const here = finder.heightAt(frame, 0, depth + stride / 2, uneven + depth);
    if (here === undefined || here < -uneven) break;
    height = Math.max(height, here);
  }
  return { depth, height };
}

/** Hands move together until both have something under them. */
function placeWrists({ finder, climb, armLength, sides, controller }: Climber, frame: Matrix4): Vector3[] {
  const inset = WRIST_INSET * armLength;
  return sides.map((side) => {
    for (let share = 1; share > 0; share -= 0.25) {
      const x = side * share * climb.spread;
      const height = finder.heightAt(frame, x, inset, UNEVEN * controller.sizeFactor);
      if (height !== undefined) return new Vector3(x, height + WRIST_HEIGHT * armLength, inset);
    }
    return new Vector3(0, WRIST_HEIGHT * armLength, inset);
  });
}

/** The way onto or over a ledge, if the capsule has room all along it and somewhere to stand at its end. */
export function planCrossing(climber: Climber, ledge: Ledge): Plan | undefined {
  const { controller, climb, maxThickness } = climber;
  const { radius, position, sizeFactor } = controller;
  const [gap, stride, uneven] = [GAP, THICKNESS_STEP, UNEVEN].map((length) => length * sizeFactor);
  const isVault = maxThickness !== undefined;
  const frame = frameOf(ledge, controller);
  const start = position.clone().applyMatrix4(frame.clone().invert());
  const wrists = placeWrists(climber, frame);
  const grip = wrists[0].clone().lerp(wrists[1], 0.5);

  // Past the hands, the clip's own travel is kept, so that its feet do not slide.
  const hold = climb.rootAt(climb.release, new Vector3()).add(climb.gripAt(climb.release, new Vector3()));
  let distance = Math.max(climb.rootAt(climb.end, new Vector3()).z - hold.z + grip.z, radius / 2);
  const top = measureTop(climber, frame, isVault ? maxThickness + stride : distance);
  if (isVault ? top.depth > maxThickness + gap : top.depth < distance) return undefined;
  if (isVault) distance = Math.max(distance, top.depth + stride + 1.5 * radius);

  const room = new Room(controller, frame);
  // On a top that slopes, a round foot stands higher than the ground under it.
  const highest = Math.max(top.height, Math.abs(wrists[0].y - grip.y));
  const clearance = highest + Math.min(highest, radius / 2) + gap;
  const foot = new Vector3(0, start.y, -radius - gap);
  const approach =
    start.z < foot.z
      ? room.freeShare(start.clone().setY(start.y + gap), foot.clone().setY(start.y + gap))
      : 1;
  // Something low may stand before the wall, and the capsule then rises short of it.
  const wall = approach < 1 ? start.z + (foot.z - start.z) * approach - gap : foot.z;
  const corners = [
    foot.setZ(wall).setY(start.y + gap),
    new Vector3(0, clearance, wall),
    new Vector3(0, clearance, distance),
  ];
  if (room.freeShare(corners[0], corners[1]) < 1 || room.freeShare(corners[1], corners[2]) < 1)
    return undefined;
  const end = room.standUnder(
    corners[2],
    isVault ? start.y - DEEPEST_LANDING * sizeFactor : -uneven - distance,
  );
  if (!end || (isVault && end.y > -uneven)) return undefined;

  const floor = controller.grounded ? start.y : -Infinity;
  return {
    wrists,
    crossing: { start, end, wall, clearance, isVault, radius, grip, floor, runIn: 0, runOut: 0 },
  };
}

/** Has a vault keep the run that it is entered at, as far as there is room and ground beyond it. `pace` is its clip's. */
export function keepRun(controller: Controller, ledge: Ledge, path: LedgePath, pace: number): void {
  const { crossing } = path;
  const frame = frameOf(ledge, controller);
  const across = new Vector3(0, 0, 1).transformDirection(frame);
  const speed = Math.max(controller.velocity.dot(across), 0);
  const room = new Room(controller, frame);
  const uneven = UNEVEN * controller.sizeFactor;
  const above = crossing.end.clone().setY(crossing.end.y + uneven);
  crossing.runIn = speed / pace;
  for (const share of [1, 0.5]) {
    crossing.runOut = (share * KEPT_SPEED * Math.min(speed, controller.requestedSpeed)) / pace;
    const beyond = above.clone().setZ(above.z + path.runAt(path.endTime));
    const landing = room.freeShare(above, beyond) === 1 && room.standUnder(beyond, crossing.end.y - uneven);
    if (landing && Math.abs(landing.y - crossing.end.y) < GAP * controller.sizeFactor) return;
  }
  crossing.runOut = 0;
}

function frameOf(ledge: Ledge, { up }: Controller): Matrix4 {
  return new Matrix4().makeRotationFromQuaternion(rotationOf(ledge, up)).setPosition(ledge.point);
}
