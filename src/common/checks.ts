import type { QuaternionLike, Vector3Like } from 'three';

/** A value as the user would have typed it, for an error message. */
export function describe(value: unknown): string {
  if (typeof value === 'string') return JSON.stringify(value);
  if (typeof value === 'function') return 'a function';
  if (typeof value !== 'object' || value === null) return String(value);
  if (Array.isArray(value)) return 'a list';
  if (value instanceof Promise) return 'a promise (is an await missing?)';
  if (!('x' in value)) return 'an object';
  const { x, y, z, w } = value as Partial<QuaternionLike>;
  return `(${(w === undefined ? [x, y, z] : [x, y, z, w]).map(String).join(', ')})`;
}

/** Throws unless `value` is a finite number from `min` to `max`. `what` names it as the user knows it. */
export function checkNumber(what: string, value: unknown, min = -Infinity, max = Infinity): number {
  if (typeof value === 'number' && Number.isFinite(value) && value >= min && value <= max) return value;
  let range = '';
  if (max < Infinity) range = ` from ${min} to ${max}`;
  else if (min > -Infinity) range = ` of ${min} or more`;
  throw new RangeError(`${what} is ${describe(value)}. Give a finite number${range}.`);
}

/** Whether it has a finite `x`, `y` and `z`. */
export function isFiniteVector(value: unknown): value is Vector3Like {
  const vector = value as Vector3Like | null | undefined;
  return !!vector && Number.isFinite(vector.x) && Number.isFinite(vector.y) && Number.isFinite(vector.z);
}

/** Returns a finite vector, and throws an error that names `what` for anything else. */
export function checkVector(what: string, value: unknown): Vector3Like {
  if (isFiniteVector(value)) return value;
  throw new RangeError(`${what} is ${describe(value)}. Give an object with finite x, y and z.`);
}

/** Returns a finite quaternion that has a length, and throws an error that names `what` for anything else. */
export function checkQuaternion(what: string, value: unknown): QuaternionLike {
  if (isFiniteVector(value)) {
    const { x, y, z, w } = value as QuaternionLike;
    if (Number.isFinite(w) && x * x + y * y + z * z + w * w > 0) return value as QuaternionLike;
  }
  throw new RangeError(`${what} is ${describe(value)}. Give a quaternion: finite x, y, z and w, not all 0.`);
}
