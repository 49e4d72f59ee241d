import type { Collider } from '@dimforge/rapier3d-compat';
import { between, createSettings, FINITE, orNull, type Rules } from '../settings.js';

/** How the player sees the character. Each has its own camera settings. */
export type ViewMode = 'thirdPerson' | 'firstPerson' | 'topDown' | 'sideView';

export const VIEW_MODES: readonly ViewMode[] = ['thirdPerson', 'firstPerson', 'topDown', 'sideView'];

/** Whether the player turns the camera in this mode. */
export const looksAround = (mode: ViewMode): boolean => mode === 'thirdPerson' || mode === 'firstPerson';

/**
 * The defaults are those of third person. The manual has those of the other modes. Each can change at run time. Assigning a bad value throws and keeps the old one.
 * A sharpness s closes the share 1 − exp(−s·t) of a gap in t seconds: Infinity closes it at once.
 */
export interface CameraSettings {
  /** Radians about the character's up. At 0 the camera looks along +Z. Default: the way the character faces. */
  yaw: number;
  /** Radians by which it looks down. Default 0.25. */
  pitch: number;
  /** Default −0.9. */
  minPitch: number;
  /** Default 1.35. */
  maxPitch: number;
  /** Metres behind the point that it looks at, where nothing is in the way. Default 2.5 character heights. */
  distance: number;
  /** Default 0.6 character heights, or `distance` if that is less. */
  minDistance: number;
  /** Default 7 character heights, or `distance` if that is more. */
  maxDistance: number;
  /** Where it looks, as a share of the capsule's present height. Default 0.8. */
  lookHeight: number;
  /** Metres to the right of the character. Below 0 it is over the left shoulder. Default 0. */
  shoulder: number;
  /** How closely it follows over the ground, and how fast it zooms. Default 14. */
  sharpness: number;
  /** How closely it follows up and down. Low hides stairs and jumps. Default 7. */
  verticalSharpness: number;
  /** How fast it backs out again once a wall is out of the way. Default 4. */
  returnSharpness: number;
  /** How fast it turns to a lock-on target, or to a new up. Default 7. */
  turnSharpness: number;
  /** The room that it keeps from walls, in metres. It keeps more if its near plane needs it. Default 0.2 for 1.8 m. */
  radius: number;
  /** Once a wall brings it nearer than this, in metres, the character fades. 0 for never. Default: its height. */
  fadeDistance: number;
  /** How solid the character is with the camera right against it, from 0 to 1. Default 0.3. */
  fadeOpacity: number;
  /** Says which colliders block it. Default null: those that block the character, less dynamic bodies and characters. */
  filter: ((collider: Collider) => boolean) | null;
  /** A perspective camera's field of view in this mode, in degrees. Default null: the camera's own. */
  fov: number | null;
  /** Seconds in which the camera comes to this mode from another, or from a cut scene. 0 cuts. Default 0.6. */
  blendTime: number;
}

/** How a mode's defaults differ from those of third person. */
function defaultsOf(mode: ViewMode, height: number): Partial<CameraSettings> {
  if (mode === 'thirdPerson') return {};
  if (mode === 'firstPerson')
    return { pitch: 0, minPitch: -1.45, maxPitch: 1.45, lookHeight: 0.92, sharpness: 7 };
  // From this far, a camera that dodged every roof and pillar would never be still.
  const fixed = { yaw: Math.PI, maxPitch: Math.PI / 2, fadeDistance: 0, filter: () => false };
  if (mode === 'sideView') return { ...fixed, pitch: 0.1, distance: 5 * height, maxDistance: 12 * height };
  return { ...fixed, pitch: 1, distance: 7 * height, maxDistance: 16 * height, lookHeight: 0.5 };
}

export function createCameraSettings(
  mode: ViewMode,
  height: number,
  yaw: number,
  given: Partial<CameraSettings> = {},
): CameraSettings {
  const pitch = between(-Math.PI / 2, Math.PI / 2);
  const length = between(0, 1e6);
  const sharpness = between(0, Infinity);
  const rules: Rules<CameraSettings> = {
    yaw: FINITE,
    pitch: FINITE,
    minPitch: pitch,
    maxPitch: pitch,
    distance: length,
    minDistance: length,
    maxDistance: length,
    lookHeight: FINITE,
    shoulder: FINITE,
    sharpness,
    verticalSharpness: sharpness,
    returnSharpness: sharpness,
    turnSharpness: sharpness,
    radius: length,
    fadeDistance: length,
    fadeOpacity: between(0, 1),
    filter: orNull({ accepts: (value) => typeof value === 'function', wanted: 'a function' }),
    fov: orNull(between(1, 179)),
    blendTime: between(0, 60),
  };
  const own = defaultsOf(mode, height);
  const distance = given.distance ?? own.distance ?? 2.5 * height;
  const defaults: CameraSettings = {
    yaw,
    pitch: 0.25,
    minPitch: -0.9,
    maxPitch: 1.35,
    lookHeight: 0.8,
    shoulder: 0,
    sharpness: 14,
    verticalSharpness: 7,
    returnSharpness: 4,
    turnSharpness: 7,
    radius: height / 9,
    fadeDistance: height,
    fadeOpacity: 0.3,
    filter: null,
    fov: null,
    blendTime: 0.6,
    ...own,
    distance,
    minDistance: Math.min(0.6 * height, distance, given.maxDistance ?? Infinity),
    maxDistance: Math.max(own.maxDistance ?? 7 * height, distance, given.minDistance ?? 0),
  };
  return createSettings('The camera', rules, defaults, given);
}
