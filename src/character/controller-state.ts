import type { Collider, RigidBody } from '@dimforge/rapier3d-compat';
import { Quaternion, Vector3 } from 'three';
import type { Jam } from './solver/jam.js';
import type { Watch } from './solver/sleep.js';

/** Absorbs rounding in timers that are whole numbers of ticks, in seconds. */
export const TIMER_SLACK = 1e-9;

/** Everything that a controller remembers from tick to tick, beside its public members. */
export class ControllerState {
  /** The feet. `transform` is a copy, so that a user's write to it can be noticed. */
  readonly position = new Vector3();
  readonly rotation = new Quaternion();
  readonly previousPosition = new Vector3();
  readonly previousRotation = new Quaternion();
  /** How far along up the picture lags behind the feet after a step, in metres. */
  stepSmoothingOffset = 0;
  previousStepSmoothingOffset = 0;
  /** The part of `stepSmoothingOffset` that has not yet begun to drain. */
  freshStepOffset = 0;

  /** The capsule as it is now, which lags the settings until there is room. */
  radius = 0;
  height = 0;
  /** The reach of a long body, as its collider now has it. */
  front = 0;
  back = 0;
  crouching = false;
  collisionGroups = 0;
  /** The last gravity that was finite. */
  readonly gravity = new Vector3();
  gravityChanged = false;

  /** How many controllers its world had made before it. */
  serial = 0;
  enabled = true;
  removed = false;
  /** Spawned or teleported, and not yet freed from geometry and grounded. */
  placed = true;
  /** If it was placed by Rapier's tree before the step: a fingerprint of the colliders that it was among. */
  placedAmong: number | null = null;
  sleeping = false;
  /** Null until it first sleeps. */
  watch: Watch | null = null;
  grounded = false;
  crushed = false;
  /** Where the capsule meets its ground. On an edge it differs from the ground's own normal. */
  readonly contactNormal = new Vector3();
  /** The pose of the ground collider when the character last stood on it. */
  readonly groundPosition = new Vector3();
  readonly groundRotation = new Quaternion();
  /** How fast that collider seemed to move under the feet on the last tick, in m/s, whether or not it leapt. */
  groundSpeed = 0;
  /** How fast the ground that it stands on, or has just left, turns about up, in rad/s. */
  baseSpin = 0;
  /** In the air: the velocity of the ground that it left, and that ground's collider for as long as it turns below. */
  readonly baseVelocity = new Vector3();
  turningBase: Collider | null = null;
  /** Null unless it is stuck among other characters. */
  jam: Jam | null = null;
  /** The upward speed that it would have if it really rested on its dynamic ground, in m/s. */
  loadSpeed = 0;
  /** The dynamic body that bears its weight. */
  loaded: RigidBody | null = null;
  /** In newtons. */
  load = 0;
  readonly sensors: Collider[] = [];

  /** The part of ground velocity that came from impulses, which root motion must not overwrite. */
  readonly shove = new Vector3();
  /** What input alone would give, kept while it is blended with root motion. */
  readonly inputVelocity = new Vector3();
  blendingInput = false;
  /** The part of vertical speed that is gravity's, kept while root motion supplies the rest. */
  fallSpeed = 0;
  heightWeight = 0;
  /** The velocity that gravity added this tick, of which only half counts toward this tick's travel. */
  readonly gravityGain = new Vector3();

  /** Seconds left in which a jump still works, and in which an early one still waits. */
  coyoteLeft = 0;
  jumpBufferLeft = 0;
  /** Rising from a jump that has not been cut short. */
  jumping = false;
  jumped = false;
  jumpedSinceMove = false;

  /** Where Rapier has the body. */
  readonly bodyPosition = new Vector3();
  readonly bodyRotation = new Quaternion();
  /** The collider's contact skin, which pads its box in the tree that rays search. */
  padding = 0;
  /** How far the last tick's real travel was from what its velocity promised. */
  readonly shortfall = new Vector3();
  /** The input fault that was last reported, so that a lasting one is reported once. */
  fault = '';
}
