import { describe, expect, it } from 'vitest';
import { BUILDS_AND_DRIVES } from './arena.js';
import { stirBusyRoom } from './busy-room.js';
import { wanderRoom } from './random-room.js';

const FIRST_SEED = 1000 * Number(process.env.SUREFOOT_SEED ?? 1);

export function describeRandomRooms({ rooms, ticks }: { rooms: number; ticks: number }) {
  describe.each(BUILDS_AND_DRIVES)('random rooms of %s, by %s', (build, by) => {
    it(`never sinks in, pops, escapes or sticks in ${rooms * ticks} ticks`, async () => {
      let travelled = 0;
      for (let seed = FIRST_SEED; seed < FIRST_SEED + rooms; seed++) {
        const worst = await wanderRoom(seed, build, by, ticks);
        expect.soft(worst.depth, `depth in room ${seed}`).toBeLessThan(0.001);
        expect.soft(worst.unexplained, `unexplained move in room ${seed}`).toBeLessThan(0.1);
        expect.soft(worst.escapes, `escapes from room ${seed}`).toBe(0);
        expect.soft(worst.wedged, `times wedged in room ${seed}`).toBe(0);
        travelled += worst.travelled;
      }
      // A character that never moved would pass all of the above.
      expect(travelled / ((rooms * ticks) / 60)).toBeGreaterThan(1);
    });

    it('keeps a mixed crowd out of the walls, among machines and loose bodies', async () => {
      for (let seed = FIRST_SEED; seed < FIRST_SEED + rooms / 3; seed++) {
        const { depth, escapes } = await stirBusyRoom(seed, build, by, ticks / 2);
        expect.soft(depth, `depth in room ${seed}`).toBeLessThan(0.02);
        expect.soft(escapes, `escapes from room ${seed}`).toBe(0);
      }
    });
  });
}
