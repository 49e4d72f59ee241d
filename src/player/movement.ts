import { MathUtils, Vector3 } from 'three';
import type { Capsule, Entity } from '../index.js';
import type { FollowCamera } from './camera/follow-camera.js';
import type { Input } from './input/input.js';
import { between, createSettings, oneOf, orNull, type Rules } from './settings.js';

/** Each can change at run time. Assigning a bad value throws and keeps the old one. */
export interface MovementSettings {
  /** How the `run` action works. With 'always', holding it walks. A stick runs at full tilt. Default 'hold'. */
  run: 'hold' | 'toggle' | 'always';
  /** How the `crouch` action works. Default 'hold'. */
  crouch: 'hold' | 'toggle';
  /** What the character faces, unless it is locked on or `strafe` is held. Default 'movement'. */
  facing: 'movement' | 'camera';
  /** In m/s. Default null: the slowest forward gait, or 0.4 of `groundMaxSpeed` if that is the only one. */
  walkSpeed: number | null;
  /** The top speed sideways and backward, in m/s. Default null: its fastest sideways gait, or 0.65 of `groundMaxSpeed`. */
  strafeSpeed: number | null;
}

/** Of `groundMaxSpeed`, for a character whose clips do not say how fast it walks or strafes. */
const WALK_SHARE = 0.4;
const STRAFE_SHARE = 0.65;

const toTarget = /* @__PURE__ */ new Vector3();
const heading = /* @__PURE__ */ new Vector3();

/** The speeds of the character's gaits that go, near enough, along one of its axes. */
function gaitSpeeds({ character }: Entity, axis: 'x' | 'z'): number[] {
  const gaits = character?.roles.gaits.map((name) => character.clips.get(name).motion) ?? [];
  return gaits.filter(({ velocity, speed }) => velocity[axis] > 0.9 * speed).map(({ speed }) => speed);
}

export function createMovementSettings(given: Partial<MovementSettings>): MovementSettings {
  const rules: Rules<MovementSettings> = {
    run: oneOf('hold', 'toggle', 'always'),
    crouch: oneOf('hold', 'toggle'),
    facing: oneOf('movement', 'camera'),
    walkSpeed: orNull(between(0, Infinity)),
    strafeSpeed: orNull(between(0, Infinity)),
  };
  const defaults: MovementSettings = {
    run: 'hold',
    crouch: 'hold',
    facing: 'movement',
    walkSpeed: null,
    strafeSpeed: null,
  };
  return createSettings('thirdPerson()', rules, defaults, given);
}

/** Turns input into a character's `control`, relative to a camera. */
export class Movement {
  private readonly face = new Vector3();
  private readonly slowestGait: number;
  private readonly fastestStrafe: number;
  private running = false;

  constructor(
    readonly entity: Capsule,
    private readonly input: Input,
    private readonly camera: FollowCamera,
    private readonly settings: MovementSettings,
  ) {
    this.slowestGait = Math.min(...gaitSpeeds(entity, 'z'));
    this.fastestStrafe = Math.max(0, ...gaitSpeeds(entity, 'x'));
  }

  tick(): void {
    const { input, camera, settings, face } = this;
    const { control, controller, transform } = this.entity;
    if (settings.run === 'toggle') this.running = this.running !== input.pressed('run');
    else this.running = input.held('run') !== (settings.run === 'always');
    if (settings.crouch === 'toggle') control.crouch = !!control.crouch !== input.pressed('crouch');
    else control.crouch = input.held('crouch');
    control.jump ||= input.pressed('jump');
    control.jumpHeld = input.held('jump');

    camera.getHeading(heading);
    if (camera.lockOn) {
      // The camera trails a character that circles its target, and moving across the camera would spiral outward.
      camera.getLockOnPosition(toTarget).sub(transform.position).projectOnPlane(controller.up);
      if (toTarget.lengthSq() > 0) heading.copy(toTarget).normalize();
    }
    control.move.crossVectors(heading, controller.up).multiplyScalar(input.move.x);
    control.move.addScaledVector(heading, input.move.y);

    const strafes = camera.lockOn !== null || settings.facing === 'camera' || input.held('strafe');
    control.face = strafes ? face.copy(heading) : null;
    control.move.multiplyScalar(this.pace(strafes ? control.move.angleTo(face) : 0));
  }

  /** Leaves the character standing. */
  release(): void {
    const { control } = this.entity;
    control.move.set(0, 0, 0);
    control.jump = control.crouch = this.running = false;
    control.jumpHeld = undefined;
    control.face = null;
  }

  /** The length of `control.move` that a full push asks for, at an angle from the way the character faces. */
  private pace(angle: number): number {
    const { settings, crouching } = this.entity.controller;
    const { groundMaxSpeed, crouchSpeedFactor } = settings;
    const hasWalk = this.slowestGait < 0.8 * groundMaxSpeed;
    const walkSpeed = this.settings.walkSpeed ?? (hasWalk ? this.slowestGait : WALK_SHARE * groundMaxSpeed);
    const strafeSpeed = this.settings.strafeSpeed ?? (this.fastestStrafe || STRAFE_SHARE * groundMaxSpeed);
    const ahead = Math.max(0, Math.cos(angle)) ** 4;
    const limit = MathUtils.lerp(Math.min(strafeSpeed, groundMaxSpeed), groundMaxSpeed, ahead);
    const speed = this.running || this.input.moveIsAnalog ? limit : Math.min(walkSpeed, limit);
    const topSpeed = groundMaxSpeed * (crouching ? crouchSpeedFactor : 1);
    return speed < topSpeed ? speed / topSpeed : 1;
  }
}
