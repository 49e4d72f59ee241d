import type { Object3D } from 'three';
import { isKeyed, type Track } from '../clip/clip-source.js';
import { bindProperty, type PropertyTarget } from './track-target.js';

/** An animated value that is no joint transform. It takes `rest.length` floats of a pose. */
export interface RigProperty extends PropertyTarget {
  /** Counted from the pose's first property. */
  offset: number;
  rest: number[];
  isQuaternion: boolean;
  /**
   * The values of a string or boolean property. The pose holds one weight for each, so that these blend
   * like any number, and the heaviest is shown.
   */
  choices?: unknown[];
}

export function findProperty(
  properties: readonly RigProperty[],
  node: Object3D,
  path: string,
): RigProperty | undefined {
  return properties.find((property) => property.node === node && property.path === path);
}

/** Lays out the properties that these tracks animate, leaving out those that the object does not have. */
export function collectProperties(tracks: [Track, PropertyTarget][]): RigProperty[] {
  const properties: RigProperty[] = [];
  for (const [track, { node, path }] of tracks) {
    let property = findProperty(properties, node, path);
    if (!property) {
      const current: unknown[] = [];
      bindProperty(node, path).getValue(current, 0);
      if (current.length === 0) continue;
      // An Euler's array ends with its order.
      const rest = current.filter((value) => typeof value === 'number');
      const isQuaternion = isKeyed(track) && track.ValueTypeName === 'quaternion';
      property = { node, path, offset: 0, rest, isQuaternion };
      if (rest.length === 0) property.choices = [current[0]];
      properties.push(property);
    }
    if (property.choices) {
      const values = isKeyed(track) ? Array.from<unknown>(track.values) : [true, false];
      property.choices = [...new Set([...property.choices, ...values])];
      property.rest = property.choices.map((_, index) => (index === 0 ? 1 : 0));
    }
  }
  let offset = 0;
  for (const property of properties) {
    property.offset = offset;
    offset += property.rest.length;
  }
  return properties;
}
