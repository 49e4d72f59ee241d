import { Group } from 'three';
import { block, PAINT, ramp, stairs, type Triple } from '../shared/shapes.js';
import { createTrunks } from './scenery.js';

/** The corners of the hole that the pool fills. */
export const POOL: [Triple, Triple] = [
  [0, -3, -12.5],
  [6.5, 0, -7],
];

/** Everything that stands still. The hero starts at the origin, facing +Z. */
export function createLevel(): Group {
  const [[west, bottom, south], [east, , north]] = POOL;
  const ground = [
    block([-20, -6, north], [20, 0, 22], PAINT.ground),
    block([-20, -6, -16], [20, 0, south], PAINT.ground),
    block([-20, -6, south], [west, 0, north], PAINT.ground),
    block([east, -6, south], [20, 0, north], PAINT.ground),
    block([west, -6, south], [east, bottom, north], PAINT.ground),
    ...stairs([west, bottom, north - 4], [west + 1.6, 0, north], 12),
  ];
  for (const part of ground) part.castShadow = false;
  const parapet = [
    block([-20.5, -6, -16.5], [20.5, 0.6, -16]),
    block([-20.5, -6, 22], [20.5, 0.6, 22.5]),
    block([-20.5, -6, -16], [-20, 0.6, 22]),
    block([20, -6, -16], [20.5, 0.6, 22]),
  ];
  const terrace = [
    block([2, 0, 12], [16, 1.8, 18]),
    block([2, 1.8, 12], [16, 2, 18], PAINT.lawn),
    ...stairs([3, 0, 8], [6, 2, 12], 10),
    ramp([7, 0, 6], [10, 2, 12]), // 18°
    ramp([10.5, 0, 9.5], [13, 2, 12]), // 39°
    ramp([13.5, 0, 10.7], [16, 2, 12], PAINT.wall), // 57°, which is too steep
  ];
  const towers = [-6, -20].flatMap((x) => [
    block([x, 0, 13], [x + 5, 4.8, 18]),
    block([x, 4.8, 13], [x + 5, 5, 18], PAINT.lawn),
  ]);
  const wall = block([8, 0, -5], [8.5, 3, 2]);
  // Too high to mantle, with inside and outside corners to shimmy round.
  const ledges = [
    block([-7, 0, -13], [-5.8, 3.1, -7], PAINT.climb),
    block([-5.8, 0, -13], [-3, 3.1, -11.8], PAINT.climb),
  ];
  const runningWall = [block([east, 0, -14], [east + 0.4, 4.5, -5.5])];
  const crawlSpace = [
    block([13, 0, -3], [14, 1.3, 2]),
    block([16, 0, -3], [17, 1.3, 2]),
    block([13, 1.3, -3], [17, 1.7, 2], PAINT.climb),
  ];
  const yard = [
    block([-17, 0, -3], [-11, 1.2, -2.5]),
    block([-9, 0, -12], [-8.5, 1.2, -6]),
    block([-15, 0, -9], [-13, 2.5, -7]),
  ];
  return new Group().add(
    ...ground,
    ...parapet,
    ...terrace,
    ...towers,
    wall,
    ...ledges,
    ...runningWall,
    ...crawlSpace,
    ...yard,
    createTrunks(),
  );
}
