import type { Capsule, Entity } from '../../core/components.js';
import { leadingGait } from '../graph.js';
import { FIELD, FLAG, PER_LOOP, PER_METRE, whole, writePlace, writeStick } from '../motion.js';
import { canPredict } from '../predicted/state.js';

function flagsOf(entity: Entity & Capsule): number {
  const { grounded, intent, enabled, ignoresControl, takeovers } = entity.controller;
  return (
    (grounded ? FLAG.grounded : 0) |
    (intent.crouch ? FLAG.crouch : 0) |
    (intent.face ? FLAG.faces : 0) |
    (enabled ? 0 : FLAG.disabled) |
    (ignoresControl ? FLAG.ignoresControl : 0) |
    (takeovers[0]?.looksGrounded ? FLAG.looksGrounded : 0) |
    (canPredict(entity) ? 0 : FLAG.unpredictable)
  );
}

/** All of a character's `motion` but its counts. */
export function writeCharacterMotion(motion: number[], entity: Entity & Capsule): void {
  const { controller, animator } = entity;
  const { position, rotation, intent } = controller;
  writePlace(motion, position, rotation);
  writeStick(motion, rotation, intent.move, intent.face);
  motion[FIELD.flags] = flagsOf(entity);
  motion[FIELD.stepOffset] = whole(controller.stepSmoothingOffset * PER_METRE);
  const gait = animator && controller.tuning.rootMotion ? leadingGait(animator) : undefined;
  if (!gait) return;
  motion[FIELD.gait] = [...animator!.clips].findIndex(({ name }) => name === gait.clip.name) + 1;
  motion[FIELD.phase] = whole((gait.time / gait.clip.duration) * PER_LOOP);
}
