import { Vector3 } from 'three';
import type { App, Capsule, Control, Entity } from '../../../core/index.js';
import type { Attachment } from './attachment.js';

/** The riders that steer a mount, and the control that they make up together with its own. */
export interface Reins {
  readonly riders: Attachment[];
  readonly control: Control;
}

declare module '../../../core/index.js' {
  interface Entity {
    /** @internal It is on the mount, so that `stepCharacter` steers a mount that is stepped alone. */
    reins?: Reins;
  }
}

/** Has a rider steer its mount, if it is meant to. Returns what ends that. */
export function takeReins({ world, sim }: App, attachment: Attachment): (() => void) | undefined {
  const mount = attachment.carrier.entity;
  if (!mount?.controller || !attachment.plan.steer) return undefined;
  world.addComponent(mount, 'reins', { riders: [], control: { move: new Vector3(), jump: false } });
  const { riders } = mount.reins!;
  riders.push(attachment);
  riders.sort((a, b) => sim.idOf(a.entity)! - sim.idOf(b.entity)!);
  return () => void riders.splice(riders.indexOf(attachment), 1);
}

/** The mount goes where the first rider that asks for anything wants, and else by its own `control`. */
export function steerMount({ world }: App, mount: Entity & Pick<Capsule, 'controller'>): void {
  const { riders, control } = mount.reins!;
  if (riders.length === 0) return world.removeComponent(mount, 'reins');
  const own = mount.controller.control;
  let leader = own;
  control.jump = own.jump;
  control.jumpHeld = own.jumpHeld;
  control.crouch = own.crouch;
  for (let index = riders.length - 1; index >= 0; index--) {
    const { control: wish, animator } = riders[index].entity;
    if (wish.move.lengthSq() > 0) leader = wish;
    control.jump ||= wish.jump && !animator?.blockerOf('jump');
    control.jumpHeld = wish.jumpHeld ?? control.jumpHeld;
  }
  control.move.copy(leader.move);
  // A rider's `face` is for its aim, and would have a horse walk sideways.
  control.face = leader === own ? own.face : null;
  mount.controller.controlOverride = control;
}
