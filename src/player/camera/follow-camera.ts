import { Euler, MathUtils, Quaternion, Vector3, type Camera, type Object3D, type Vector3Like } from 'three';
import type { Capsule, Entity, Simulation } from '../../index.js';
import { check, FINITE } from '../settings.js';
import { Boom } from './boom.js';
import { Fader } from './fader.js';
import { nearPlaneRadius, placeCamera } from './lens.js';
import { Obstacles } from './obstacles.js';
import { createCameraSettings, type CameraSettings } from './settings.js';
import { closed, trailing } from './smoothing.js';
import { checkSubject, Subject } from './subject.js';

/** The camera to move, and the settings to change from their defaults. */
export interface FollowCameraOptions extends Partial<CameraSettings> {
  /** The camera to move. */
  camera: Camera;
}

/** In character heights. A move this much longer than its speed explains is a teleport, and the camera cuts. */
const TELEPORT = 1.5;
/** In character heights. It trails no farther, so that a long fall stays in the picture. */
const LONGEST_LAG = 0.8;
/** In radians. Locked on, it looks down this much more than at the target, to see over the character. */
const LOCK_ON_PITCH = 0.3;
/** In metres. Nearer than this to straight overhead, a target gives no direction to turn to. */
const OVERHEAD = 0.05;
/** Of the distance at which the character begins to fade: where it is faintest, and where it is still solid. */
const FAINTEST = 0.4;
const SOLID = 0.99;

const Y = /* @__PURE__ */ new Vector3(0, 1, 0);
const feet = /* @__PURE__ */ new Vector3();
const moved = /* @__PURE__ */ new Vector3();
const offset = /* @__PURE__ */ new Vector3();
const position = /* @__PURE__ */ new Vector3();
const axis = /* @__PURE__ */ new Vector3();
const angles = /* @__PURE__ */ new Euler();
const rotation = /* @__PURE__ */ new Quaternion();

/** Orbits a character and keeps out of walls. It reads no input: call `orbit` and `zoom`. */
export class FollowCamera {
  /** The camera that it moves. */
  readonly camera: Camera;
  /** Assign to these at any time. */
  readonly settings: CameraSettings;
  /** While false, the camera is left alone, as for a cut scene. It cuts back when it is true again. */
  enabled = true;
  private target: Object3D | Vector3Like | null = null;
  /** Takes +Y to the camera's up. It turns by the shortest arc, so the view never spins on a small planet. */
  private readonly frame = new Quaternion();
  private readonly up = new Vector3(0, 1, 0);
  private readonly lastFeet = new Vector3();
  private readonly lag = new Vector3();
  /** The settings of the same names, smoothed, in metres. */
  private readonly eased = { distance: 0, shoulder: 0, lookHeight: 0 };
  private readonly subject: Subject;
  private readonly neck: Boom;
  private readonly arm: Boom;
  private readonly fader: Fader;
  private readonly removers: (() => void)[];
  private cutting = true;

  /** @internal */
  constructor(sim: Simulation, entity: Capsule, { camera, ...settings }: FollowCameraOptions) {
    if (!camera?.isCamera) throw new TypeError('The option "camera" is no camera. Give a three.js Camera.');
    const { controller, transform } = entity;
    this.camera = camera;
    this.frame.setFromUnitVectors(Y, this.up.copy(controller.up));
    offset.set(0, 0, 1).applyQuaternion(rotation.copy(this.frame).invert().multiply(transform.rotation));
    this.settings = createCameraSettings(
      controller.settings.height,
      Math.atan2(offset.x, offset.z),
      settings,
    );
    this.subject = new Subject(sim, entity);
    const obstacles = new Obstacles(this.subject, this.settings);
    this.neck = new Boom(obstacles);
    this.arm = new Boom(obstacles);
    this.fader = new Fader(camera);
    this.removers = [
      () => this.fader.clear(),
      sim.addSystem('frame', (seconds) => this.update(seconds)),
      sim.world.onEntityRemoved.subscribe((removed) => removed === this.subject.entity && this.dispose()),
    ];
  }

