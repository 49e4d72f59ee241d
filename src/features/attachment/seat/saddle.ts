import { Vector3 } from 'three';
import type { CharacterAsset, Clip, Rig } from '../../../core/index.js';
import { visitFlesh } from '../../ragdoll/index.js';

/** A saddle lies this share of the way from the hind feet to the front ones. */
const SADDLE_PLACE = 0.62;
/** As shares of a body's height: how far from the midline a spine may be, and the patch of skin that is sat on. */
const MIDLINE = 0.02;
const PATCH = 0.04;
/** As shares of a person's height: from the hip joints down to the seat, and from the neck back to a rider. */
const FLESH = 0.05;
const BEHIND_NECK = 0.09;

const saddles = /* @__PURE__ */ new WeakMap<Rig, Map<number, Vector3>>();
const seats = /* @__PURE__ */ new WeakMap<Clip, Vector3>();

/** The joint that a rider sits over: one in the middle of an animal's back, or the one under a person's neck. */
export function saddleJointOf({ rig, humanoid }: CharacterAsset): number {
  if (humanoid) return rig.parents[rig.joint(humanoid.neck ?? humanoid.head)];
  const along = rig.feet.map((foot) => rig.restPosition(foot).z);
  const goal =
    along.length > 2 ? Math.min(...along) + SADDLE_PLACE * (Math.max(...along) - Math.min(...along)) : 0;
  const hips = Math.max(rig.hips, 0);
  const spine = rig.chainTo(rig.head >= 0 ? rig.head : hips).filter((joint) => {
    const { x, y } = rig.restPosition(joint);
    return Math.abs(x) < MIDLINE * rig.height && y > rig.restPosition(hips).y / 2;
  });
  const gap = (joint: number): number => Math.abs(rig.restPosition(joint).z - goal);
  return spine.sort((a, b) => gap(a) - gap(b)).at(0) ?? hips;
}

function measureSaddle({ rig, humanoid }: CharacterAsset, joint: number): Vector3 {
  const origin = rig.restPosition(joint);
  if (humanoid) {
    const neck = rig.joint(humanoid.neck ?? humanoid.head);
    if (joint !== rig.parents[neck]) return new Vector3();
    return rig
      .restPosition(neck)
      .sub(origin)
      .addScaledVector({ x: 0, y: 0, z: -1 }, BEHIND_NECK * rig.height);
  }
  const above: Vector3[] = [];
  const note = (_: number, point: Vector3): void =>
    void (point.y > origin.y && above.push(point.sub(origin)));
  visitFlesh(rig, note, note);
  const aside = ({ x, z }: Vector3): number => Math.hypot(x, z);
  // A coarse mesh may have no vertex in the patch, which then grows to the nearest.
  const patch = PATCH * rig.height + above.reduce((least, point) => Math.min(least, aside(point)), Infinity);
  return new Vector3(
    0,
    above.reduce((top, point) => (aside(point) <= patch ? Math.max(top, point.y) : top), 0),
    0,
  );
}

/** From a mount's joint to the place on its skin where a rider sits, as the mount rests. */
export function saddleOf(mount: CharacterAsset, joint: number): Readonly<Vector3> {
  if (!saddles.has(mount.rig)) saddles.set(mount.rig, new Map());
  const known = saddles.get(mount.rig)!;
  if (!known.has(joint)) known.set(joint, measureSaddle(mount, joint));
  return known.get(joint)!;
}

function measureSeat({ rig, humanoid }: CharacterAsset, clip: Clip): Vector3 {
  const joints = humanoid ? [humanoid.leftUpperLeg, humanoid.rightUpperLeg] : [Math.max(rig.hips, 0)];
  const seat = new Vector3(0, -FLESH * rig.height, 0);
  clip.readPose(0, (pose) =>
    joints.forEach((joint) =>
      seat.addScaledVector(pose.getPosition(joint, new Vector3()), 1 / joints.length),
    ),
  );
  return seat;
}

/** From a character's origin to what it sits on in a clip. */
export function seatOf(rider: CharacterAsset, clip: Clip): Readonly<Vector3> {
  if (!seats.has(clip)) seats.set(clip, measureSeat(rider, clip));
  return seats.get(clip)!;
}
