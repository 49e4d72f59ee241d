import type { Camera } from 'three';
import { checkNumber, describe } from '../common/checks.js';
import { checkOptionNames } from '../common/unknown-name.js';

/** How much posing a character is worth. Its size is its height as a share of the picture's. */
export interface LevelOfDetail {
  /** Characters that it does not see are not posed. Give a list for a split screen. */
  readonly camera: Camera | readonly Camera[];
  /** From this size up, it is posed on every frame. At half of it, on every second, and so on. Default 0.1. */
  readonly fullRateSize?: number;
  /** Below this size, foot placement, looking, aiming and reaching fade out. Default 0.1. */
  readonly ikSize?: number;
  /** However small it is, one that is drawn is posed once in this many frames. Default 4. */
  readonly maxInterval?: number;
}

/** Checks the settings, and fills in their defaults. */
export function resolveLevelOfDetail(given: LevelOfDetail): Required<LevelOfDetail> {
  if (typeof given !== 'object' || 'isCamera' in given)
    throw new TypeError(
      `levelOfDetail is ${describe(given)}. Give { camera }, or undefined to switch it off.`,
    );
  checkOptionNames('levelOfDetail', given, ['camera', 'fullRateSize', 'ikSize', 'maxInterval']);
  const { camera, fullRateSize = 0.1, ikSize = 0.1, maxInterval = 4 } = given;
  const cameras = [camera].flat();
  if (cameras.length === 0 || !cameras.every((each) => each?.isCamera))
    throw new TypeError(`levelOfDetail.camera is ${describe(camera)}. Give a Camera, or a list of them.`);
  return Object.freeze({
    camera,
    fullRateSize: checkNumber('levelOfDetail.fullRateSize', fullRateSize, 0),
    ikSize: checkNumber('levelOfDetail.ikSize', ikSize, 0),
    maxInterval: Math.round(checkNumber('levelOfDetail.maxInterval', maxInterval, 1, 1000)),
  });
}
