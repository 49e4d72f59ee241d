import type { NavMesh } from 'recast-navigation';
import { MathUtils, Vector3 } from 'three';
import type { Capsule, Entity } from '../index.js';
import { Avoidance } from './avoidance.js';
import type { LevelFrame } from './level-frame.js';
import type { PathFinder } from './path-finder.js';
import type { Route, Walker } from './route.js';
import { keepInLine, standAside } from './take-turns.js';

/** In seconds: how long others may hold it up before its `patience` starts to run out. */
const LONGEST_DELAY = 20;
/** In radii: the gain that ends a delay, and how near its goal it stops avoiding, so that it can stop on the mark. */
const [GAIN, HOME_STRETCH] = [2, 2.5];
/** In seconds. */
const APPROACH_TIME = 0.7;
/** How quickly it follows a change of course. Detour's answers jitter from tick to tick. */
const STEERING_SHARPNESS = 12;
/** Of the speed that it wants: under the first it has stalled, and under the second, one that waits stands still. */
const [STALL, FIDGET] = [0.35, 0.1];
/** Seconds of a stall in which it comes to press on regardless, and to swerve by the most, in radians. */
const [PRESS_TIME, SWERVE_TIME, WIDEST_SWERVE] = [0.5, 1.5, 1.5];
/** Right, left and straight on. */
const SWERVES = [-1, 1, 0];

const UP = /* @__PURE__ */ new Vector3(0, 1, 0);
const position = /* @__PURE__ */ new Vector3();
const velocity = /* @__PURE__ */ new Vector3();
const wanted = /* @__PURE__ */ new Vector3();
const avoiding = /* @__PURE__ */ new Vector3();
const ahead = /* @__PURE__ */ new Vector3();

/** Steers the walkers of one navmesh round each other, by changing the `control` that their `moveTo` has written. */
export class Traffic {
  private readonly avoidance: Avoidance;

  constructor(
    navMesh: NavMesh,
    private readonly finder: PathFinder,
    private readonly frame: LevelFrame,
    private readonly everyone: () => readonly (Entity & Capsule)[],
  ) {
    this.avoidance = new Avoidance(navMesh, finder.radius);
  }

  /** `movers` are steered, lowest id first. `walkers` are all who have a route. */
  steer(movers: readonly Walker[], walkers: readonly Walker[], dt: number): void {
    const { avoidance, frame } = this;
    const everyone = this.everyone();
    avoidance.begin(everyone.length);
    for (let index = 0, next = 0; index < everyone.length; index++) {
      const mover = everyone[index] === movers[next] ? movers[next++] : undefined;
      const { controller } = everyone[index];
      if (mover) mover.navmeshRoute.slot = -1;
      if (!controller.enabled) continue;
      velocity.copy(controller.velocity);
      if (!controller.grounded) velocity.sub(controller.baseVelocity);
      velocity.applyQuaternion(frame.turnBack).setY(0);
      frame.toLocal(position.copy(controller.position));
      const slot = avoidance.add(controller, position, velocity, mover && this.findWanted(mover));
      if (mover) mover.navmeshRoute.slot = slot;
    }
    avoidance.solve(dt);
    for (let index = 0; index < movers.length; index++) this.follow(movers[index], walkers, dt);
  }

  dispose(): void {
    this.avoidance.dispose();
  }

  /** Writes `wanted`, for a character at `position`. */
  private findWanted({ control, controller, navmeshRoute: route }: Walker): Vector3 {
    wanted
      .copy(control.move)
      .applyQuaternion(this.frame.turnBack)
      .setY(0)
      .setLength(controller.requestedSpeed);
    if (route.turn === 'waiting') standAside(route, position, this.finder.radius, wanted);
    return wanted;
  }

  private follow(walker: Walker, walkers: readonly Walker[], dt: number): void {
    const { control, controller, navmeshRoute: route } = walker;
    const { requestedSpeed, radius } = controller;
    const isWaiting = route.turn === 'waiting';
    const hasCompany = route.slot >= 0 && this.avoidance.read(route.slot, avoiding);
    // One that stops well short is walking up to someone, and must not swerve round them.
    const approach = route.tolerance > radius ? route.tolerance + APPROACH_TIME * requestedSpeed : 0;
    const avoids = hasCompany && route.move!.remaining > HOME_STRETCH * radius + approach;
    this.noteDelay(route, avoids || isWaiting, dt);
    this.frame.toLocal(position.copy(controller.position));
    this.findWanted(walker);
    const share = keepInLine(walker, control.move, walkers);
    // Detour takes capsules to be a little slimmer than they are, so it may see a way through where one is wedged.
    const isWedged = controller.contacts.length > 1 && controller.velocity.length() < STALL * wanted.length();
    const isHeld = isWedged || avoiding.dot(wanted) < STALL * wanted.lengthSq();
    const isStalled = avoids && !isWaiting && share === undefined && isHeld;
    route.stalled = isStalled ? route.stalled + dt : MathUtils.clamp(route.stalled - dt, 0, SWERVE_TIME);
    route.wasBlocked ||= route.stalled >= PRESS_TIME;
    if (!avoids && !isWaiting) return void route.velocity.copy(wanted);

    if (share !== undefined) route.velocity.copy(wanted).multiplyScalar(share);
    else {
      if (avoids && route.stalled > 0) this.pressOn(route.stalled);
      route.velocity.lerp(avoids ? avoiding : wanted, -Math.expm1(-STEERING_SHARPNESS * dt));
    }
    if (wanted.lengthSq() === 0 && route.velocity.length() < FIDGET * requestedSpeed)
      route.velocity.set(0, 0, 0);
    const tiltPerSpeed = control.move.length() / (requestedSpeed || 1);
    control.move.copy(route.velocity).applyQuaternion(this.frame.turn).multiplyScalar(tiltPerSpeed);
  }

  /** Detour gives up in a press, or by a wall that a capsule would slide along. This adds a push, where there is ground. */
  private pressOn(stalled: number): void {
    // To and fro, or a knot of them who all swerved into each other would stay tied.
    const angle = WIDEST_SWERVE * Math.sin((Math.PI * stalled) / (2 * SWERVE_TIME)) ** 2;
    for (const side of SWERVES) {
      velocity.copy(wanted).applyAxisAngle(UP, side * angle);
      if (
        this.finder.isOnMesh(
          ahead
            .copy(velocity)
            .setLength(2 * this.finder.radius)
            .add(position),
        )
      )
        break;
    }
    avoiding.addScaledVector(velocity, Math.min(stalled / PRESS_TIME, 1)).clampLength(0, wanted.length());
  }

  private noteDelay(route: Route, isHeldUp: boolean, dt: number): void {
    const move = route.move!;
    if (route.best < 0 || move.remaining < route.best - GAIN * this.finder.radius) {
      route.best = move.remaining;
      route.delayed = 0;
    }
    // A wait for a door is not its own delay. It ends when those who have the door get through or give up.
    if (isHeldUp && route.turn !== 'waiting') route.delayed += dt;
    if (isHeldUp && route.delayed < LONGEST_DELAY) move.resetPatience();
  }
}
