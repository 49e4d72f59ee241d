// Runs each phase in ten parts, and fails unless everything that it counts levels off.
import { MathUtils } from 'three';
import type { Host } from '../bench/hosts/host.js';
import { table } from '../bench/measure.js';
import { PHASES } from './phases.js';
import { createScreen } from './screen.js';

const PARTS = 10;
/** In bytes. The compiler goes on making code for a long time. Nothing else may grow at all. */
const HEAP_SLACK = 500_000;

export default async function soak(host: Host, { share }: { share: number }) {
  const screen = createScreen(host);
  const faults: string[] = [];
  for (const { name, size, unit, start } of PHASES) {
    MathUtils.seededRandom(2);
    const phase = await start(host, screen);
    const part = Math.ceil((size * share) / PARTS);
    const readings: Record<string, number>[] = [];
    while (readings.length < PARTS) {
      // Each part makes the same choices, so that none has a higher peak by chance: WASM memory never shrinks.
      MathUtils.seededRandom(1);
      await phase.run(part);
      const { heap, wasm } = await host.held();
      const { bodies, colliders, impulseJoints } = phase.physics;
      readings.push({
        'Heap bytes': heap,
        'WASM bytes': wasm,
        Bodies: bodies.len(),
        Colliders: colliders.len(),
        Joints: impulseJoints.len(),
        ...screen.counts(),
      });
    }
    phase.end();

    const columns = Object.keys(readings[0]);
    const row = table(`${name}: ${unit}`, ...columns);
    readings.forEach((reading, at) => row(String((at + 1) * part), ...Object.values(reading).map(String)));
    // A short run ends while the compiler and the allocators are still warming up, so it judges only the counts.
    for (const column of columns.filter((name) => share >= 1 || !name.endsWith('bytes'))) {
      const values = readings.map((reading) => reading[column]);
      const growth = values.at(-1)! - Math.max(...values.slice(0, PARTS / 2));
      if (growth > (column === 'Heap bytes' ? HEAP_SLACK : 0))
        faults.push(`${name}: ${column} grew by ${growth}.`);
    }
  }
  if (faults.length > 0)
    throw new Error(`Not everything levelled off in the second half. ${faults.join(' ')}`);
  console.log('\nEverything levelled off.');
}
