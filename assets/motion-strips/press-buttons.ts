import type { Capsule } from 'surefoot';
import { MathUtils, Vector3 } from 'three';
import type { Moment } from './moments.js';

export const FPS = 60;

export const frameOf = (time = -1): number => Math.round(time * FPS);

const toward = (degrees = 0): Vector3 =>
  new Vector3(0, 0, 1).applyAxisAngle(new Vector3(0, 1, 0), MathUtils.degToRad(degrees));

/** Writes `control` as a moment has it on one frame. */
export function pressButtons({ control, controller }: Capsule, moment: Moment, frame: number): void {
  const [, speed = 0, degrees] = moment.stick.findLast(([time]) => frameOf(time) <= frame) ?? [];
  control.move.copy(toward(degrees)).multiplyScalar(Math.min(speed / controller.settings.groundMaxSpeed, 1));
  if (frame === frameOf(moment.face?.[0])) control.face = toward(moment.face![1]);
  const pressed = moment.course?.presses?.filter(([time]) => frameOf(time) <= frame) ?? [];
  const isNow = (button: string): boolean =>
    pressed.some(([time, name]) => name === button && frameOf(time) === frame);
  control.jump = frame === frameOf(moment.jump) || isNow('jump');
  control.dash = isNow('dash');
  control.crouch = pressed.findLast(([, name]) => name === 'crouch' || name === 'stand')?.[1] === 'crouch';
}
