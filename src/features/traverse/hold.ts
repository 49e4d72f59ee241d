import type { Collider } from '@dimforge/rapier3d-compat';
import { Quaternion, Vector3 } from 'three';
import type { MoveState } from './move.js';
import type { Traverser } from './traverser.js';

/** Seconds in which the capsule gets from where it was to its place. */
const SETTLING = 0.16;
/** How fast it turns to face what it holds, in rad/s. */
const TURN_SPEED = 11;
/** A capsule that is kept this far from its place lets go, in metres for a body of 1.8 m. */
const FARTHEST = 0.5;
/** The hardest that a capsule which is held back presses toward its place, in m/s for a body of 1.8 m. */
const FASTEST = 8;
/** Seconds after letting go in which it catches nothing, or it would catch the same thing again. */
const REGRAB = 0.25;

const point = /* @__PURE__ */ new Vector3();
const before = /* @__PURE__ */ new Vector3();
const turn = /* @__PURE__ */ new Quaternion();
const undo = /* @__PURE__ */ new Quaternion();

/** The state of a move that holds on to something. Its points are in a frame that goes wherever that does. */
export class Hold implements MoveState {
  age = 0;
  /** The frame, at the last two ticks. */
  readonly position = new Vector3();
  readonly rotation = new Quaternion();
  readonly previousPosition = new Vector3();
  readonly previousRotation = new Quaternion();
  /** Of the frame, at the capsule, in m/s. */
  readonly velocity = new Vector3();
  /** Where the capsule's feet belong, and which way it faces. */
  readonly place = new Vector3();
  readonly facing = new Vector3();
  /** How far from its place the capsule began. */
  readonly slack = new Vector3();

  /** Call it once the frame and the first `place` are set. */
  begin({ controller }: Traverser): void {
    this.previousPosition.copy(this.position);
    this.previousRotation.copy(this.rotation);
    this.velocity.copy(controller.baseVelocity);
    this.toLocal(this.slack.copy(controller.position)).sub(this.place);
    controller.leaveGround();
  }

  /** `alpha` is from the tick before last (0) to the last (1). */
  toWorld(local: Vector3, alpha = 1): Vector3 {
    return this.turnToWorld(local, alpha).add(
      before.lerpVectors(this.previousPosition, this.position, alpha),
    );
  }

  turnToWorld(local: Vector3, alpha = 1): Vector3 {
    return local.applyQuaternion(undo.slerpQuaternions(this.previousRotation, this.rotation, alpha));
  }

  toLocal(world: Vector3): Vector3 {
    return this.turnToLocal(world.sub(this.position));
  }

  turnToLocal(world: Vector3): Vector3 {
    return world.applyQuaternion(undo.copy(this.rotation).invert());
  }

  /** From the capsule to where it should be by now, in world space. */
  lag({ controller }: Traverser, out: Vector3, age = this.age): Vector3 {
    out.copy(this.place).addScaledVector(this.slack, Math.max(1 - age / SETTLING, 0) ** 2);
    return this.toWorld(out).sub(controller.position);
  }

  /** Whether something has kept the capsule from its place. Ask before `place` is moved on. */
  isTornAway(traverser: Traverser, dt: number): boolean {
    return this.lag(traverser, point, this.age - dt).length() > FARTHEST * traverser.scale;
  }

  /** Call it before the frame is moved for this tick. */
  rememberFrame(): void {
    this.previousPosition.copy(this.position);
    this.previousRotation.copy(this.rotation);
  }

  /** Notes where a collider is before Rapier steps. It is found afresh on each tick, so no handle is ever saved. */
  hangFrom({ carrier, course }: Traverser, collider: Collider | null): void {
    carrier.attach(null, 0);
    carrier.attach(collider, course.app.sim.dt);
  }

  /** Moves the frame as that collider has moved since. */
  moveWithCarrier({ carrier }: Traverser): void {
    this.rememberFrame();
    carrier.track();
    carrier.toWorld(carrier.toLocal(this.position, 0), 1);
    this.rotation
      .premultiply(carrier.rotationAt(1, turn).multiply(carrier.rotationAt(0, undo).invert()))
      .normalize();
  }

  /** Has the capsule end this tick in its place. Returns the angle that it has yet to turn. */
  pullCapsule(traverser: Traverser, dt: number): number {
    const { controller } = traverser;
    this.toWorld(this.velocity.copy(this.place))
      .sub(this.toWorld(point.copy(this.place), 0))
      .divideScalar(dt);
    const left = traverser.turnToward(this.turnToWorld(point.copy(this.facing)), TURN_SPEED * dt);
    this.lag(traverser, point);
    if (!controller.enabled)
      controller.carryTo(point.add(controller.position), controller.transform.rotation);
    else {
      controller.leaveGround();
      const fastest = Math.max(
        FASTEST * Math.sqrt(traverser.scale),
        traverser.setting('ladders', 'slideSpeed'),
      );
      controller.velocity
        .copy(point)
        .divideScalar(dt)
        .sub(this.velocity)
        .clampLength(0, fastest)
        .add(this.velocity);
    }
    return left;
  }

  /** Ends the move, with the velocity of what it held. */
  letGo(traverser: Traverser): void {
    const { controller, memory } = traverser;
    traverser.leave();
    memory.grabWait = REGRAB;
    if (controller.grounded) controller.velocity.set(0, 0, 0);
    else controller.velocity.copy(this.velocity);
  }
}
