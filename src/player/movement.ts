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
  /** The share of its speed that a strafing character keeps sideways and backward. Default 0.65. */
  strafeSpeedFactor: number;
}

/** Of `groundMaxSpeed`, for a character whose clips do not say how fast it walks. */
const WALK_SHARE = 0.4;

const toTarget = /* @__PURE__ */ new Vector3();
const heading = /* @__PURE__ */ new Vector3();

function slowestForwardGait({ character }: Entity): number {
  const gaits = character?.roles.gaits.map((name) => character.clips.get(name).motion) ?? [];
  const forward = gaits.filter(({ velocity, speed }) => velocity.z > 0.9 * speed);
  return Math.min(...forward.map(({ speed }) => speed));
}

export function createMovementSettings(given: Partial<MovementSettings>): MovementSettings {
  const rules: Rules<MovementSettings> = {
    run: oneOf('hold', 'toggle', 'always'),
    crouch: oneOf('hold', 'toggle'),
    facing: oneOf('movement', 'camera'),
    walkSpeed: orNull(between(0, Infinity)),
    strafeSpeedFactor: between(0, 1),
  };
  const defaults: MovementSettings = {
    run: 'hold',
    crouch: 'hold',
    facing: 'movement',
    walkSpeed: null,
    strafeSpeedFactor: 0.65,
  };
  return createSettings('thirdPerson()', rules, defaults, given);
}

/** Turns input into a character's `control`, relative to a camera. */
export class Movement {
  private readonly face = new Vector3();
  private readonly slowestGait: number;
  private running = false;

  constructor(
    readonly entity: Capsule,
    private readonly input: Input,
    private readonly camera: FollowCamera,
    private readonly settings: MovementSettings,
  ) {
    this.slowestGait = slowestForwardGait(entity);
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
    const ahead = strafes ? Math.max(0, Math.cos(control.move.angleTo(face))) : 1;
    control.move.multiplyScalar(this.pace() * MathUtils.lerp(settings.strafeSpeedFactor, 1, ahead * ahead));
  }

  /** Leaves the character standing. */
  release(): void {
    const { control } = this.entity;
    control.move.set(0, 0, 0);
    control.jump = control.crouch = this.running = false;
    control.jumpHeld = undefined;
    control.face = null;
  }

  /** The length of `control.move` that a full push asks for. */
  private pace(): number {
    if (this.running || this.input.moveIsAnalog) return 1;
    const { settings, crouching } = this.entity.controller;
    const { groundMaxSpeed, crouchSpeedFactor } = settings;
    const hasWalk = this.slowestGait < 0.8 * groundMaxSpeed;
    const walkSpeed = this.settings.walkSpeed ?? (hasWalk ? this.slowestGait : WALK_SHARE * groundMaxSpeed);
    const topSpeed = groundMaxSpeed * (crouching ? crouchSpeedFactor : 1);
    return walkSpeed < topSpeed ? walkSpeed / topSpeed : 1;
  }
}
