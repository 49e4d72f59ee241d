import type { Collider } from '@dimforge/rapier3d-compat';
import { Vector3, type Vector3Like } from 'three';
import { checkNumber, checkVector, describe } from '../common/checks.js';
import { unknownName } from '../common/unknown-name.js';

/**
 * How a character moves. Every setting can change at run time. Assigning a bad value throws and keeps the
 * old one. A sharpness s closes the share 1 − exp(−s·dt) of a gap on each tick: Infinity closes it at once.
 */
export interface ControllerSettings {
  /** The capsule's radius, in metres. Default 0.3. */
  radius: number;
  /** From the feet to the top of the capsule, in metres. At least twice the radius. Default 1.8. */
  height: number;
  /** How far a long body reaches ahead of the capsule's axis, in metres. Up to `radius`, it adds nothing. Default 0. */
  front: number;
  /** The same behind it. Default 0. */
  back: number;
  /** The tightest arc that steering turns it on, in metres. It then goes the way that it faces. Default 0: any. */
  turnRadius: number;
  /** The height while crouching, in metres, kept between twice the radius and `height`. Default ⅔ of `height`. */
  crouchHeight: number;
  /** The share of `groundMaxSpeed` that is left while crouching. Default 0.5. */
  crouchSpeedFactor: number;
  /** The tallest ledge that the character walks up or down without leaving the ground, in metres. Default 0.35, times `sizeFactor`. */
  stepHeight: number;
  /** How fast the linked object catches up after a step. Lower is softer. Default 6. */
  stepSharpness: number;
  /** The steepest ground that the character stands on, in radians. Default π/4. */
  maxSlope: number;
  /** The speed that a `move` of length 1 asks for on the ground, in m/s. Default 10. */
  groundMaxSpeed: number;
  /** How fast ground velocity follows input, and a shove dies away. Low feels like ice. Default 15. */
  groundedMovementSharpness: number;
  /** How fast the character turns toward `face` or `move`. 0 never turns. Default 25. */
  rotationSharpness: number;
  /** The speed up to which a `move` of length 1 accelerates in the air, in m/s. Default 10. */
  airMaxSpeed: number;
  /** How hard input steers in the air, in m/s². Default 50. */
  airAcceleration: number;
  /** How fast velocity decays in the air, per second. Default 0. */
  airDrag: number;
  /** Stops input from pressing the character against steep ground while it slides off. Default true. */
  preventAirAccelerationAgainstUngroundedHits: boolean;
  /** The upward speed at take-off, in m/s. Assigning it clears `jumpHeight`. Default 10, times the root of `sizeFactor`. */
  jumpSpeed: number;
  /** The height of a full jump under any gravity, in metres. Unless null, it overrides `jumpSpeed`. Default null. */
  jumpHeight: number | null;
  /** The share of its upward speed that a jump keeps when `jumpHeld` turns false. Default 0.5. */
  jumpReleaseFactor: number;
  /** How long after walking off a ledge a jump still works, in seconds. Default 0.1. */
  coyoteTime: number;
  /** How long a jump asked for in the air waits for the ground, in seconds. Default 0.1. */
  jumpBufferTime: number;
  /** In m/s². Up is its opposite; with no gravity, up stays as it was. Default (0, −30, 0). */
  get gravity(): Vector3;
  set gravity(value: Vector3Like);
  /** What the character weighs on dynamic bodies, and how it resists impulses, in kg. Default 70. */
  mass: number;
  /** The most force with which it pushes a dynamic body, in newtons. Default 600. */
  maxPushForce: number;
  /** Rapier's collision groups: memberships in the high 16 bits, the filter in the low 16. Default all. */
  collisionGroups: number;
  /** Return false to pass through a collider. It must not change the physics world. Default null. */
  filter: ((collider: Collider) => boolean) | null;
  /** Whether `controller.rootMotion` moves the character. If false, input does. Default true. */
  rootMotion: boolean;
  /** How fast ground velocity follows root motion. Default Infinity, which is exact. */
  rootMotionSharpness: number;
}

/** The settings to change from their defaults. */
export type ControllerOptions = Partial<Omit<ControllerSettings, 'gravity'> & { gravity: Vector3Like }>;

type Name = keyof ControllerSettings;
type Check = (what: string, value: unknown) => unknown;

const SMALLEST_SIZE = 0.001;
const LARGEST_SIZE = 1000;
const amount: Check = (what, value) => checkNumber(what, value, 0);
const size: Check = (what, value) => checkNumber(what, value, SMALLEST_SIZE, LARGEST_SIZE);
const reach: Check = (what, value) => checkNumber(what, value, 0, LARGEST_SIZE);
const share: Check = (what, value) => checkNumber(what, value, 0, 1);
const sharpness: Check = (what, value) => value === Infinity || amount(what, value);
const flag: Check = (what, value) => {
  if (typeof value !== 'boolean') throw new TypeError(`${what} is ${describe(value)}. Give true or false.`);
};
const callback: Check = (what, value) => {
  if (value === null || typeof value === 'function') return;
  throw new TypeError(`${what} is ${describe(value)}. Give a function, or null.`);
};

