import { MathUtils, Vector3 } from 'three';
import { Boom } from './boom.js';
import { Obstacles } from './obstacles.js';
import type { Rig, Shot } from './rig.js';
import type { CameraSettings } from './settings.js';
import { closed, trailing } from './smoothing.js';
import type { Subject } from './subject.js';

/** In character heights. It trails no farther, so that a long fall stays in the picture. */
const LONGEST_LAG = 0.8;
/** Of the distance at which the character begins to fade: where it is faintest, and where it is still solid. */
const FAINTEST = 0.4;
const SOLID = 0.99;

const offset = /* @__PURE__ */ new Vector3();

/** Trails the character at a distance, and keeps out of walls. */
export class Orbit implements Rig {
  private readonly lag = new Vector3();
  /** The settings of the same names, smoothed, in metres. */
  private readonly eased = { distance: 0, shoulder: 0, lookHeight: 0 };
  private readonly neck: Boom;
  private readonly arm: Boom;

  constructor(
    private readonly subject: Subject,
    private readonly settings: CameraSettings,
  ) {
    const obstacles = new Obstacles(subject, settings);
    this.neck = new Boom(obstacles);
    this.arm = new Boom(obstacles);
  }

  get distance(): number {
    return this.arm.length;
  }

  /** Only a wall fades the character: a view that was set close is as the game wants it. */
  get opacity(): number {
    const { fadeDistance, fadeOpacity } = this.settings;
    const start = Math.min(fadeDistance, this.eased.distance);
    if (this.arm.length >= SOLID * start) return 1;
    return MathUtils.lerp(fadeOpacity, 1, MathUtils.smoothstep(this.arm.length / start, FAINTEST, SOLID));
  }

  place(shot: Shot): void {
    const { settings, eased } = this;
    const { feet, up, rotation, position, radius, seconds, cuts } = shot;
    const { controller } = this.subject.entity;
    if (cuts) this.lag.set(0, 0, 0);
    else this.trail(shot, LONGEST_LAG * controller.settings.height);

    const tall = this.subject.height;
    const share = cuts ? 1 : closed(settings.sharpness, seconds);
    const rise = cuts ? 1 : closed(settings.verticalSharpness, seconds);
    eased.distance += (settings.distance - eased.distance) * share;
    eased.shoulder += (settings.shoulder - eased.shoulder) * share;
    eased.lookHeight += (settings.lookHeight * tall - eased.lookHeight) * rise;

    // The smoothed point may be in a wall or a ceiling, so it is reached from the middle of the capsule, which is not.
    const ease = cuts ? 1 : closed(settings.returnSharpness, seconds);
    position.copy(feet).addScaledVector(controller.up, tall / 2);
    offset.set(eased.shoulder, 0, 0).applyQuaternion(rotation).add(feet).add(this.lag);
    offset.addScaledVector(up, eased.lookHeight).sub(position);
    // A little wider, so that the arm never starts in touch with what stopped the neck.
    this.neck.extend(position, offset, radius * 1.1, ease);
    this.arm.extend(position, offset.set(0, 0, eased.distance).applyQuaternion(rotation), radius, ease);
  }

  private trail({ moved, up, seconds }: Shot, longest: number): void {
    const { lag } = this;
    const { sharpness, verticalSharpness } = this.settings;
    const below =
      lag.dot(up) * (1 - closed(verticalSharpness, seconds)) -
      moved.dot(up) * trailing(verticalSharpness, seconds);
    lag.multiplyScalar(1 - closed(sharpness, seconds)).addScaledVector(moved, -trailing(sharpness, seconds));
    lag.addScaledVector(up, below - lag.dot(up)).clampLength(0, longest);
  }
}
