import type { ImpulseJoint, World } from '@dimforge/rapier3d-compat';
import { copyJoints, layoutOf, takeJoints } from './rapier-bytes.js';
import { rapierOf } from './rapier-copy.js';
import { jointSlots, replaceJoints } from './rapier-rebind.js';

/**
 * Rapier queues each joint that is made or removed until its next step, when it updates the islands that decide what
 * sleeps. A snapshot leaves that queue out. Plug-ins therefore edit joints just before a step. But they may free
 * bodies at any time, and the entries for those bodies' joints serve no purpose. So each tick first clears them from
 * the queue, and a world goes on the same whether or not it was restored.
 */
export class JointEdits {
  /** Whether bodies with joints have been freed since Rapier's last step. */
  anyFreed = false;
  /** The joints as of that step, less those that went with the bodies. */
  private seen: unknown[] = [];

  constructor(private readonly physics: World) {}

  /** Whether the user has made or removed a joint since Rapier's last step. Its entry must stay in the queue. */
  get anyOthers(): boolean {
    const slots = jointSlots(this.physics);
    for (let slot = Math.max(slots.length, this.seen.length) - 1; slot >= 0; slot--)
      if ((slots[slot] ?? null) !== (this.seen[slot] ?? null)) return true;
    return false;
  }

  noteFreed(joints: readonly ImpulseJoint[]): void {
    if (joints.length === 0) return;
    this.anyFreed = true;
    this.seen = this.seen.map((joint) => (joints.includes(joint as ImpulseJoint) ? null : joint));
  }

  /** Call as Rapier is about to step, or was just restored. */
  forget(): void {
    this.anyFreed = false;
    if (this.anyOthers) this.seen = [...jointSlots(this.physics)];
  }

  /** Call as a tick begins. */
  settle(): void {
    const { physics } = this;
    if (!this.anyFreed || this.anyOthers || !layoutOf(physics)) return;
    replaceJoints(physics, copyJoints(physics, takeJoints(physics).bytes));
    // The solver's cache of joints goes by a count of edits, which the copy starts again.
    const { profilerEnabled } = physics;
    physics.physicsPipeline.free();
    physics.physicsPipeline = new (rapierOf(physics).PhysicsPipeline)();
    physics.profilerEnabled = profilerEnabled;
  }
}
