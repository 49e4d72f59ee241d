import { Quaternion, Vector3 } from 'three';
import type { Clip, Entity } from '../../../core/index.js';
import { chooseClip } from '../clips.js';
import type { Carrier } from './carrier.js';
import { saddleOf, seatOf } from './saddle.js';

/** The options of `attach`, as they are saved. */
export type SeatPlan = {
  /** What `point` is: the rider's origin, or what it sits on. A `saddle` is measured from the mount. */
  kind: 'origin' | 'seat' | 'saddle';
  point: number[];
  rotation: number[];
  clip: string | false | null;
  steer: boolean;
};

const offset = /* @__PURE__ */ new Vector3();
const arm = /* @__PURE__ */ new Vector3();
const turn = /* @__PURE__ */ new Quaternion();

/** Astride a character, and as on a chair anywhere else. */
export function seatedClip({ character }: Entity, carrier: Carrier, { clip }: SeatPlan): Clip | undefined {
  return character && chooseClip(character, carrier.entity?.controller ? 'ride' : 'sit', clip);
}

/** Turns the parent's place into the rider's. It measures both models afresh, since either may be replaced. */
export function applySeat(
  rider: Entity,
  carrier: Carrier,
  plan: SeatPlan,
  position: Vector3,
  rotation: Quaternion,
): void {
  const mount = carrier.entity;
  offset.fromArray(plan.point);
  turn.fromArray(plan.rotation);
  if (plan.kind === 'saddle' && mount?.character)
    offset.copy(saddleOf(mount.character, carrier.jointIndex)).multiply(mount.object3d!.scale);
  else if (plan.kind === 'saddle') offset.set(0, mount?.controller?.height ?? 0, 0);
  const clip = plan.kind === 'origin' ? undefined : seatedClip(rider, carrier, plan);
  if (clip) offset.sub(arm.copy(seatOf(rider.character!, clip)).applyQuaternion(turn));
  position.add(offset.applyQuaternion(rotation));
  rotation.multiply(turn);
}
