import type { Collider } from '@dimforge/rapier3d-compat';
import { Quaternion, Vector3 } from 'three';
import type { App, Entity } from '../../core/index.js';

declare module '../../core/index.js' {
  interface Entity {
    /**
     * Its hit shapes meet other characters where those were this many seconds ago, up to 1. A server gives it to each
     * player's character, so that hits are judged against what that player saw.
     */
    hitRewind?: { seconds: number };
  }
}

/** In seconds. */
const LONGEST_REWIND = 1;
/** A position and a rotation. */
const FLOATS = 7;

const next = { position: /* @__PURE__ */ new Vector3(), rotation: /* @__PURE__ */ new Quaternion() };
const offset = /* @__PURE__ */ new Vector3();

/** Where one collider has been, a tick apart. */
class Trail {
  private readonly places: Float64Array;
  private count = 0;

  constructor(
    private readonly length: number,
    public cuts: number,
  ) {
    this.places = new Float64Array(FLOATS * length);
  }

  add(position: Vector3, rotation: Quaternion, cuts: number): void {
    // Nobody is struck where they were before a teleport.
    if (cuts !== this.cuts) this.count = 0;
    this.cuts = cuts;
    const at = FLOATS * (this.count++ % this.length);
    position.toArray(this.places, at);
    rotation.toArray(this.places, at + 3);
  }

  /** `ticks` may have a fraction. Beyond what is known, it gives the oldest place. */
  read(ticks: number, position: Vector3, rotation: Quaternion): void {
    const { count, length, places } = this;
    const when = count - 1 - Math.min(ticks, Math.min(count, length) - 1);
    const [first, second] = [Math.floor(when), Math.ceil(when)].map((index) => FLOATS * (index % length));
    position.fromArray(places, first).lerp(next.position.fromArray(places, second), when % 1);
    rotation.fromArray(places, first + 3).slerp(next.rotation.fromArray(places, second + 3), when % 1);
  }
}

/** Where characters' capsules and limbs have been. It is kept only while some attacker has `hitRewind`, and is not saved. */
export class History {
  private readonly trails = new WeakMap<Collider, Trail>();

  constructor(private readonly dt: number) {}

  record({ controller, ragdoll }: Entity): void {
    const { collider, up, height, cuts } = controller!;
    controller!.interpolate(1, next.position, next.rotation);
    next.position.add(offset.copy(up).multiplyScalar(height / 2 - controller!.stepSmoothingOffset));
    this.add(collider, cuts);
    for (const limb of ragdoll?.limbs ?? []) {
      if (!limb.collider?.isValid()) continue;
      next.position.copy(limb.collider.translation(next.position));
      next.rotation.copy(limb.collider.rotation(next.rotation));
      this.add(limb.collider, cuts);
    }
  }

  /** Writes where a collider was, and returns true, if that is known. */
  read(collider: Collider, seconds: number, position: Vector3, rotation: Quaternion): boolean {
    const trail = this.trails.get(collider);
    trail?.read(Math.min(seconds, LONGEST_REWIND) / this.dt, position, rotation);
    return trail !== undefined;
  }

  private add(collider: Collider, cuts: number): void {
    if (!this.trails.has(collider))
      this.trails.set(collider, new Trail(Math.ceil(LONGEST_REWIND / this.dt) + 2, cuts));
    this.trails.get(collider)!.add(next.position, next.rotation, cuts);
  }
}

/** Adds the system that keeps it. It must come just before the one that sweeps. */
export function historyOf(app: App): History {
  const history = new History(app.sim.dt);
  const characters = app.world.with('controller').connect().entities;
  app.system({
    name: 'recordTargets',
    stage: 'afterPhysics',
    before: 'trackBodies',
    with: ['hitRewind', 'hitShapes'],
    run: () => characters.forEach((entity) => history.record(entity)),
  });
  return history;
}
