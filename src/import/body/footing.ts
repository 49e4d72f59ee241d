import { Box3, Vector3, type Object3D } from 'three';
import { evenShares, measureTakes } from '../clips/posing.js';
import type { Take } from '../clips/take.js';
import { vectorOf, type Axis } from './axes.js';
import { meanOf, placeOfPoint, type Skin, type SkinPoint } from './skin.js';
import { standingTakes } from './stride.js';

// In heights.
/** Skin that comes this near the ground touches it. */
const CONTACT_BAND = 0.04;
/** A tail or a wing tip may dip this far through a floor that is at 0. */
const DEEPEST_DIP = 0.1;

/** What a point of the skin does. Its places are in the axes of the file. */
export interface Contact {
  point: SkinPoint;
  /** The lowest that it gets. */
  low: number;
  /** Its mean place, measured from the middle of the body. */
  place: Vector3;
}

/** How a body meets the ground, if a given axis is up. */
export interface Footing {
  /** How high the lowest of its skin gets. */
  ground: number;
  height: number;
  contacts: Contact[];
  /** The rest of the skin. */
  raised: Contact[];
}

/** Finds what touches the ground as the body walks or idles, or with no such clip, as it rests. */
export function findFooting(root: Object3D, { points }: Skin, takes: readonly Take[], up: Axis): Footing {
  const look = (): Vector3[] => points.map((point) => placeOfPoint(point));
  const walking = measureTakes(root, standingTakes(takes).slice(0, 1), evenShares(10), look).flat();
  const poses = walking.length > 0 ? walking : [look()];
  const boxes = poses.map((pose) => new Box3().setFromPoints(pose));
  const upward = vectorOf(up);
  const height = Math.abs(boxes[0].getSize(new Vector3()).dot(upward));

  const lows = points.map((_, at) => Math.min(...poses.map((pose) => pose[at].dot(upward))));
  const ground = lows.reduce((least, low) => Math.min(least, low), Infinity);
  const highest = (ground > -DEEPEST_DIP * height ? Math.max(0, ground) : ground) + CONTACT_BAND * height;
  const middle = meanOf(boxes.map((box) => box.getCenter(new Vector3())));
  const all = points.map((point, at) => ({
    point,
    low: lows[at],
    place: meanOf(poses.map((pose) => pose[at])).sub(middle),
  }));
  const [contacts, raised] = [true, false].map((touches) =>
    all.filter(({ low }) => low < highest === touches),
  );
  return { ground, height, contacts, raised };
}
