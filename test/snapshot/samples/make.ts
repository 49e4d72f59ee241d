// Made the samples beside it: npx tsx test/snapshot/samples/make.ts
// They stand for what users have saved. Never make a released version's again: add the next version's.
import { writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { gzipSync } from 'node:zlib';
import { createSimulation, loadCharacter, warp } from '../../../src/index.js';
import { at, box, runTo } from '../scene.js';
import { SAMPLE_GRAPH } from './graph.js';
import { playVillage, purses, setUpVillage } from './village.js';

const character = await loadCharacter(
  fileURLToPath(new URL('../../../assets/mannequin.glb', import.meta.url)),
  { name: 'The mannequin' },
);
const sim = await createSimulation();
sim.addLevel(box([40, 1, 40], [0, -0.5, 0]));
const roller = sim.spawn({ character, graph: SAMPLE_GRAPH });
const faller = sim.spawn({ character, graph: SAMPLE_GRAPH, position: at(5, 0, 0), tint: 0xff0000 });
sim.spawn({ position: at(-5, 0, 0), controller: { groundMaxSpeed: 2 } }).control.move.set(0, 0, 1);
const jumper = sim.spawn({ position: at(-9, 0, 0) });

runTo(sim, 10);
sim.ragdoll(faller).hit('chest', at(0, 0, 80));
warp(sim, roller, 'Roll', at(1, 0, 4));
runTo(sim, 24);
roller.animator.play('Wave', { mask: 'upperBody', fade: 0.4 });
runTo(sim, 30);
jumper.controller.jump(6);

const write = (name, bytes) => writeFileSync(new URL(name, import.meta.url), gzipSync(bytes, { level: 9 }));
write('simulation-v2.bin.gz', sim.snapshot());
write('character-v2.bin.gz', sim.snapshotCharacter(roller));

const village = await createSimulation({ plugins: [purses] });
playVillage(village, setUpVillage(village, character));
writeFileSync(new URL('game-v1.json', import.meta.url), JSON.stringify(village.save()));
