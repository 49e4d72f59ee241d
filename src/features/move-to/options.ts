import { Vector3, type Vector3Like } from 'three';
import { checkNumber, checkOptionNames, checkVector, type Capsule } from '../../core/index.js';
import { walkSpeedOf } from './walk-speed.js';

/** The options of `moveTo`. */
export interface MoveToOptions {
  /** In m/s, up to `groundMaxSpeed`. `Infinity` runs flat out. Default: its walk, from `walkSpeedOf`. */
  speed?: number;
  /** The world direction to face at the end. Default: the way that it came. */
  facing?: Vector3Like;
  /** How near the end counts as there, in metres. It stops sooner for a larger one. Default 0.05. */
  tolerance?: number;
  /** How long it may get no nearer before it is `stuck`, in seconds. `Infinity` never gives up. Default 2. */
  patience?: number;
}

/** The options, checked and with their defaults. `facing` is zero where there is none. */
export interface MoveSettings {
  speed: number;
  readonly facing: Vector3;
  tolerance: number;
  patience: number;
}

/** JSON has no Infinity, and this is as good for a speed or a wait. */
const UNLIMITED = 1e9;

function checkLimit(name: string, value: number): number {
  return value === Infinity ? UNLIMITED : checkNumber(`The option "${name}"`, value, 0.001);
}

export function resolveOptions(entity: Capsule, options: MoveToOptions): MoveSettings {
  checkOptionNames('moveTo()', options, ['speed', 'facing', 'tolerance', 'patience']);
  const { speed, tolerance = 0.05, patience = 2 } = options;
  const facing = new Vector3();
  if (options.facing !== undefined) {
    facing.copy(checkVector('The option "facing"', options.facing)).projectOnPlane(entity.controller.up);
    if (facing.lengthSq() < 1e-12)
      throw new RangeError('The option "facing" has no level part. Give a direction along the ground.');
  }
  return {
    speed: speed === undefined ? walkSpeedOf(entity) : checkLimit('speed', speed),
    facing: facing.normalize(),
    tolerance: checkNumber('The option "tolerance"', tolerance, 0.001),
    patience: checkLimit('patience', patience),
  };
}

/** One point or several, as a list of at least one. */
export function checkPath(path: Vector3Like | readonly Vector3Like[]): Vector3Like[] {
  if (!Array.isArray(path)) return [checkVector('The point to move to', path)];
  if (path.length === 0) throw new RangeError('The path to move along is empty. Give at least one point.');
  return Array.from(path, (point, index) => checkVector(`Point ${index} of the path`, point));
}
