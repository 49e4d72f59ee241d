import type { Simulation } from '../index.js';

/** In ticks. Any nearer to a whole tick, and the clock would run it. */
const HAIR = 1e-4;

/**
 * Pauses with everything drawn at the last tick, where the panel and the overlays have it. A frame is drawn
 * short of that by the time that the clock has yet to reach, so the clock is run up to just before the next tick.
 */
export function pauseOnTick(sim: Simulation): void {
  sim.paused = true;
  sim.update(0); // `alpha` is the clock's own only after an update.
  runFor(sim, Math.max(0, 1 - HAIR - sim.alpha));
}

/** Runs a paused simulation for a time in ticks. */
export function runFor(sim: Simulation, ticks: number): void {
  const { timeScale } = sim;
  Object.assign(sim, { paused: false, timeScale: 1 });
  try {
    sim.update(ticks * sim.dt);
  } finally {
    Object.assign(sim, { paused: true, timeScale });
  }
}