  /** An object or a point to keep ahead, or null. Meanwhile `orbit` does nothing. */
  get lockOn(): Object3D | Vector3Like | null {
    return this.target;
  }

  set lockOn(target: Object3D | Vector3Like | null) {
    if (target && !('isObject3D' in target) && !Number.isFinite(target.x + target.y + target.z)) {
      throw new TypeError('lockOn is no object or point. Give an Object3D, such as enemy.object3d, or null.');
    }
    this.target = target ?? null;
  }

  /** How far behind the character it really is, in metres. A wall makes it less than `settings.distance`. */
  get currentDistance(): number {
    return this.arm.length;
  }

  /** Turns the view to the right and up, in radians. */
  orbit(right: number, up: number): void {
    check('The angle to orbit by', right + up, FINITE);
    if (this.target) return;
    const { settings } = this;
    settings.yaw -= right;
    settings.pitch = MathUtils.clamp(settings.pitch - up, settings.minPitch, settings.maxPitch);
  }

  /** Multiplies the distance, within its limits. */
  zoom(factor: number): void {
    const { settings } = this;
    settings.distance = MathUtils.clamp(
      settings.distance * factor,
      settings.minDistance,
      settings.maxDistance,
    );
  }

  /** Cuts to another character, and keeps its settings. */
  follow(entity: Capsule): void {
    if (this.removers.length === 0) {
      throw new Error('The camera was disposed. Turn to the next character before you remove the last.');
    }
    checkSubject('follow()', this.subject.sim, entity);
    this.subject.entity = entity;
    this.fader.clear();
    this.cut();
  }

  /** Skips all smoothing on the next frame. A teleport of more than a few steps does this by itself. */
  cut(): void {
    this.cutting = true;
  }

  /** The way that the camera faces, as a unit vector across the character's up. */
  getHeading(out: Vector3): Vector3 {
    const { yaw } = this.settings;
    out.set(Math.sin(yaw), 0, Math.cos(yaw)).applyQuaternion(this.frame);
    return out.applyQuaternion(this.turnTo(this.subject.entity.controller.up, 1));
  }

  /** Where `lockOn` is in the world. It leaves `out` alone if there is none. */
  getLockOnPosition(out: Vector3): Vector3 {
    const { target } = this;
    return target && 'isObject3D' in target ? target.getWorldPosition(out) : out.copy(target ?? out);
  }

  /** Lets go of the camera. Removing the character does this too. */
  dispose(): void {
    for (const remove of this.removers.splice(0)) remove();
  }

  private update(frameSeconds: number): void {
    if (!this.enabled) {
      this.fader.apply(undefined, 1);
      return this.cut();
    }
    const { settings, eased, up } = this;
    const { controller } = this.subject.entity;
    const { height, crouchHeight, radius: girth } = controller.settings;
    moved.subVectors(this.subject.getFeet(feet), this.lastFeet);
    this.lastFeet.copy(feet);
    const speed = controller.velocity.length() + controller.ground.velocity.length();
    const cuts = this.cutting || moved.length() > TELEPORT * height + 2 * speed * frameSeconds;
    const seconds = cuts ? Number.MAX_VALUE : frameSeconds;
    this.cutting = false;

    this.frame.premultiply(this.turnTo(controller.up, closed(settings.turnSharpness, seconds))).normalize();
    up.copy(Y).applyQuaternion(this.frame);
    if (cuts) this.lag.set(0, 0, 0);
    else this.trail(seconds, LONGEST_LAG * height);
    if (this.target) this.aim(closed(settings.turnSharpness, seconds));
    settings.pitch = MathUtils.clamp(settings.pitch, settings.minPitch, settings.maxPitch);
    this.zoom(1);

    const tall = controller.crouching ? MathUtils.clamp(crouchHeight, 2 * girth, height) : height;
    const share = cuts ? 1 : closed(settings.sharpness, seconds);
    const rise = cuts ? 1 : closed(settings.verticalSharpness, seconds);
    eased.distance += (settings.distance - eased.distance) * share;
    eased.shoulder += (settings.shoulder - eased.shoulder) * share;
    eased.lookHeight += (settings.lookHeight * tall - eased.lookHeight) * rise;

    // The smoothed point may be in a wall or a ceiling, so it is reached from the middle of the capsule, which is not.
    const radius = Math.max(settings.radius, nearPlaneRadius(this.camera));
    const ease = cuts ? 1 : closed(settings.returnSharpness, seconds);
    rotation
      .setFromEuler(angles.set(-settings.pitch, settings.yaw + Math.PI, 0, 'YXZ'))
      .premultiply(this.frame);
    position.copy(feet).addScaledVector(controller.up, tall / 2);
    offset.set(eased.shoulder, 0, 0).applyQuaternion(rotation).add(feet).add(this.lag);
    offset.addScaledVector(up, eased.lookHeight).sub(position);
    // A little wider, so that the arm never starts in touch with what stopped the neck.
    this.neck.extend(position, offset, radius * 1.1, ease);
    this.arm.extend(position, offset.set(0, 0, eased.distance).applyQuaternion(rotation), radius, ease);
    placeCamera(this.camera, position, rotation);
    this.fader.apply(this.subject.entity.object3d, this.opacity());
  }

