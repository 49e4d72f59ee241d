import { MathUtils, Vector3 } from 'three';
import { sweepCapsule } from '../../../core/index.js';
import { findLedge, mantle, vault } from '../../warping/index.js';
import { Hold } from '../hold.js';
import type { Move } from '../move.js';
import { spot } from '../moves/surface.js';
import type { Traverser } from '../traverser.js';

// In metres and m/s, for a body of 1.8 m.
/** How far the wall may be from the capsule, and what the capsule keeps from the edge. */
const [REACH, GAP] = [0.6, 0.02];
/** How far the top may be from the height of the edge. */
const UNEVEN = 0.25;
const SPEED = 2.4;

const vector = /* @__PURE__ */ new Vector3();

class ClimbState extends Hold {
  /** The capsule goes up from the first to the second, and across to the third. */
  readonly start = new Vector3();
  readonly corner = new Vector3();
  readonly end = new Vector3();
}

/** Gets a character that has no clip or no arms for a mantle onto a ledge. */
export const plainClimb: Move<ClimbState> = {
  name: 'climb',
  shownAs: 'mantle',
  traits: { ignoresControl: true, looksGrounded: true },
  createState: () => new ClimbState(),
  update(traverser, state, dt) {
    const { start, corner, end } = state;
    const { radius } = traverser.controller;
    const rise = start.distanceTo(corner);
    const length = rise + corner.distanceTo(end);
    const duration = length / (SPEED * Math.sqrt(traverser.scale));
    if (state.age - dt >= duration || state.isTornAway(traverser, dt)) return state.letGo(traverser);
    const hasTop = traverser.terrain.ground(state.toWorld(vector.copy(end)), radius, radius, spot);
    state.hangFrom(traverser, hasTop ? spot.collider : null);
    const gone = length * MathUtils.smoothstep(state.age, 0, duration);
    if (gone < rise) state.place.lerpVectors(start, corner, gone / rise);
    else state.place.lerpVectors(corner, end, (gone - rise) / (length - rise));
  },
  follow(traverser, state, dt) {
    state.moveWithCarrier(traverser);
    state.pullCapsule(traverser, dt);
  },
};

function climbPlainly(
  traverser: Traverser,
  direction: Vector3,
  minHeight: number,
  maxHeight: number,
): boolean {
  const { controller, scale } = traverser;
  const { position, up, radius } = controller;
  const ledge = findLedge(traverser.course.app.sim, traverser.entity, {
    direction,
    minHeight,
    maxHeight,
    reach: REACH * scale,
  });
  if (!ledge) return false;
  const corner = position.clone().addScaledVector(up, ledge.height + GAP * scale);
  const end = ledge.point
    .clone()
    .addScaledVector(up, GAP * scale)
    .addScaledVector(ledge.normal, -radius);
  if (sweepCapsule(controller, position, corner) || sweepCapsule(controller, corner, end)) return false;
  if (!traverser.terrain.ground(end, 0, UNEVEN * scale, spot)) return false;
  const state = traverser.enter(plainClimb);
  state.place.copy(state.start.copy(position));
  state.corner.copy(corner);
  state.end.copy(spot.point);
  state.facing.copy(ledge.normal).negate();
  state.begin(traverser);
  return true;
}

/** Gets onto the ledge ahead if there is one between these heights with room on it. Returns whether it began to. */
export function climbOnto(
  traverser: Traverser,
  minHeight: number,
  maxHeight: number,
  role: 'mantle' | 'pullUp',
  direction = traverser.heading,
): boolean {
  const { entity, clips, build } = traverser;
  const clip = build.joints && (clips[role] ?? clips.mantle);
  if (maxHeight < minHeight) return false;
  if (!clip) return climbPlainly(traverser, direction, minHeight, maxHeight);
  const options = { clip, direction, minHeight, maxHeight, reach: REACH * traverser.scale };
  if (!mantle(traverser.course.app.sim, entity, options)) return false;
  traverser.leave();
  return true;
}

/** Vaults what is ahead if that is low and thin. Returns whether it began to. */
export function vaultOver({ course, entity, clips, build, heading }: Traverser): boolean {
  return (
    !!build.joints &&
    !!clips.vault &&
    !!vault(course.app.sim, entity, { clip: clips.vault, direction: heading })
  );
}
