import { MathUtils, Vector3 } from 'three';
import { sweepCapsule } from '../../../core/index.js';
import type { Start } from '../move.js';
import { spot } from '../moves/surface.js';
import type { Traverser } from '../traverser.js';
import { FLOOR_OVER, FLOOR_UNDER, ladder, ladderTop, placeOnRungs, placeOverTop, setTop } from './climb.js';
import type { Route } from './route.js';
import { LadderState, TOP_END, TOP_START } from './state.js';

// In metres, for a body of 1.8 m.
/** How far from its place on a ladder the capsule gets on: out from the rungs, and beyond their ends. */
const [REACH, BESIDE] = [0.22, 0.15];
/** The cosine of the most that the stick may be off the way to the ladder. */
const MEANT = 0.6;
/** From the top, it gets on only where the floor beyond the ladder is at least this far down. */
const LEAST_DROP = 1;

const trial = /* @__PURE__ */ new LadderState();
const feet = /* @__PURE__ */ new Vector3();
const vector = /* @__PURE__ */ new Vector3();

function getOnTop(traverser: Traverser, route: Route, distance: number): boolean {
  const { controller, scale } = traverser;
  const { up, radius } = controller;
  const aboveLast = feet.dot(route.rungs.up) - route.rungAt(route.lastRung, vector).dot(route.rungs.up);
  const isAtTop = aboveLast > -FLOOR_UNDER * scale && aboveLast < FLOOR_OVER * scale;
  if (!controller.grounded || !isAtTop || distance > route.standOff(radius) + REACH * scale) return false;
  trial.side = -trial.side;
  const far = trial.route(traverser)!;
  setTop(trial, far, feet);
  placeOnRungs(traverser, trial, far, trial.topStep / 2 + TOP_START);
  const below = trial.toWorld(trial.place.clone());
  const level = below.clone().addScaledVector(up, controller.position.dot(up) - below.dot(up) + radius);
  const isFree =
    !traverser.terrain.ground(level, 0, radius + LEAST_DROP * scale, spot) &&
    !sweepCapsule(controller, level, below);
  if (!isFree) {
    trial.side = -trial.side;
    return false;
  }
  trial.previousCycle = trial.cycle = trial.topStep / 2 + TOP_END;
  trial.direction = -1;
  placeOverTop(traverser, trial, far);
  return enter(traverser, ladderTop);
}

function getOnRungs(traverser: Traverser, route: Route, distance: number): boolean {
  const { controller, scale } = traverser;
  const standOff = route.standOff(controller.radius);
  const cycle = route.cycleAt(feet);
  const rung = route.rungBeside(feet);
  const isUnderTop = controller.grounded ? rung < route.lastRung - 1 : cycle < route.lastCycle + 1;
  const isInReach = rung + route.handLead >= 0 && isUnderTop;
  if (!isInReach || distance > standOff + REACH * scale) return false;
  trial.previousCycle = trial.cycle = cycle;
  trial.direction = 1;
  trial.topStep = 0;
  trial.top.set(0, 0, 0);
  placeOnRungs(traverser, trial, route);
  // A wall between the character and the ladder.
  vector.copy(controller.position).addScaledVector(controller.up, controller.height / 2);
  const inward = trial.turnToWorld(trial.facing.clone());
  if (
    traverser.terrain.cast(
      vector,
      inward,
      Math.max(distance - route.rungs.halfDepth - BESIDE * scale, 0),
      spot,
    )
  )
    return false;
  return enter(traverser, ladder);
}

function enter(traverser: Traverser, move: typeof ladder): true {
  traverser.enter(move).copy(trial).begin(traverser);
  return true;
}

/** `trial` has the ladder and its frame, and `feet` are in that frame. */
function tryRow(traverser: Traverser): boolean {
  const { controller, build, scale } = traverser;
  const { across, normal, halfWidth, tops } = traverser.course.ladders.byId[trial.ladder]!.rows[trial.row];
  const offset = vector.subVectors(feet, tops[0]).dot(across);
  if (Math.abs(offset) > halfWidth + BESIDE * scale) return false;
  const room = Math.max(halfWidth - 2 * build.halfWidth, 0);
  trial.offset = MathUtils.clamp(offset, -room, room);
  const anySide = trial.route(traverser)!;
  const rung = MathUtils.clamp(anySide.rungBeside(feet), 0, anySide.lastRung);
  const distance = feet.dot(normal) - anySide.rungAt(rung, vector).dot(normal);
  trial.side = distance < 0 ? -1 : 1;
  const route = trial.route(traverser)!;
  // In the air it catches a ladder that it faces. On its feet or in the water, it must be sent there.
  const isFalling = !controller.grounded && !traverser.entity.movementMode;
  const way = isFalling ? traverser.heading : traverser.stick;
  if (-trial.turnToWorld(vector.copy(route.outward)).dot(way) < MEANT) return false;
  return (
    getOnTop(traverser, route, Math.abs(distance)) ||
    getOnRungs(traverser, trial.route(traverser)!, Math.abs(distance))
  );
}

export const startLadder: Start = {
  option: 'ladders',
  needsHands: true,
  tryStart(traverser) {
    const { controller, memory, course } = traverser;
    if (memory.grabWait > 0 || traverser.wantsCrouch || (controller.grounded && traverser.effort === 0))
      return false;
    const { byId } = course.ladders;
    for (trial.ladder = 0; trial.ladder < byId.length; trial.ladder++) {
      const volume = byId[trial.ladder];
      if (!volume) continue;
      volume.readFrame(trial.position, trial.rotation);
      trial.rememberFrame();
      trial.toLocal(feet.copy(controller.position));
      for (trial.row = 0; trial.row < volume.rows.length; trial.row++) if (tryRow(traverser)) return true;
    }
    return false;
  },
};
