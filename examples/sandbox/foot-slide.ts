import { Vector3 } from 'three';
import type { Simulation } from 'surefoot';
import type { Dummy } from './sandbox.js';

/** The reading is the mean of this many steps. */
const STEPS = 4;

/**
 * Reads foot slide from the drawn skeleton. At each instant of a walk, some heel or toe should be still,
 * so whatever the stillest of them travels between two footsteps is slide.
 */
export function watchFootSlide(sim: Simulation, walker: Dummy): { reading: string } {
  const { humanoid } = walker.character;
  const bones = (['leftFoot', 'leftToes', 'rightFoot', 'rightToes'] as const).map((bone) =>
    walker.object3d.getObjectByName(humanoid![bone]!)!,
  );
  const last = bones.map(() => new Vector3());
  const now = new Vector3();
  const meter = { reading: '…' };
  const slides: number[] = [];
  let slide = NaN;

  sim.addSystem('frame', () => {
    const travels = bones.map((bone, index) => {
      bone.getWorldPosition(now).setY(0);
      const travel = now.distanceTo(last[index]);
      last[index].copy(now);
      return travel;
    });
    slide = walker.ragdoll.state === 'standing' ? slide + Math.min(...travels) : NaN;
  });
  sim.on('footstep', ({ entity }) => {
    if (entity !== walker) return;
    if (slide >= 0 && slides.push(slide) > STEPS) slides.shift();
    slide = 0;
    if (slides.length > 0)
      meter.reading = `${((100 * slides.reduce((sum, one) => sum + one)) / slides.length).toFixed(1)} cm`;
  });
  return meter;
}