const CHECKS: Record<Name, Check> = {
  radius: size,
  height: size,
  front: reach,
  back: reach,
  turnRadius: reach,
  crouchHeight: size,
  crouchSpeedFactor: amount,
  stepHeight: amount,
  stepSharpness: sharpness,
  maxSlope: (what, value) => checkNumber(`${what}, in radians,`, value, 0, Math.PI / 2),
  groundMaxSpeed: amount,
  groundedMovementSharpness: sharpness,
  rotationSharpness: sharpness,
  airMaxSpeed: amount,
  airAcceleration: amount,
  airDrag: amount,
  preventAirAccelerationAgainstUngroundedHits: flag,
  jumpSpeed: amount,
  jumpHeight: (what, value) => value === null || amount(what, value),
  jumpReleaseFactor: share,
  coyoteTime: amount,
  jumpBufferTime: amount,
  gravity: checkVector,
  mass: size,
  maxPushForce: amount,
  collisionGroups: (what, value) => checkNumber(what, value, -(2 ** 31), 2 ** 32 - 1),
  filter: callback,
  rootMotion: flag,
  rootMotionSharpness: sharpness,
};

/** All but the function, which cannot be saved. */
export const SAVED_SETTINGS = /* @__PURE__ */ Object.keys(CHECKS).filter((name) => name !== 'filter');

/** The settings of a long body, when it has none. Its snapshots leave them out. */
export const UPRIGHT_BODY = { front: 0, back: 0, turnRadius: 0 };

function defaultSettings(): ControllerSettings {
  return {
    radius: 0.3,
    height: 1.8,
    // Spelled out, since V8 would keep all that follows a spread in a second object.
    front: 0,
    back: 0,
    turnRadius: 0,
    crouchHeight: 1.2,
    crouchSpeedFactor: 0.5,
    stepHeight: 0.35,
    stepSharpness: 6,
    maxSlope: Math.PI / 4,
    groundMaxSpeed: 10,
    groundedMovementSharpness: 15,
    rotationSharpness: 25,
    airMaxSpeed: 10,
    airAcceleration: 50,
    airDrag: 0,
    preventAirAccelerationAgainstUngroundedHits: true,
    jumpSpeed: 10,
    jumpHeight: null,
    jumpReleaseFactor: 0.5,
    coyoteTime: 0.1,
    jumpBufferTime: 0.1,
    gravity: new Vector3(0, -30, 0),
    mass: 70,
    maxPushForce: 600,
    collisionGroups: 0xffffffff,
    filter: null,
    rootMotion: true,
    rootMotionSharpness: Infinity,
  };
}

function checkSetting(name: string, value: unknown): asserts name is Name {
  if (!Object.hasOwn(CHECKS, name)) {
    throw new TypeError(unknownName('A controller', 'setting', name, Object.keys(CHECKS)));
  }
  CHECKS[name as Name](`The controller setting "${name}"`, value);
}

function checkCapsule(radius: number, height: number): void {
  if (height >= 2 * radius) return;
  throw new RangeError(
    `A capsule of radius ${radius} cannot have a height of ${height}. Keep "height" at least twice "radius": ` +
      'to shrink, set the radius first, and to grow, the height.',
  );
}

function assign(settings: ControllerSettings, name: Name, value: unknown): void {
  if (name === 'gravity') settings.gravity.copy(value as Vector3Like);
  else (settings as Record<Name, unknown>)[name] = value;
}

/** The heights, in metres, that the plain defaults suit. */
const [SHORTEST_USUAL, TALLEST_USUAL] = [1, 2.7];

export function sizeFactorOf(height: number): number {
  return height / Math.min(Math.max(height, SHORTEST_USUAL), TALLEST_USUAL);
}

/** The defaults that depend on the capsule's height. */
export function sizedDefaults(height: number): Record<'crouchHeight' | 'stepHeight' | 'jumpSpeed', number> {
  const factor = sizeFactorOf(height);
  return { crouchHeight: (height * 2) / 3, stepHeight: 0.35 * factor, jumpSpeed: 10 * Math.sqrt(factor) };
}

/** The defaults with `options` on top. Throws on the first bad one. */
export function createSettings(options: ControllerOptions = {}): ControllerSettings {
  const settings = defaultSettings();
  for (const name of Object.keys(options)) {
    const value = options[name as Name];
    if (value === undefined) continue;
    checkSetting(name, value);
    assign(settings, name, value);
  }
  checkCapsule(settings.radius, settings.height);
  const sized = sizedDefaults(settings.height);
  settings.crouchHeight = options.crouchHeight ?? sized.crouchHeight;
  settings.stepHeight = options.stepHeight ?? sized.stepHeight;
  settings.jumpSpeed = options.jumpSpeed ?? sized.jumpSpeed;
  return settings;
}

class Guard implements ProxyHandler<ControllerSettings> {
  constructor(private readonly owner: { wake(): void }) {}

  set(settings: ControllerSettings, key: string | symbol, value: unknown): boolean {
    const name = String(key);
    checkSetting(name, value);
    if (name === 'radius') checkCapsule(value as number, settings.height);
    if (name === 'height') checkCapsule(settings.radius, value as number);
    if (name === 'jumpSpeed') settings.jumpHeight = null;
    const changes = settings[name] !== value;
    assign(settings, name, value);
    // Gravity can be changed in place too, so every tick looks at it.
    if (changes && name !== 'gravity') this.owner.wake();
    return true;
  }
}

/** A view of `settings` that checks each assignment and wakes `owner`, yet still spreads and lists like a plain object. */
export function guardSettings(settings: ControllerSettings, owner: { wake(): void }): ControllerSettings {
  return new Proxy(settings, new Guard(owner));
}
