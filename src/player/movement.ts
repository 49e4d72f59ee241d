import { MathUtils, Vector3 } from 'three';
import type { Capsule, Entity, Simulation } from '../index.js';
import { walkSpeedOf } from '../traversal/index.js';
import type { FollowCamera } from './camera/follow-camera.js';
import { looksAround } from './camera/settings.js';
import { ClickToMove, type Pathfinder } from './click-to-move.js';
import type { Input } from './input/input.js';
import { between, createSettings, oneOf, orNull, type Rules } from './settings.js';
import { SideMovement } from './side-movement.js';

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
  /** Whether a click or a tap in the top-down view sends the character there. Default true. */
  clickToMove: boolean;
  /** How fast it goes there, in m/s, up to `groundMaxSpeed`. Default Infinity. */
  clickSpeed: number;
  /** What finds the way there, from `buildNavmesh`. Default null: it goes straight. */
  navmesh: Pathfinder | null;
}

/** Of `groundMaxSpeed`, for a character whose clips do not say how fast it strafes. */
const STRAFE_SHARE = 0.65;

const toTarget = /* @__PURE__ */ new Vector3();
const heading = /* @__PURE__ */ new Vector3();

/** The speed of the character's fastest gait that goes, near enough, sideways. 0 if it has none. */
function fastestStrafe({ character }: Entity): number {
  const gaits = character?.roles.gaits.map((name) => character.clips.get(name).motion) ?? [];
  return Math.max(
    0,
    ...gaits.filter(({ velocity, speed }) => velocity.x > 0.9 * speed).map(({ speed }) => speed),
  );
}

export function createMovementSettings(caller: string, given: Partial<MovementSettings>): MovementSettings {
  const rules: Rules<MovementSettings> = {
    run: oneOf('hold', 'toggle', 'always'),
    crouch: oneOf('hold', 'toggle'),
    facing: oneOf('movement', 'camera'),
    walkSpeed: orNull(between(0, Infinity)),
    strafeSpeed: orNull(between(0, Infinity)),
    clickToMove: oneOf(true, false),
    clickSpeed: between(0.001, Infinity),
    navmesh: orNull({
      accepts: (value) => typeof (value as Partial<Pathfinder> | undefined)?.moveTo === 'function',
      wanted: 'the result of "await buildNavmesh()"',
    }),
  };
  const defaults: MovementSettings = {
    run: 'hold',
    crouch: 'hold',
    facing: 'movement',
    walkSpeed: null,
    strafeSpeed: null,
    clickToMove: true,
    clickSpeed: Infinity,
    navmesh: null,
  };
  return createSettings(caller, rules, defaults, given);
}

/** Turns input into a character's `control`, relative to a camera. */
export class Movement {
  private readonly face = new Vector3();
  private readonly clicks: ClickToMove;
  private readonly side: SideMovement;
  private readonly fastestStrafe: number;
  private running = false;

  constructor(
    sim: Simulation,
    readonly entity: Capsule,
    private readonly input: Input,
    private readonly camera: FollowCamera,
    private readonly settings: MovementSettings,
  ) {
    this.clicks = new ClickToMove(sim, entity, input, settings);
    this.side = new SideMovement(sim, entity);
    this.fastestStrafe = fastestStrafe(entity);
  }

  tick(): void {
    const { input, camera, settings, face } = this;
    const { mode } = camera;
    const { control, controller, transform } = this.entity;
    if (settings.run === 'toggle') this.running = this.running !== input.pressed('run');
    else this.running = input.held('run') !== (settings.run === 'always');
    if (settings.crouch === 'toggle') control.crouch = !!control.crouch !== input.pressed('crouch');
    else control.crouch = input.held('crouch');
    control.jump ||= input.pressed('jump');
    control.jumpHeld = input.held('jump');

    face.copy(camera.getHeading(heading));
    if (camera.lockOn) {
      camera.getLockOnPosition(toTarget).sub(transform.position).projectOnPlane(controller.up);
      if (toTarget.lengthSq() > 0) face.copy(toTarget).normalize();
      // The camera trails a character that circles its target, and moving across the camera would spiral outward.
      if (looksAround(mode)) heading.copy(face);
    }
    const facesCamera = mode === 'firstPerson' || settings.facing === 'camera' || input.held('strafe');
    control.face = camera.lockOn || (facesCamera && mode !== 'sideView') ? face : null;
    if (mode === 'sideView') this.side.steer(heading, input.value('right') - input.value('left'));
    else {
      this.side.release();
      control.move.crossVectors(heading, controller.up).multiplyScalar(input.move.x);
      control.move.addScaledVector(heading, input.move.y);
    }
    control.move.multiplyScalar(this.pace(control.face ? control.move.angleTo(control.face as Vector3) : 0));
    this.clicks.tick(camera);
  }

  /** Leaves the character standing. */
  release(isDespawn = false): void {
    const { control } = this.entity;
    // miniplex cannot take a component from an entity that it is removing.
    if (!isDespawn) {
      this.clicks.cancel();
      this.side.release();
    }
    control.move.set(0, 0, 0);
    control.jump = control.crouch = this.running = false;
    control.jumpHeld = undefined;
    control.face = null;
  }

  /** The length of `control.move` that a full push asks for, at an angle from the way the character faces. */
  private pace(angle: number): number {
    const { settings, crouching } = this.entity.controller;
    const { groundMaxSpeed, crouchSpeedFactor } = settings;
    const walkSpeed = this.settings.walkSpeed ?? walkSpeedOf(this.entity);
    const strafeSpeed = this.settings.strafeSpeed ?? (this.fastestStrafe || STRAFE_SHARE * groundMaxSpeed);
    const ahead = Math.max(0, Math.cos(angle)) ** 4;
    const limit = MathUtils.lerp(Math.min(strafeSpeed, groundMaxSpeed), groundMaxSpeed, ahead);
    const speed = this.running || this.input.moveIsAnalog ? limit : Math.min(walkSpeed, limit);
    const topSpeed = groundMaxSpeed * (crouching ? crouchSpeedFactor : 1);
    return speed < topSpeed ? speed / topSpeed : 1;
  }
}
