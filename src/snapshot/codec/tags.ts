import type { SavedFields } from '../../common/saved.js';

/** The byte before each value. One of `SMALL` or more is itself a whole number, counted from there. */
export const [NULL, FALSE, TRUE, WHOLE, SINGLE, DOUBLE, NAN, WORD, LIST, FIELDS, CHANGES, SMALL] = [
  0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 16,
];

/**
 * Named fields are written in full once, after `FIELDS`, and so become the next shape. Later ones of the same names
 * follow `CHANGES`: the shape's number, a bit for each field that differs from the last of that shape, and those values.
 */
export interface Shape {
  readonly names: readonly string[];
  last: SavedFields;
}
