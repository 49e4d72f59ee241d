import { MathUtils, Vector3, type Camera } from 'three';
import { Blend } from './blend.js';
import { Eye } from './eye.js';
import type { Horizon } from './horizon.js';
import { FieldOfView, nearPlaneRadius, placeCamera } from './lens.js';
import { Orbit } from './orbit.js';
import { Shot, type Rig } from './rig.js';
import { looksAround, type CameraSettings, type ViewMode } from './settings.js';
import { closed } from './smoothing.js';
import type { Subject } from './subject.js';
import { Veil } from './veil.js';

/** In character heights. A move this much longer than its speed explains is a teleport, and the camera cuts. */
const TELEPORT = 1.5;
/** In radians. Locked on, it looks down this much more than at the target, to see over the character. */
const LOCK_ON_PITCH = 0.3;
/** In metres. Nearer than this to straight overhead, a target gives no direction to turn to. */
const OVERHEAD = 0.05;
/** From the eye to the back of the head: in character heights, or in head sizes for a large head. */
const [HEAD_RADIUS, LARGE_HEAD_RADIUS] = [0.2, 1.2];

const offset = /* @__PURE__ */ new Vector3();
const pivot = /* @__PURE__ */ new Vector3();

/** Works the camera on each frame: runs the rig of its mode, and blends from whatever had it before. */
export class Operator {
  readonly rigs: Record<ViewMode, Rig>;
  /** Whether the next frame skips all smoothing. */
  cutting = true;
  private readonly shot = new Shot();
  private readonly eye: Eye;
  private readonly blend: Blend;
  private readonly veil: Veil;
  private readonly fov: FieldOfView;
  /** The mode of the last frame, or undefined if the game had the camera. */
  private lastMode: ViewMode | undefined;
  /** From the feet to where the eye last was, and whether the camera may be near that. */
  private readonly eyeOffset = new Vector3();
  private isNearEye = false;

  constructor(
    private readonly camera: Camera,
    private readonly subject: Subject,
    private readonly horizon: Horizon,
    private readonly modes: Readonly<Record<ViewMode, CameraSettings>>,
  ) {
    this.eye = new Eye(subject, modes.firstPerson);
    this.rigs = {
      thirdPerson: new Orbit(subject, modes.thirdPerson),
      firstPerson: this.eye,
      topDown: new Orbit(subject, modes.topDown),
      sideView: new Orbit(subject, modes.sideView),
    };
    this.blend = new Blend(horizon.frame);
    this.veil = new Veil(camera);
    this.fov = new FieldOfView(camera);
  }

  /** Gets ready for a mode, or for another subject. */
  prepare(mode: ViewMode): void {
    this.eye.watch(mode === 'firstPerson');
  }

  /** A frame in which the game has the camera. */
  standBy(): void {
    this.veil.apply(undefined, 1, Infinity);
    this.lastMode = undefined;
    this.cutting = false;
  }

  /** `target` is the point to keep ahead, if any. */
  update(mode: ViewMode, target: Vector3 | undefined, seconds: number): void {
    const { shot, horizon, subject, blend, camera, lastMode } = this;
    const { controller } = subject.entity;
    const settings = this.modes[mode];
    const cuts = (this.findFeet(seconds) && lastMode !== undefined) || this.cutting;
    const turned = cuts || !lastMode ? 1 : closed(settings.turnSharpness, seconds);
    horizon.follow(controller.up, settings.yaw, turned);
    if (target && looksAround(mode)) this.aim(mode, target, turned);
    settings.pitch = MathUtils.clamp(settings.pitch, settings.minPitch, settings.maxPitch);

    horizon.getRotation(settings.yaw, settings.pitch, shot.rotation);
    shot.up.copy(horizon.up);
    shot.radius = Math.max(settings.radius, nearPlaneRadius(camera));
    shot.seconds = seconds;
    shot.cuts = cuts || mode !== lastMode;
    this.rigs[mode].place(shot);
    if (mode === 'firstPerson') this.eyeOffset.subVectors(shot.position, shot.feet);

    this.isNearEye = mode === 'firstPerson' || (this.isNearEye && (blend.left > 0 || shot.cuts));
    if (this.isNearEye) pivot.addVectors(shot.feet, this.eyeOffset);
    else pivot.copy(shot.feet).addScaledVector(shot.up, subject.height / 2);
    if (cuts) blend.stop();
    else if (shot.cuts) {
      blend.start(camera, shot, settings.blendTime, lastMode && pivot);
      this.fov.hold();
    }
    blend.apply(shot, pivot);
    this.fov.apply(settings.fov, blend.left);
    placeCamera(camera, shot.position, shot.rotation);

    const headRadius = Math.max(
      HEAD_RADIUS * controller.settings.height,
      LARGE_HEAD_RADIUS * this.eye.headSize,
    );
    const isByEye = mode === 'firstPerson' || (this.isNearEye && blend.left > 0);
    this.veil.apply(
      subject.entity,
      this.rigs[mode].opacity,
      isByEye ? shot.position.distanceTo(pivot) / headRadius : Infinity,
    );
    this.lastMode = mode;
    this.cutting = false;
  }

  /** Leaves the subject and the camera as they were found. */
  release(): void {
    this.eye.watch(false);
    this.veil.clear();
    this.fov.apply(null, 0);
  }

  /** Returns whether the character was teleported. */
  private findFeet(seconds: number): boolean {
    const { feet, moved } = this.shot;
    const { velocity, ground, settings } = this.subject.entity.controller;
    moved.copy(feet).subVectors(this.subject.getFeet(feet), moved);
    const speed = velocity.length() + ground.velocity.length();
    return moved.length() > TELEPORT * settings.height + 2 * speed * seconds;
  }

  private aim(mode: ViewMode, target: Vector3, share: number): void {
    const settings = this.modes[mode];
    const { x, y, z } = this.horizon.toLocal(offset.subVectors(target, this.shot.feet));
    const across = Math.hypot(x, z);
    if (!(across > OVERHEAD)) return;
    const turn = Math.atan2(x, z) - settings.yaw;
    const pitch =
      mode === 'firstPerson'
        ? -Math.atan2(y, across)
        : LOCK_ON_PITCH - Math.atan2(y, across + settings.distance);
    settings.yaw += Math.atan2(Math.sin(turn), Math.cos(turn)) * share;
    settings.pitch += (pitch - settings.pitch) * share;
  }
}
