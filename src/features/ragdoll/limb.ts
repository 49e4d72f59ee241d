import type { Collider, RigidBody, World } from '@dimforge/rapier3d-compat';
import { Quaternion, Vector3 } from 'three';
import { BallJoint } from '../../compat/rapier-ball-joint.js';
import {
  checkNumber,
  loadFields,
  saveFields,
  type LoadRefs,
  type Rig,
  type SavedFields,
  type SaveRefs,
} from '../../core/index.js';
import { Placement } from './placement.js';
import type { LimbPlan } from './plan/plan.js';

const SAVED = {
  mass: 'mass',
  strength: 'ownStrength',
  anchor: 'anchor',
  target: 'target',
  previousTarget: 'previousTarget',
  current: 'current',
  previous: 'previous',
  deviation: 'deviation',
  previousDeviation: 'previousDeviation',
  least: 'least',
  most: 'most',
  shock: 'shock',
  looseness: 'looseness',
  isDynamic: 'isDynamic',
};

/** One rigid part of a ragdoll. */
export class Limb {
  /** A VRM bone's name on a humanoid, such as `leftLowerArm`, and the joint's name on another rig. */
  readonly name: string;
  /** Its origin is at the joint. Undefined while the character stands with no power and no hit boxes. */
  body: RigidBody | undefined;
  /** A sensor that meets only rays while the character stands, and solid while it is down. */
  collider: Collider | undefined;

  /** @internal */
  socket: BallJoint | undefined;
  /** @internal Where its joint is, in its parent's frame. */
  readonly anchor = new Vector3();
  /** @internal Where the animation has it, at the last tick and the one before. */
  readonly target = new Placement();
  /** @internal */
  readonly previousTarget = new Placement();
  /** @internal Where its body is, at the last tick and the one before. */
  readonly current = new Placement();
  /** @internal */
  readonly previous = new Placement();
  /** @internal How far physics has turned its joint from the animation, while the character stands. */
  readonly deviation = new Quaternion();
  /** @internal */
  readonly previousDeviation = new Quaternion();
  /** @internal The joint's limits now. They give way to the animation, so that no pose starts outside them. */
  readonly least = new Vector3();
  /** @internal */
  readonly most = new Vector3();
  /** @internal 1 when it is hit, and 0 once it has recovered. */
  shock = 0;
  /** @internal How much of its deviation shows. */
  looseness = 0;
  /** @internal */
  isDynamic = false;
  private ownStrength = 1;

  /** @internal */
  constructor(
    /** @internal */
    readonly plan: LimbPlan,
    /** The limb that it hangs from. */
    readonly parent: Limb | undefined,
    /** The name of the joint that it turns. */
    readonly joint: string,
    /** In kg. */
    readonly mass: number,
  ) {
    this.name = plan.name;
  }

  /** How firmly it follows the animation, from 0 (it dangles) to 1. It multiplies the ragdoll's. Default 1. */
  get strength(): number {
    return this.ownStrength;
  }

  set strength(strength: number) {
    this.ownStrength = checkNumber(`The strength of "${this.name}"`, strength, 0, 1);
  }

  /** @internal */
  save(refs: SaveRefs): SavedFields {
    const { body, collider, socket } = this;
    const handles = {
      body: body ? refs.body(body) : null,
      collider: collider ? refs.collider(collider) : null,
    };
    return { ...saveFields(this, SAVED), ...handles, socket: socket?.joint.handle ?? null };
  }

  /** @internal */
  load(saved: SavedFields, physics: World, refs: LoadRefs): void {
    const { body, collider, socket } = saved as Record<string, number | null>;
    loadFields(this, SAVED, saved);
    this.body = body === null ? undefined : refs.body(body);
    this.collider = collider === null ? undefined : refs.collider(collider);
    this.socket = socket === null ? undefined : new BallJoint(physics, refs.joint(socket));
  }

  /** @internal Forgets any hit. */
  calm(): void {
    this.shock = this.looseness = 0;
    this.deviation.identity();
    this.previousDeviation.identity();
  }
}

/** `mass` is of the whole body, in kg. */
export function createLimbs(plans: readonly LimbPlan[], { jointNames }: Rig, mass: number): Limb[] {
  const limbs: Limb[] = [];
  for (const plan of plans)
    limbs.push(new Limb(plan, limbs[plan.parent], jointNames[plan.joint], mass * plan.share));
  return limbs;
}
