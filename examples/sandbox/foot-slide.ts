import { Vector3, type Object3D } from 'three';
import type { Dummy, Sandbox } from './sandbox.js';

/** The reading is the mean of this many steps. */
const STEPS = 4;
/** In ticks: how long after it was put somewhere its feet are still being brought there. */
const SETTLING = 3;
/** In metres. No foot slides this far in a tick. */
const TELEPORT = 0.3;
const BONES = ['leftFoot', 'leftToes', 'rightFoot', 'rightToes'] as const;

/**
 * Reads the walker's foot slide from its drawn skeleton. At each instant of a walk, some heel or toe should be
 * still on the floor, so whatever the stillest of them travels along it between two footsteps is slide.
 */
export function addFootSlide({ sim, panel, dummies, onDummy }: Sandbox, floor: Object3D): void {
  const meter = { reading: '…' };
  const now = new Vector3();
  let feet: { bone: Object3D; last: Vector3 }[] = [];
  let slides: number[] = [];
  /** NaN once the step is spoilt, by a fall or a teleport. */
  let slide = NaN;

  onDummy.push((dummy) => {
    if (dummy !== dummies[1]) return;
    const names = BONES.flatMap((bone) => dummy.character.humanoid![bone] ?? []);
    feet = names.map((name) => ({ bone: dummy.object3d.getObjectByName(name)!, last: new Vector3() }));
    [slides, slide, meter.reading] = [[], NaN, '…'];
  });
  const isWalking = ({ ragdoll, controller, placedAt }: Dummy): boolean =>
    ragdoll.state === 'standing' &&
    !!controller.ground.collider?.parent()?.isKinematic() &&
    sim.tick > placedAt + SETTLING;

  sim.addSystem('frame', () => {
    const travels = feet.map(({ bone, last }) => {
      const travel = floor.worldToLocal(bone.getWorldPosition(now)).setY(0).distanceTo(last);
      last.copy(now);
      return travel;
    });
    const least = Math.min(...travels);
    slide = isWalking(dummies[1]) && least < TELEPORT ? slide + least : NaN;
  });
  sim.on('footstep', ({ entity }) => {
    if (entity !== dummies[1]) return;
    if (slide >= 0 && slides.push(slide) > STEPS) slides.shift();
    slide = 0;
    if (slides.length > 0)
      meter.reading = `${((100 * slides.reduce((sum, one) => sum + one)) / slides.length).toFixed(1)} cm`;
  });
  panel.add(meter, 'reading').name('Foot slide a step').listen().disable().domElement.style.opacity = '1';
}
