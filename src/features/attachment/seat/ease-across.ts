import { MathUtils, Quaternion, Vector3 } from 'three';
import type { App, Entity } from '../../../core/index.js';
import { ORDER, trunkOf } from '../../ik/index.js';
import { POSE_FADE } from '../clips.js';

/** A longer move than this many of its own heights is shown as a cut. */
const FARTHEST = 1.5;

const UNTURNED = /* @__PURE__ */ new Quaternion();
const point = /* @__PURE__ */ new Vector3();
const shift = /* @__PURE__ */ new Vector3();
const turn = /* @__PURE__ */ new Quaternion();
const stops = /* @__PURE__ */ new WeakMap<Entity, () => void>();

/** Has the drawn body travel from where the capsule was to where it has just been put. No tick reads it. */
export function easeAcross({ sim }: App, entity: Entity, from: Vector3, fromRotation: Quaternion): void {
  const { character, characterView, controller } = entity;
  stops.get(entity)?.();
  if (!character || !characterView || !controller || sim.tick === 0) return;
  const gap = from.clone().sub(controller.position);
  if (gap.length() > FARTHEST * controller.height) return;
  const twist = controller.rotation.clone().invert().premultiply(fromRotation);
  const { rig } = character;
  const trunk = trunkOf(rig, rig.feet.length > 0 ? rig.feet : [0]);
  const [start, { cuts }] = [sim.tick, controller];
  const stop = sim.addPoseStep(
    entity,
    (pose) => {
      const left = 1 - MathUtils.smoothstep((sim.tick - 1 + pose.alpha - start) * sim.dt, 0, POSE_FADE);
      if (left === 0 || controller.cuts !== cuts || pose.rig !== rig) return stop();
      pose.setPosition(trunk, pose.getPosition(trunk, point).add(shift.copy(gap).multiplyScalar(left)));
      pose.rotate(trunk, turn.slerpQuaternions(UNTURNED, twist, left));
    },
    // After foot placement, which would hold the feet to the ground on the way.
    ORDER.ledge,
  );
  stops.set(entity, stop);
}
