import { MathUtils, Vector3 } from 'three';
import { closedShare } from '../../ik/index.js';
import { climbOnto } from '../ledge/climb-onto.js';
import type { Move, Start } from '../move.js';
import type { Traverser } from '../traverser.js';
import { Afloat } from './afloat.js';
import { castFrom, spot } from './surface.js';
import { floatDepth, SWIM_DEPTH, WADE_DEPTH } from './wade.js';

/** Per second: how quickly the water takes up a swimmer's velocity, and how much more for each m/s of difference. */
const [DRAG, SPLASH_DRAG] = [2.6, 0.9];
/** How quickly it settles at the surface, per second. */
const FLOAT = 2.2;
/** The share of `diveSpeed` at which it comes up by itself: at rest, and while it swims on. */
const [BUOYANCY, SWIMMING_BUOYANCY] = [0.8, 0.6];
/** As shares of `speed`: it starts its stroke above the first, and treads water again below the second. */
const [STROKE, TREAD] = [0.3, 0.18];
// In metres, for a body of 1.8 m.
/** The tallest step of the bottom that it swims up over, and how far ahead of the capsule it sees one. */
const [STEP, LOOK_AHEAD] = [0.5, 0.15];
/** The highest bank above the water that it climbs onto, and how deep under the surface it may be to do so. */
const [HIGHEST_BANK, NEAR_SURFACE] = [0.75, 0.3];
/** How quickly the drawn body follows its way, and the most that it pitches, in radians. */
const [PITCH_SHARPNESS, STEEPEST_PITCH] = [5, 1.35];

const wanted = /* @__PURE__ */ new Vector3();
const vector = /* @__PURE__ */ new Vector3();
const place = /* @__PURE__ */ new Vector3();

class SwimState extends Afloat {
  isStroking = false;
  /** The drawn body's pitch in radians, how far it lies along its way, and how far it is under, at the last two ticks. */
  readonly lie = new Vector3();
  readonly previousLie = new Vector3();
}

function wantedRise(traverser: Traverser): number {
  const { controller, depth, effort, scale } = traverser;
  const { up, radius, position } = controller;
  const { jumpHeld, move } = traverser.control;
  const speed = traverser.setting('swim', 'diveSpeed');
  const asked = traverser.wantsCrouch
    ? -1
    : jumpHeld || traverser.wantsJump
      ? 1
      : MathUtils.clamp(move.dot(up) || 0, -1, 1);
  const drift = MathUtils.lerp(BUOYANCY, SWIMMING_BUOYANCY, effort);
  let rise = Math.min(
    speed * (Math.abs(asked) > 0.2 ? asked : drift),
    FLOAT * (depth - floatDepth(traverser)),
  );
  if (effort > 0 && controller.contacts.length > 0) {
    vector.copy(position).addScaledVector(traverser.stick, radius + LOOK_AHEAD * scale);
    if (traverser.terrain.ground(vector, STEP * scale, 0, spot)) rise = Math.max(rise, speed / 2);
  }
  return rise;
}

function tryClimbingOut(traverser: Traverser): boolean {
  const { controller, stick, depth, scale } = traverser;
  if (depth > floatDepth(traverser) + NEAR_SURFACE * scale || traverser.wantsCrouch) return false;
  const pushes = controller.contacts.some(({ normal }) => normal.dot(stick) < -0.5);
  return (
    (pushes || traverser.wantsJump) &&
    climbOnto(traverser, STEP * scale, depth + HIGHEST_BANK * scale, 'mantle')
  );
}

function settleBody(traverser: Traverser, state: SwimState, dt: number): void {
  const { way, lie } = state;
  const [rise, ahead] = [way.dot(traverser.controller.up), way.dot(traverser.facing)];
  const under = MathUtils.smoothstep(traverser.depth / floatDepth(traverser), 1.05, 1.5);
  const isDriven = traverser.effort > 0 || traverser.wantsCrouch || !!traverser.control.jumpHeld;
  // It strokes only where it goes head first, so not sideways, and not as it bobs at the surface.
  const speed = Math.hypot(Math.max(ahead, 0), rise < 0 && traverser.wantsCrouch ? rise : rise * under);
  const isAtWall =
    isDriven && castFrom(traverser, traverser.build.head / 2, traverser.facing, traverser.build.arm);
  state.isStroking =
    isDriven && !isAtWall && speed > (state.isStroking ? TREAD : STROKE) * traverser.setting('swim', 'speed');
  const isLevel = !state.isStroking || (under === 0 && !traverser.wantsCrouch);
  const pitch = isLevel
    ? 0
    : MathUtils.clamp(Math.atan2(rise, Math.max(ahead, 0)), -STEEPEST_PITCH, STEEPEST_PITCH);
  state.previousLie.copy(lie);
  lie.lerp(vector.set(pitch, Number(state.isStroking), under), closedShare(PITCH_SHARPNESS, dt));
}

export const swim: Move<SwimState> = {
  name: 'swim',
  shownAs: 'swim',
  traits: { looksGrounded: true, fade: 0.35 },
  drawnFrom: ['lie'],
  steering: 0.4,
  yieldsTo: ['ladders'],
  createState: () => new SwimState(),
  update(traverser, state, dt) {
    const { controller, depth } = traverser;
    if (depth < (controller.grounded ? 1 : 0.6) * WADE_DEPTH * floatDepth(traverser))
      return traverser.leave();
    traverser.memory.recover();
    if (tryClimbingOut(traverser)) return;
    if (!state.readWay(traverser, dt)) return;
    wanted.copy(traverser.stick).multiplyScalar(traverser.effort * traverser.setting('swim', 'speed'));
    wanted.addScaledVector(controller.up, wantedRise(traverser));
    settleBody(traverser, state, dt);
    const drag = DRAG + (SPLASH_DRAG * state.way.distanceTo(wanted)) / Math.sqrt(traverser.scale);
    state.way.lerp(wanted, closedShare(drag, dt));
    state.writeVelocity(traverser);
  },
  animation(traverser, { isStroking, way }) {
    const { swim, swimIdle } = traverser.clips;
    const clip = isStroking ? (swim ?? swimIdle) : (swimIdle ?? swim);
    const pace = MathUtils.clamp(way.length() / (1.7 * Math.sqrt(traverser.scale)), 0.6, 1.6);
    return clip && { clip: clip.name, speed: clip === swim ? pace : 1 };
  },
  // Swimming clips put their origin anywhere from the bottom to the surface, so the head is what is placed.
  draw({ controller, clips, build }, { lie, previousLie }, pose, stance) {
    if (!clips.swim && !clips.swimIdle) return;
    const { x: pitch, y: lying, z: under } = vector.lerpVectors(previousLie, lie, pose.alpha);
    const diving = lying * Math.max(under, Math.sin(-pitch));
    const height = MathUtils.lerp(
      build.head - 0.04 * build.height * lying,
      build.height * (0.5 + 0.3 * Math.sin(pitch)),
      diving,
    );
    wanted.set(0, 0, 1).transformDirection(pose.modelMatrix);
    place.setFromMatrixPosition(pose.modelMatrix).addScaledVector(controller.up, height);
    stance.pin(build.joints!.head, place.addScaledVector(wanted, controller.radius * (0.2 + 0.5 * lying)));
    stance.turn.setFromAxisAngle(wanted.cross(controller.up), pitch);
  },
};

export const startSwim: Start = {
  option: 'swim',
  tryStart(traverser) {
    if (traverser.depth < SWIM_DEPTH * floatDepth(traverser)) return false;
    traverser.enter(swim);
    return true;
  },
};
