import { Vector3 } from 'three';
import type { Rig } from '../../core/index.js';
import type { Spring } from './definition.js';
import { fleshOf, middleOf, type RestCapsule } from './fit-body.js';

/** In metres: the height of the body for which settings are as given. */
const USUAL_HEIGHT = 1.7;
/** As a share of the height. A shorter bone has no direction to swing in. */
const SHORTEST = 1e-3;
const DOWN = /* @__PURE__ */ new Vector3(0, -1, 0);

/** Where a bone ends at rest: among its children, or else on the far side of its flesh. */
function endOf(rig: Rig, joint: number): Vector3 {
  const start = rig.restPosition(joint);
  const children = rig.parents.flatMap((parent, child) => (parent === joint ? rig.restPosition(child) : []));
  if (children.length > 0) return middleOf(children);
  const flesh = fleshOf(rig)[joint];
  return flesh.length > 0 ? start.lerp(middleOf(flesh), 2) : start;
}

/** A spring for each of these joints that has a length. `radius` is that of the chains, in metres. */
export function findSprings(
  rig: Rig,
  joints: readonly number[],
  capsules: readonly RestCapsule[],
  radius: number,
  shared: Pick<Spring, 'settings' | 'center'>,
): Spring[] {
  const inJoint = (joint: number, point: Vector3): Vector3 =>
    point.clone().applyMatrix4(rig.restMatrices[joint].clone().invert());
  const colliders = capsules.map(({ joint, core }) => ({
    node: rig.nodes[joint],
    offset: inJoint(joint, core.start),
    tail: inJoint(joint, core.end),
  }));
  return joints.flatMap((joint) => {
    const end = endOf(rig, joint);
    if (end.distanceTo(rig.restPosition(joint)) < SHORTEST * rig.height) return [];
    const contacts = capsules.flatMap(({ joint: carrier, core, radius: width }, index) => {
      const nearest = core.distanceSq() > 0 ? core.closestPointToPoint(end, true, new Vector3()) : core.start;
      // Hair is modelled closer than a capsule can follow, and is not to be pushed out of its shape.
      const reach = Math.min(width + radius, nearest.distanceTo(end));
      return rig.isWithin(carrier, joint) ? [] : { collider: colliders[index], reach };
    });
    const scale = rig.height / USUAL_HEIGHT;
    return {
      ...shared,
      node: rig.nodes[joint],
      tail: inJoint(joint, end),
      scale,
      gravityDirection: DOWN,
      contacts,
    };
  });
}
