import { PhysicsPipeline, type ImpulseJoint, type World } from '@dimforge/rapier3d-compat';
import { isLayoutKnown, takeJoints } from './rapier-bytes.js';
import { jointSlots, replaceJoints } from './rebind-physics.js';

/**
 * Rapier tells its islands, which decide what sleeps, of a joint that was made or removed only at its next step, and
 * it leaves that news out of a snapshot. Ragdolls therefore edit their joints just before a step. But their bodies
 * can be freed at any time, and news of joints that have no bodies left is of no use. So every tick drops that news
 * first: restored or not, all worlds then go on alike.
 */
export class JointEdits {
  /** Whether ragdolls have been freed since Rapier's last step. */
  anyFreed = false;
  /** The joints as of that step, less those ragdolls'. */
  private seen: unknown[] = [];

  constructor(private readonly physics: World) {}

  /** Whether the user has made or removed a joint since Rapier's last step. That news must be kept. */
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
    if (!this.anyFreed || this.anyOthers || !isLayoutKnown()) return;
    const copy = physics.serializationPipeline.raw.deserializeAll(takeJoints(physics).bytes)!;
    replaceJoints(physics, copy.takeImpulseJoints()!);
    copy.free();
    // The solver's cache of joints goes by a count of edits, which the copy starts again.
    const { profilerEnabled } = physics;
    physics.physicsPipeline.free();
    physics.physicsPipeline = new PhysicsPipeline();
    physics.profilerEnabled = profilerEnabled;
  }
}
