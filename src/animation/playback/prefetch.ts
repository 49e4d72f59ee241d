// See `Prefetch`. Each loop is short, and reads objects that the loops before it have found.
import { endOfRun } from '../../common/prefetch.js';
import { SyncGroup } from '../graph/nodes/sync-group.js';
import type { Animator } from './animator.js';
import { Playback } from './playback.js';

/** Takes what was read, or an engine would leave the reads out. */
const sink = new Float64Array(1);

export function prefetchAnimators(owners: readonly { animator: Animator }[], start: number): void {
  const end = endOfRun(owners, start);
  if (end === start) return;
  let sum = 0;
  for (let index = start; index < end; index++) {
    const { mixer, parameters } = owners[index].animator;
    sum += mixer.layers.length + mixer.tick.dt + parameters.values[0] + parameters.seen.length;
  }
  for (let index = start; index < end; index++) {
    const { motion, drive, clocks, clockCount } = owners[index].animator.mixer.tick;
    const clock = clockCount > 0 && clocks[clockCount - 1];
    sum += motion.translation.x + drive;
    if (clock instanceof SyncGroup) sum += clock.phase + clock.members.length;
    else if (clock instanceof Playback) sum += clock.time + clock.elapsed;
  }
  for (let index = start; index < end; index++) {
    const { clocks, clockCount } = owners[index].animator.mixer.tick;
    const clock = clockCount > 0 && clocks[clockCount - 1];
    if (!(clock instanceof SyncGroup)) continue;
    for (let member = 0; member < clock.count; member++) {
      const { time, influence, pace, passes, cursor } = clock.members[member];
      sum += time + influence + pace + passes + (cursor ? cursor.openCount : 0);
    }
  }
  sink[0] = sum;
}
