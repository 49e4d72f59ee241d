import type { Box3 } from 'three';
import { sortByPlace } from '../geometry/order.js';
import type { Surface } from '../geometry/surface.js';
import type { Probe } from './probe.js';

/** A character that stands inside more than this many others is packed in. */
const PACKED = 12;

/** Those that a character stands inside, nearest first, and their squared distances. */
const pack: Surface[] = [];
const distances = new Float64Array(PACKED + 1);

/** Whether the one at this place in the pack comes after another. The order in which they were found must not matter. */
function isFarther(place: number, distance: number, serial: number): boolean {
  return (distances[place] - distance || pack[place].character!.state.serial - serial) > 0;
}

/** The other characters that a probe's character meets. */
export class Neighbours {
  /** The first `count` are the last search's, by place. */
  readonly found: Surface[] = [];
  count = 0;
  /**
   * One that is packed in sees only the nearest for the rest of its move. Otherwise many on one spot would cost the
   * square of their number for each sweep.
   */
  isPacked = false;

  /** Finds those whose boxes meet `box`. */
  search(probe: Probe, box: Box3): this {
    if (this.isPacked) return this;
    const { found } = this;
    const near = probe.surfaces.characters.grid.search(box, found);
    this.count = 0;
    for (let at = 0; at < near; at++) if (probe.meets(found[at])) found[this.count++] = found[at];
    if (this.count > PACKED) this.keepNearestIfPacked(probe);
    sortByPlace(found, this.count);
    return this;
  }

  private keepNearestIfPacked({ controller: { state } }: Probe): void {
    const { found } = this;
    for (let index = this.count - 1; index >= 0; index--) {
      const { position, radius, serial } = found[index].character!.state;
      const distance = position.distanceToSquared(state.position);
      // By the lesser radius, so that a giant is not packed in by a ring of small ones that only touch it.
      if (distance >= (2 * Math.min(radius, state.radius)) ** 2) continue;
      let at = Math.min(pack.length, PACKED);
      for (; at > 0 && isFarther(at - 1, distance, serial); at--) {
        pack[at] = pack[at - 1];
        distances[at] = distances[at - 1];
      }
      pack[at] = found[index];
      distances[at] = distance;
    }
    this.isPacked = pack.length > PACKED;
    if (this.isPacked) found.splice(0, (this.count = PACKED), ...pack.slice(0, PACKED));
    pack.length = 0;
  }
}
