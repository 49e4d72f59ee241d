// What snapshots and a prediction's replay cost, in a small world and a large one.
import { loadCharacter } from 'surefoot';
import { ourCrowd } from './crowds.js';
import type { Host } from './hosts/host.js';
import { bytes, checkSameWork, compare, micros, millis, table } from './measure.js';
import { subjectsOf } from './subjects.js';

export default async function rollback(host: Host) {
  const character = await loadCharacter(subjectsOf(host)[0].file);
  const row = table(
    'Characters',
    'Snapshot',
    'Restore',
    'Size',
    'One restored, and ten ticks replayed',
    'Its size',
  );
  for (const count of [10, 1000]) {
    const { sim, entities } = await ourCrowd(character, count, 1.5);
    const [hero] = entities;
    const [whole, alone] = [sim.snapshot(), sim.snapshotCharacter(hero)];
    const start = hero.transform.position.clone();
    const replay = () => {
      sim.restoreCharacter(hero, alone);
      for (let tick = 0; tick < 10; tick++) sim.stepCharacter(hero);
    };
    const time = compare(
      host,
      { save: () => sim.snapshot(), load: () => sim.restore(whole), replay },
      { rounds: 7, warmUp: 2 },
    );
    const moved = hero.transform.position.distanceTo(start);
    checkSameWork(moved > 0.1 && moved < 0.3, `ten ticks at 1.5 m/s moved it ${moved} m`);
    row(
      String(count),
      millis(time.save / 1000),
      millis(time.load / 1000),
      bytes(whole.length),
      micros(time.replay),
      bytes(alone.length),
    );
    sim.dispose();
  }
}