  /** Only a wall fades the character: a view that was set close is as the game wants it. */
  private opacity(): number {
    const { fadeDistance, fadeOpacity } = this.settings;
    const start = Math.min(fadeDistance, this.eased.distance);
    if (this.arm.length >= SOLID * start) return 1;
    return MathUtils.lerp(fadeOpacity, 1, MathUtils.smoothstep(this.arm.length / start, FAINTEST, SOLID));
  }

  /** The share of the turn that takes the camera's up to `up`. */
  private turnTo(up: Vector3, share: number): Quaternion {
    const angle = Math.atan2(axis.crossVectors(this.up, up).length(), this.up.dot(up));
    // When gravity flips, any axis would do. Rolling keeps the view on what is ahead.
    if (axis.lengthSq() < 1e-12) {
      axis.set(Math.sin(this.settings.yaw), 0, Math.cos(this.settings.yaw)).applyQuaternion(this.frame);
    }
    return rotation.setFromAxisAngle(axis.normalize(), angle * share);
  }

  private trail(seconds: number, longest: number): void {
    const { lag, up } = this;
    const { sharpness, verticalSharpness } = this.settings;
    const below =
      lag.dot(up) * (1 - closed(verticalSharpness, seconds)) -
      moved.dot(up) * trailing(verticalSharpness, seconds);
    lag.multiplyScalar(1 - closed(sharpness, seconds)).addScaledVector(moved, -trailing(sharpness, seconds));
    lag.addScaledVector(up, below - lag.dot(up)).clampLength(0, longest);
  }

  private aim(share: number): void {
    const { settings } = this;
    this.getLockOnPosition(offset).sub(feet).applyQuaternion(rotation.copy(this.frame).invert());
    const across = Math.hypot(offset.x, offset.z);
    if (!(across > OVERHEAD)) return;
    const turn = Math.atan2(offset.x, offset.z) - settings.yaw;
    const pitch = LOCK_ON_PITCH - Math.atan2(offset.y, across + settings.distance);
    settings.yaw += Math.atan2(Math.sin(turn), Math.cos(turn)) * share;
    settings.pitch += (pitch - settings.pitch) * share;
  }
}

/**
 * Makes a camera follow a character, on every frame that the simulation presents.
 *
 * @example
 * const view = createFollowCamera(sim, hero, { camera, shoulder: 0.5 });
 * element.onpointermove = (event) => view.orbit(event.movementX / 200, -event.movementY / 200);
 */
export function createFollowCamera<E extends Entity>(
  sim: Simulation<E>,
  entity: Capsule,
  options: FollowCameraOptions,
): FollowCamera {
  const plain = sim as unknown as Simulation;
  checkSubject('createFollowCamera()', plain, entity);
  return new FollowCamera(plain, entity, options ?? {});
}
