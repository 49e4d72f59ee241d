import { MathUtils, Quaternion, type Vector3 } from 'three';
import type { SavedFields } from '../../../core/index.js';
import { lowestPoint } from '../bodies.js';
import type { Limb } from '../limb.js';

/** How far a humanoid's joints end toward its rest pose, which lies flat. The remainder makes each body its own. */
const STRAIGHTENED = 0.75;
/** How far joints give toward the middle of their range on the way down, so that it crumples and is no plank. */
const CRUMPLED = 0.7;

const turn = /* @__PURE__ */ new Quaternion();

/** A limb's rotation in its parent's frame, or the root's in the world. */
function turnOf({ parent, current }: Limb): Quaternion {
  return (parent?.current.rotation.clone().invert() ?? new Quaternion()).multiply(current.rotation);
}

/** The root's rotation once a person lies with the head toward `heading`, or an animal on its side. */
function lyingRotation({ plan, current }: Limb, heading: Vector3, up: Vector3): Quaternion {
  const rotation = current.rotation.clone();
  const axis = (own: Vector3): Vector3 => own.clone().applyQuaternion(rotation);
  const side = plan.isHumanoid ? heading.clone() : axis(plan.front).cross(up).normalize();
  if (side.lengthSq() === 0) side.copy(heading);
  if (side.dot(heading) < 0) side.negate();
  rotation.premultiply(turn.setFromUnitVectors(axis(plan.top), side));
  const front = plan.isHumanoid ? up.clone() : side.cross(up);
  if (front.dot(axis(plan.front)) < 0) front.negate();
  return rotation.premultiply(turn.setFromUnitVectors(axis(plan.front), front));
}

/** The poses from the one in which a body began to collapse to the one in which it lies. */
export class CollapsePose {
  private readonly from: Quaternion[];
  private readonly to: Quaternion[];

  /** It starts and ends as the limbs are now. */
  constructor(private readonly limbs: readonly Limb[]) {
    this.from = limbs.map(turnOf);
    this.to = limbs.map(turnOf);
  }

  /** Has it end on the ground, toward a level direction. */
  topple(heading: Vector3, up: Vector3): void {
    this.limbs.forEach((limb, index) => {
      const { parent, plan } = limb;
      if (!parent) this.to[index] = lyingRotation(limb, heading, up);
      else if (plan.isHumanoid)
        this.to[index].slerp(turn.copy(parent.plan.frame).invert().multiply(plan.frame), STRAIGHTENED);
    });
  }

  /** Sets the limbs' targets, with the root above `feet` and the lowest limb level with them. `share` runs from 0 to 1. */
  aim(share: number, feet: Vector3, up: Vector3): void {
    const { limbs, from, to } = this;
    const crumple = CRUMPLED * Math.sin(Math.PI * share) ** 2;
    let lowest = Infinity;
    limbs.forEach(({ parent, plan, anchor, target }, index) => {
      // The root gathers speed, as anything does that topples.
      const done = parent ? MathUtils.smoothstep(share, 0, 1) : share ** 2;
      target.rotation.slerpQuaternions(from[index], to[index], done);
      if (parent) {
        target.rotation.slerp(plan.centre, crumple).premultiply(parent.target.rotation);
        parent.target.toWorld(anchor, target.position);
      } else target.position.copy(feet);
      lowest = Math.min(lowest, lowestPoint(plan, target, up));
    });
    for (const { target } of limbs) target.position.addScaledVector(up, feet.dot(up) - lowest);
  }

  save(): SavedFields {
    const [from, to] = [this.from, this.to].map((turns) => turns.map((each) => each.toArray()));
    return { from, to };
  }

  load(saved: SavedFields): void {
    for (const end of ['from', 'to'] as const)
      this[end].forEach((each, index) => each.fromArray((saved[end] as number[][])[index]));
  }
}
