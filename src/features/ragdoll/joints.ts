import type { ImpulseJoint, World } from '@dimforge/rapier3d-compat';
import { BallJoint, ignoreContacts } from '../../compat/rapier-ball-joint.js';
import type { LoadRefs, SavedFields } from '../../core/index.js';
import type { Limb } from './limb.js';

/** Limbs that start deeper in each other than this, in metres, would spring apart. */
const DEEPEST_OVERLAP = 0.005;

/**
 * Makes and removes a ragdoll's joints, and only just before Rapier steps: a snapshot of Rapier loses part of what
 * was done to its joints since its last step.
 */
export class Joints {
  /** Those that let two fallen limbs pass through each other. */
  private exceptions: ImpulseJoint[] = [];
  /** The pairs of limbs that are to have them instead, by index. */
  private wanted: (readonly number[])[] | null = null;

  constructor(
    private readonly physics: World,
    private readonly limbs: readonly Limb[],
  ) {}

  list(): ImpulseJoint[] {
    return [...this.limbs.flatMap(({ socket }) => socket?.joint ?? []), ...this.exceptions];
  }

  /** Whether the game has a joint of its own on a limb, as it does to drag a body. */
  get isHeld(): boolean {
    let ends = 0;
    for (const { body } of this.limbs)
      this.physics.impulseJoints.forEachJointHandleAttachedToRigidBody(body!.handle, () => ends++);
    return ends > 2 * this.list().length;
  }

  /** Call as the limbs turn solid. */
  exceptOverlaps(): void {
    const { limbs } = this;
    this.physics.propagateModifiedBodyPositionsToColliders();
    this.wanted = limbs.flatMap((limb, index) =>
      limbs.slice(0, index).flatMap((other, otherIndex) => {
        if (other === limb.parent) return [];
        const gap = limb.collider!.contactCollider(other.collider!, 0)?.distance ?? 0;
        return other === limb.parent?.parent || gap < -DEEPEST_OVERLAP ? [[otherIndex, index]] : [];
      }),
    );
  }

  exceptNone(): void {
    this.wanted = [];
  }

  /** Call once the limbs' bodies are freed, and their joints with them. */
  clear(): void {
    this.exceptions = [];
    this.wanted = null;
  }

  /** Call before Rapier steps, while the limbs have bodies. */
  apply(): void {
    const { physics, limbs, wanted } = this;
    for (const limb of limbs) {
      if (limb.socket || !limb.parent) continue;
      limb.socket = BallJoint.create(physics, limb.parent.body!, limb.body!, limb.plan.centre);
      if (!limb.isDynamic) continue;
      limb.socket.setAnchor(limb.anchor);
      limb.socket.setLimits(limb.least, limb.most);
    }
    if (!wanted) return;
    for (const joint of this.exceptions) if (joint.isValid()) physics.removeImpulseJoint(joint, false);
    this.exceptions = wanted.map(([a, b]) => ignoreContacts(physics, limbs[a].body!, limbs[b].body!));
    this.wanted = null;
  }

  save(): SavedFields {
    return { exceptions: this.exceptions.map(({ handle }) => handle), wanted: this.wanted };
  }

  load(saved: SavedFields, refs: LoadRefs): void {
    this.exceptions = (saved.exceptions as number[]).map((handle) => refs.joint(handle));
    this.wanted = saved.wanted as number[][] | null;
  }
}
