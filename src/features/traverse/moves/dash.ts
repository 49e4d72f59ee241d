import { Vector3 } from 'three';
import { TIME_TOLERANCE } from '../../../core/index.js';
import type { Move, Start } from '../move.js';

/** In rad/s. */
const TURN_SPEED = 30;

export const dash: Move<{ age: number; direction: Vector3 }> = {
  name: 'dash',
  shownAs: 'dash',
  traits: { fade: 0.08 },
  yieldsTo: ['swim', 'ledges', 'wallRun'],
  createState: () => ({ age: 0, direction: new Vector3() }),
  update(traverser, { age, direction }, dt) {
    const { controller, memory } = traverser;
    const duration = traverser.setting('dash', 'duration');
    const left = duration - (age - dt);
    const isOver = left <= TIME_TOLERANCE || (traverser.wantsJump && controller.grounded);
    // The last tick goes only as far as is left, so the distance is the same at any tick rate.
    const burst = (traverser.setting('dash', 'distance') / duration) * Math.min(left / dt, 1);
    const runsOn = controller.requestedSpeed * Math.max(traverser.stick.dot(direction), 0);
    controller.velocity.copy(direction).multiplyScalar(isOver ? runsOn : burst);
    if (!controller.grounded) controller.velocity.add(controller.baseVelocity);
    memory.hasDashedInAir = !controller.grounded;
    memory.dashWait = traverser.setting('dash', 'cooldown');
    if (isOver) return traverser.leave();
    direction.applyAxisAngle(controller.up, controller.baseSpin * dt);
    if (!traverser.control.face) traverser.turnToward(direction, TURN_SPEED * dt);
  },
  animation(traverser) {
    const clip = traverser.clips.dash;
    return (
      clip && { clip: clip.name, loop: false, speed: clip.duration / traverser.setting('dash', 'duration') }
    );
  },
};

export const startDash: Start = {
  option: 'dash',
  tryStart(traverser) {
    const { entity, memory } = traverser;
    if (!entity.control.dash || memory.dashWait > 0 || memory.hasDashedInAir) return false;
    if (entity.animator?.blockerOf('jump')) return false;
    traverser.enter(dash).direction.copy(traverser.heading);
    return true;
  },
};
