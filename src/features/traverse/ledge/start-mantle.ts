import type { Start } from '../move.js';
import { climbOnto, vaultOver } from './climb-onto.js';
import { findGrasp, hangHeight } from './grasp.js';

// In metres and m/s, for a body of 1.8 m.
/** The lowest edge that it climbs from the ground, and from the air. */
const [LOWEST, LOWEST_IN_AIR] = [0.5, 0.2];
/** In the air, it hangs from an edge that is higher than this above its feet, if it can. */
const WAIST = 0.9;
/** A jump that still rises faster than this may clear the edge by itself. */
const SLOW_RISE = 1.5;

export const startMantle: Start = {
  option: 'mantle',
  needsHands: true,
  tryStart(traverser) {
    const { controller, stick, scale } = traverser;
    if (traverser.wantsCrouch) return false;
    if (controller.grounded) {
      if (!traverser.wantsJump) return false;
      const highest = traverser.setting('mantle', 'maxHeight');
      if (!vaultOver(traverser) && !climbOnto(traverser, LOWEST * scale, highest, 'mantle')) return false;
      traverser.consumeJump();
      return true;
    }
    if (traverser.rise > SLOW_RISE * Math.sqrt(scale) || traverser.memory.grabWait > 0) return false;
    if (!controller.contacts.some(({ normal }) => normal.dot(stick) < -0.5)) return false;
    if (climbOnto(traverser, LOWEST_IN_AIR * scale, WAIST * scale, 'mantle')) return true;
    const highest = Math.max(hangHeight(traverser), WAIST * scale);
    if (traverser.has('ledges') && findGrasp(traverser, WAIST * scale, highest)) return false;
    return climbOnto(traverser, WAIST * scale, highest, 'mantle');
  },
};
