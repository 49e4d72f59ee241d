import { MathUtils, Vector3, type Camera, type Object3D, type Vector3Like } from 'three';
import type { Capsule, Entity, Simulation } from '../../index.js';
import { check, FINITE, oneOf } from '../settings.js';
import { Horizon } from './horizon.js';
import { Operator } from './operator.js';
import {
  createCameraSettings,
  looksAround,
  VIEW_MODES,
  type CameraSettings,
  type ViewMode,
} from './settings.js';
import { checkSubject, Subject } from './subject.js';

/** The camera to move, and the settings of its first mode to change from their defaults. */
export interface FollowCameraOptions extends Partial<CameraSettings> {
  /** The camera to move. */
  camera: Camera;
  /** The mode that it starts in. Default 'thirdPerson'. */
  mode?: ViewMode;
  /** The settings to change for each mode. */
  modes?: Partial<Record<ViewMode, Partial<CameraSettings>>>;
}

const MODE = /* @__PURE__ */ oneOf(...VIEW_MODES);

const lockOnPosition = /* @__PURE__ */ new Vector3();

/** Follows a character from behind, from its eyes, from above or from the side. It reads no input: call `orbit` and `zoom`. */
export class FollowCamera {
  /** The camera that it moves. */
  readonly camera: Camera;
  /** Those of the present mode. Assign to these at any time. */
  readonly settings: CameraSettings;
  /** The settings of every mode. */
  readonly modes: Readonly<Record<ViewMode, CameraSettings>>;
  /** While false, the camera is left alone, as for a cut scene. It blends back when it is true again. */
  enabled = true;
  private target: Object3D | Vector3Like | null = null;
  private present: ViewMode;
  private readonly subject: Subject;
  private readonly horizon: Horizon;
  private readonly operator: Operator;
  private readonly removers: (() => void)[];

  /** @internal */
  constructor(sim: Simulation, entity: Capsule, options: FollowCameraOptions) {
    const { camera, mode = 'thirdPerson', modes, ...settings } = options;
    if (!camera?.isCamera) throw new TypeError('The option "camera" is no camera. Give a three.js Camera.');
    for (const name of [mode, ...Object.keys(modes ?? {})]) check("The camera's mode", name, MODE);
    const { controller, transform } = entity;
    this.camera = camera;
    this.present = mode;
    this.horizon = new Horizon(controller.up);
    const yaw = this.horizon.yawOf(transform.rotation);
    const create = (name: ViewMode): CameraSettings =>
      createCameraSettings(name, controller.settings.height, yaw, {
        ...modes?.[name],
        ...(name === mode && settings),
      });
    this.modes = Object.fromEntries(VIEW_MODES.map((name) => [name, create(name)])) as FollowCamera['modes'];
    this.settings = this.modes[mode];
    this.subject = new Subject(sim, entity);
    this.operator = new Operator(camera, this.subject, this.horizon, this.modes);
    this.operator.prepare(mode);
    this.removers = [
      () => this.operator.release(),
      sim.addSystem('frame', (seconds) => this.update(seconds)),
      sim.world.onEntityRemoved.subscribe((removed) => removed === this.subject.entity && this.dispose()),
    ];
  }

  /** Assign another to blend to it. First and third person go on looking the same way. */
  get mode(): ViewMode {
    return this.present;
  }

  set mode(mode: ViewMode) {
    check("The camera's mode", mode, MODE);
    if (mode === this.present) return;
    const settings = this.modes[mode];
    if (looksAround(mode) && looksAround(this.present)) {
      settings.yaw = this.settings.yaw;
      settings.pitch = MathUtils.clamp(this.settings.pitch, settings.minPitch, settings.maxPitch);
    } else if (looksAround(mode)) settings.yaw = this.horizon.yawOf(this.subject.entity.transform.rotation);
    Object.assign(this, { present: mode, settings });
    if (this.removers.length > 0) this.operator.prepare(mode);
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
    return this.operator.rigs[this.present].distance;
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
    this.operator.release();
    this.operator.prepare(this.present);
    this.cut();
  }

  /** Skips all smoothing on the next frame. A teleport of more than a few steps does this by itself. */
  cut(): void {
    this.operator.cutting = true;
  }

  /** The way that the camera faces, as a unit vector across the character's up. */
  getHeading(out: Vector3): Vector3 {
    return this.horizon.getHeading(this.subject.entity.controller.up, this.settings.yaw, out);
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

  private update(seconds: number): void {
    if (!this.enabled) return this.operator.standBy();
    this.zoom(1);
    this.operator.update(
      this.present,
      this.target ? this.getLockOnPosition(lockOnPosition) : undefined,
      seconds,
    );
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
