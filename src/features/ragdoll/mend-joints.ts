import { Quaternion, Vector3 } from 'three';
import { shiftLimb } from './bodies.js';
import type { Limb } from './limb.js';
import { anglesOf } from './muscles.js';

/** The widest gap that is left in a joint, in metres, and the most that it is left bent back past its limit, in radians. */
const WIDEST_GAP = 0.01;
const MOST_OVERSHOOT = 0.08;

const HINGE = /* @__PURE__ */ new Vector3(0, 0, 1);
const gap = /* @__PURE__ */ new Vector3();
const travel = /* @__PURE__ */ new Vector3();
const angles = /* @__PURE__ */ new Vector3();
const turn = /* @__PURE__ */ new Quaternion();

/**
 * Rapier stops a fast body short of a surface that it would pass through, while the rest of its chain goes on.
 * This takes back whichever side of each joint went too far. Moving the other would put it through that surface.
 */
export function mendJoints(limbs: readonly Limb[]): void {
  for (let index = 1; index < limbs.length; index++) {
    const limb = limbs[index];
    const { anchor, current, least, body } = limb;
    const parent = limb.parent!;
    const width = parent.current.toWorld(anchor, gap).sub(current.position).length();
    if (width > WIDEST_GAP) {
      gap.setLength(width - WIDEST_GAP);
      const isAhead = travel.subVectors(parent.current.position, parent.previous.position).dot(gap) < 0;
      if (isAhead) shiftLimb(limb, gap);
      else {
        gap.negate();
        for (let earlier = 0; earlier < index; earlier++) shiftLimb(limbs[earlier], gap);
      }
    }
    const excess = least.z - MOST_OVERSHOOT - anglesOf(limb, parent.current, current, angles).z;
    if (excess > 0) body!.setRotation(current.rotation.multiply(turn.setFromAxisAngle(HINGE, excess)), true);
  }
}
