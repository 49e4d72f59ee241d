import type { Capsule, Simulation } from 'surefoot';

export function addDoubleJump(sim: Simulation, { control, controller }: Capsule) {
  let hasSpare = true;
  // The last stage before movement, so that whatever writes `control` has run.
  return sim.addSystem('rootMotion', () => {
    if (controller.canJump) hasSpare = true;
    else if (control.jump && hasSpare) {
      hasSpare = control.jump = false;
      controller.jump();
    }
  });
}
