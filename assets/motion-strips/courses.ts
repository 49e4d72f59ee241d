import type { Moment } from './moments.js';

/** The least and the most of x, of y and of z, and radians that it is tilted about X. */
export type Box = [number, number, number, number, number, number, number?];

export interface Course {
  blocks: Box[];
  water?: Box;
  ladder?: { height: number; z: number; lean?: number; spacing?: number };
  start?: [number, number, number];
  presses?: [time: number, button: 'jump' | 'dash' | 'crouch' | 'stand'][];
  /** The camera's radians down from straight above. */
  polar?: number;
}

const FLOOR: Box = [-30, 30, -1, 0, -30, 30];
const POOL: Course = {
  blocks: [
    [-1, 1, -5, -4, -2, 14],
    [-1, 1, -4, 0, -2, 1],
    [-1, 1, -4, 0, 10, 14],
  ],
  water: [-1, 1, -4, -0.2, 1, 10],
  polar: 1.55,
};
const TOWER: Course = { blocks: [FLOOR, [-0.6, 0.6, 0, 3.6, 1.2, 4]], ladder: { height: 3.65, z: 1.05 } };
const LEDGE: Course = { blocks: [FLOOR, [-1, 1, 0, 3.2, 0.6, 3]], presses: [[0, 'jump']] };
const WALL: Course = { blocks: [FLOOR, [0.45, 1, 0, 6, 2, 30]] };
/** In m/s: more than any character's top speed. */
const FLAT_OUT = 99;

// prettier-ignore
export const COURSES: Record<string, Moment> = {
  plunge: { stick: [[0, FLAT_OUT], [0.7, 0]], shown: [0.3, 2.8], course: POOL },
  swim: { stick: [[0, FLAT_OUT]], shown: [1.2, 2.4], course: { ...POOL, start: [0, -1.6, 2] } },
  dive: { stick: [[0, FLAT_OUT], [0.6, 0], [2.5, FLAT_OUT]], shown: [2.4, 6.4], course: { ...POOL, presses: [[2.5, 'crouch'], [4, 'stand']] } },
  bank: { stick: [[0, FLAT_OUT]], shown: [0.4, 2.6], course: { ...POOL, start: [0, -1.7, 8.4] } },
  ladderUp: { stick: [[0, FLAT_OUT]], shown: [0.2, 1.3], azimuth: -110, course: TOWER },
  ladderBack: { stick: [[0, FLAT_OUT]], shown: [1, 1.55], azimuth: -165, course: TOWER },
  ladderOff: { stick: [[0, FLAT_OUT], [3, 0]], shown: [2.3, 3.8], course: TOWER },
  ladderOn: { stick: [[0, 1.4, 180]], shown: [0.6, 2.6], course: { ...TOWER, start: [0, 3.6, 2.4] } },
  ladderSlide: { stick: [[0, FLAT_OUT], [1.8, 0]], shown: [2, 2.9], azimuth: -140, course: { ...TOWER, presses: [[2.1, 'crouch'], [2.9, 'stand']] } },
  leaning: { stick: [[0, FLAT_OUT]], shown: [0.5, 4], course: { ...TOWER, blocks: [FLOOR, [-0.6, 0.6, 0, 3.6, 2.05, 5]], ladder: { height: 4.3, z: 1, lean: 0.27 } } },
  catch: { stick: [], shown: [0.15, 0.95], course: LEDGE },
  shimmy: { stick: [[1, FLAT_OUT, 90]], shown: [1, 1.9], azimuth: -170, course: LEDGE },
  ledgeCorner: { stick: [[1, FLAT_OUT, 90]], shown: [1.7, 3.2], azimuth: 135, course: { ...LEDGE, polar: 1.1 } },
  pullUp: { stick: [], shown: [0.95, 2.4], course: { ...LEDGE, presses: [[0, 'jump'], [1, 'jump']] } },
  wallRun: { stick: [[0, FLAT_OUT]], jump: 0.8, shown: [0.85, 1.7], azimuth: -25, course: WALL },
  wallJump: { stick: [[0, FLAT_OUT]], jump: 0.8, shown: [1.5, 2.4], azimuth: -12, course: { ...WALL, presses: [[1.6, 'jump']] } },
  airJump: { stick: [[0, FLAT_OUT]], jump: 0.5, shown: [0.75, 1.7], course: { blocks: [FLOOR], presses: [[0.85, 'jump']] } },
  dash: { stick: [[0, FLAT_OUT]], shown: [0.95, 1.55], course: { blocks: [FLOOR], presses: [[1, 'dash']] } },
  slide: { stick: [[0, 1.4], [0.8, 0]], shown: [0.6, 2.2], course: { blocks: [FLOOR, [-1, 1, 0, 6.2, -2, 0.2], [-1, 1, 2.2, 3.2, -1.8, 6.2, 0.93]], start: [0, 6.2, -0.4] } },
};
