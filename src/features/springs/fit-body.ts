import { Box3, Line3, Vector3 } from 'three';
import type { Rig } from '../../core/index.js';
import { visitFlesh } from '../ragdoll/index.js';

/** As a share of the height. Flesh that is smaller across, as a finger is, counts with the joint above it. */
const SMALLEST = 0.12;
/** The share of a limb's vertices that its capsule holds. The rest are corners, buckles and ears. */
const HELD = 0.7;
/** For each joint. More would not change a capsule. */
const MOST_POINTS = 400;

/** A capsule that moves with a joint, in model space at rest. */
export interface RestCapsule {
  joint: number;
  core: Line3;
  radius: number;
}

const known = /* @__PURE__ */ new WeakMap<Rig, Vector3[][]>();

/** For each joint, a sample of the vertices that it moves most, in model space at rest. */
export function fleshOf(rig: Rig): readonly (readonly Vector3[])[] {
  if (known.has(rig)) return known.get(rig)!;
  const all = rig.parents.map((): Vector3[] => []);
  const add = (joint: number, point: Vector3): void => void all[joint].push(point);
  visitFlesh(rig, add, add);
  const thin = (points: Vector3[]): Vector3[] =>
    points.filter((_, at) => at % Math.ceil(points.length / MOST_POINTS) === 0);
  return known.set(rig, all.map(thin)).get(rig)!;
}

export const middleOf = (points: readonly Vector3[]): Vector3 =>
  new Box3().setFromPoints([...points]).getCenter(new Vector3());

/** The direction in which offsets spread most, by power iteration. */
function longAxis(offsets: Vector3[]): Vector3 {
  let axis = offsets.reduce((far, offset) => (offset.lengthSq() > far.lengthSq() ? offset : far));
  for (let pass = 0; pass < 16; pass++)
    axis = offsets
      .reduce((sum, offset) => sum.addScaledVector(offset, offset.dot(axis)), new Vector3())
      .normalize();
  return axis;
}

function capsuleAround(joint: number, points: readonly Vector3[]): RestCapsule {
  const middle = middleOf(points);
  const offsets = points.map((point) => point.clone().sub(middle));
  const axis = longAxis(offsets);
  const along = Float64Array.from(offsets, (offset) => offset.dot(axis)).sort();
  const across = Float64Array.from(offsets, (offset) => offset.projectOnPlane(axis).length()).sort();
  const radius = across[Math.floor(HELD * across.length)];
  // The caps reach a little past the flesh, so that one limb's capsule meets the next with no groove between.
  const ends = [Math.min(along[0] + 0.7 * radius, 0), Math.max(along.at(-1)! - 0.7 * radius, 0)];
  return { joint, radius, core: new Line3(...ends.map((end) => middle.clone().addScaledVector(axis, end))) };
}

/** Capsules round a body's flesh, but for that of the joints that swing. */
export function fitBody(rig: Rig, swings: (joint: number) => boolean): RestCapsule[] {
  const flesh = fleshOf(rig).map((points) => [...points]);
  const capsules: RestCapsule[] = [];
  for (let joint = flesh.length - 1; joint >= 0; joint--) {
    if (swings(joint)) continue;
    const size = new Box3().setFromPoints(flesh[joint]).getSize(new Vector3()).length();
    if (size >= SMALLEST * rig.height) capsules.push(capsuleAround(joint, flesh[joint]));
    else flesh[rig.parents[joint]]?.push(...flesh[joint]);
  }
  return capsules.reverse();
}
