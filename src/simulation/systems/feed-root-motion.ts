import type { Context } from '../schedule.js';

/** Hands each character's root motion for this tick to its controller. */
export function feedRootMotion({ queries }: Context): void {
  const { entities } = queries.driven;
  for (let index = 0; index < entities.length; index++) {
    const { animator, controller } = entities[index];
    const { motion, drive, heightWeight, steering } = animator.mixer.tick;
    const request = controller.rootMotion;
    // The delta is already weighted, and the controller weighs the travel over the ground again.
    const { x, y, z } = motion.translation;
    if (drive > 0) request.translation.set(x / drive, y, z / drive);
    request.yaw = motion.yaw;
    request.weight = drive;
    request.heightWeight = heightWeight;
    request.steering = steering;
  }
}
