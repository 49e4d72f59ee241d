// Made the files in `snapshots`, in a checkout of 4e19fc5: npx tsx test/released/make-snapshots.ts
// They stand for what users have stored, so they are never made again.
import { writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { gzipSync } from 'node:zlib';
import { createSimulation, loadCharacter, mantle, warp } from '../../src/index.js';
import { at, setUp } from './scene.js';

const path = fileURLToPath(new URL('../../assets/mannequin.glb', import.meta.url));
const sim = await createSimulation();
const cast = setUp(sim, await loadCharacter(path, { name: 'The mannequin' }));
const { roller, climber, faller, riser, runner, boxer } = cast;
const run = (ticks: number) => Array.from({ length: ticks }, () => sim.step());
const write = (name: string, data) => writeFileSync(new URL(`snapshots/${name}`, import.meta.url), data);

run(5);
sim.ragdoll(riser).hit('chest', at(0, 0, -80));
sim.ragdoll(boxer, { powered: true });
run(300);
riser.ragdoll.getUp();
runner.control.move.set(0, 0, 0.7);
mantle(sim, climber);
run(10);
warp(sim, roller, 'Roll', at(1, 0, 4));
sim.ragdoll(faller).hit('chest', at(0, 0, 80));
run(8);
runner.animator.play('Wave', { mask: 'upperBody', inertialize: true, fade: 0.3 });
run(6);
// Its event has yet to be delivered.
boxer.ragdoll.hit('leftUpperArm', at(0, 0, -15));

write('whole.bin.gz', gzipSync(sim.snapshot(), { level: 9 }));
for (const name of ['roller', 'climber', 'runner'])
  write(`${name}.bin.gz`, gzipSync(sim.snapshotCharacter(cast[name]), { level: 9 }));

// Where that commit took each character next, after 10 ticks and after 180.
const places = [10, 170].map((ticks) => {
  run(ticks);
  const characters = Object.entries(cast).filter(([, entity]) => entity.transform);
  return Object.fromEntries(characters.map(([name, { transform }]) => [name, transform.position.toArray()]));
});
write('places.json', JSON.stringify(places));
