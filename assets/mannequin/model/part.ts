import type { Field, Point } from './fields.js';

export const MATERIALS = {
  Shell: { color: '#e9e6df', roughness: 0.45 },
  Suit: { color: '#2b3242', roughness: 0.55 },
  Accent: { color: '#ff6a2b', roughness: 0.5 },
};
export type MaterialName = keyof typeof MATERIALS;

/** How much each joint, by name, moves a point. */
export type Weights = Record<string, number>;

/** One closed piece of the model. Its fields describe the left half, and are mirrored. */
export interface Part {
  shape: Field;
  /** Opposite corners of a box round the shape. One that stays off x = 0 makes a left and a right piece. */
  bounds: [Point, Point];
  /** The finest detail, in metres. */
  cell: number;
  triangles: number;
  material: MaterialName;
  /** Coats of paint, in order. Each covers where its field is negative. */
  paint: [MaterialName, Field][];
  weights: (x: number, y: number, z: number) => Weights;
  /** Whether it is sculpted in `SCULPT_POSE`, and not in the T-pose. */
  posed?: boolean;
}

/** Weights down a chain: each link takes its share from everything before it. */
export function chain(first: string, ...links: [joint: string | Weights, share: number][]): Weights {
  const weights: Weights = { [first]: 1 };
  for (const [joint, share] of links) {
    for (const name in weights) weights[name] *= 1 - share;
    for (const [name, weight] of Object.entries(typeof joint === 'string' ? { [joint]: 1 } : joint)) {
      weights[name] = (weights[name] ?? 0) + weight * share;
    }
  }
  return weights;
}
