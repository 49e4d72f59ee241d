// Run as a child process. It restores the snapshots in a folder, plays on, and prints what came of each.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createSimulation, loadCharacter } from 'surefoot';
import { digest, direct, record, runTo, setUp } from './scene.js';

const [folder, ...ticks] = process.argv.slice(2);
const character = await loadCharacter(join(folder, 'renamed.glb'));
const reports = [];
for (const isSetUp of [true, false]) {
  for (const tick of ticks.map(Number)) {
    const sim = await createSimulation();
    const cast = isSetUp ? setUp(sim, character, { door: false }) : undefined;
    const crate = cast?.crate.follow.body;
    direct(sim, character);
    const takeLog = record(sim);
    sim.restore(readFileSync(join(folder, `${tick}.bin`)));
    const isHeld =
      !cast ||
      (sim.entityOf(1) === cast.hero && cast.level.colliders[0].isValid() && crate.isValid() === tick <= 170);
    const { instanced, tint } = sim.entityOf(5);
    runTo(sim, tick + 40);
    reports.push({
      ...takeLog(),
      physics: digest(sim.physics.takeSnapshot()),
      isHeld,
      looks: [instanced, tint.getHex()],
    });
    sim.dispose();
  }
}
console.log(JSON.stringify(reports));
