import { Matrix4, Quaternion, Vector3 } from 'three';

/** One limb as its rig's rest pose has it, in model space. */
export interface LimbSpec {
  name: string;
  joint: number;
  /** The index of the limb that it hangs from, which comes before it, or -1. */
  parent: number;
  /** Its body's axes: X runs along it, and it bends about Z, toward Y. */
  frame: Quaternion;
  length: number;
  /** Its frame in the middle of its range, with its parent at rest. */
  centre: Quaternion;
  /** How far it turns each way from there about X, Y and Z, in radians. */
  range: Vector3;
  shape: 'capsule' | 'box';
  /** Its mass, relative to the others'. Default: by its volume. */
  share?: number;
}

/** A hinge's stop is short of straight by this many radians, since a hard landing presses a little past it. */
const STRAIGHTEST = 0.18;
/** A limb that rests bent by more than the angle with this sine shows which way it bends. */
const CLEARLY_BENT = 0.3;

/** The frame whose X is `along`, and whose Y is as near to `toward` as can be. */
export function frameOf(along: Vector3, toward: Vector3): Quaternion {
  const x = along.lengthSq() > 0 ? along.clone().normalize() : new Vector3(0, 1, 0);
  const z = x.clone().cross(toward);
  if (z.lengthSq() < 1e-6) z.set(x.y - x.z, x.z - x.x, x.x - x.y);
  z.normalize();
  return new Quaternion().setFromRotationMatrix(new Matrix4().makeBasis(x, z.clone().cross(x), z));
}

export function bent(frame: Quaternion, angle: number): Quaternion {
  return new Quaternion().setFromAxisAngle(new Vector3(0, 0, 1), angle).premultiply(frame);
}

/** The frames of two limbs that share a hinge. If they rest straight, the lower one bends toward `usual`. */
export function hingeFrames(upper: Vector3, lower: Vector3, usual: Vector3): [Quaternion, Quaternion] {
  const aside = lower.clone().normalize().projectOnPlane(upper);
  const top = frameOf(upper, aside.length() > CLEARLY_BENT ? aside : usual);
  return [top, frameOf(lower, new Vector3(0, 0, 1).applyQuaternion(top).cross(lower))];
}

/** The range of a hinge that bends from nearly straight with `upper` to `most` radians. */
export function hingeRange(upper: Quaternion, most: number): Pick<LimbSpec, 'centre' | 'range'> {
  return {
    centre: bent(upper, (most + STRAIGHTEST) / 2),
    range: new Vector3(0.04, 0.04, (most - STRAIGHTEST) / 2),
  };
}
