// Plays with the three plug-ins of docs/extending.md, as an installed program would. It prints what it saw.
import console from 'node:console';
import { createSimulation, snapshots } from 'surefoot/core';
import { loadMannequin } from 'surefoot/mannequin';
import { BoxGeometry, Mesh } from 'three';
import { fidgeting, restless } from './fidgeting.js';
import { gliding } from './gliding.js';
import { health } from './health.js';

const character = await loadMannequin();

async function start() {
  const sim = await createSimulation({ plugins: [snapshots, health, gliding, fidgeting] });
  sim.on('error', ({ error }) => console.log(error));
  sim.addLevel(new Mesh(new BoxGeometry(200, 1, 200)).translateY(-0.5));
  const hero = sim.spawn({ character, graph: restless, position: { x: 0, y: 20, z: 0 } });
  sim.world.addComponent(hero, 'health', { points: 50 });
  return { sim, hero };
}

const read = ({ transform, health, movementMode, animator }) => ({
  place: transform.position.toArray(),
  points: health.points,
  mode: movementMode?.name ?? null,
  clips: animator.playing.map(({ clip, time, influence }) => [clip.name, time, influence]),
});
const repeat = (times, work) => Array.from({ length: times }, work);

const { sim, hero } = await start();
repeat(10, () => sim.step());
hero.control.jump = true;
repeat(50, () => sim.step());
const [whole, alone, saved] = [sim.snapshot(), sim.snapshotCharacter(hero), JSON.stringify(sim.save())];
const seen = { before: read(hero) };
repeat(120, () => sim.step());
seen.stepped = read(hero);
seen.velocity = hero.controller.velocity.toArray();

sim.restore(whole);
repeat(120, () => sim.step());
seen.restored = read(hero);

const client = await start();
client.sim.step();
client.sim.restoreCharacter(client.hero, alone);
repeat(120, () => client.sim.stepCharacter(client.hero));
seen.predicted = read(client.hero);

const next = await start();
next.sim.load(saved);
seen.loaded = read(next.hero);

const faller = await start();
seen.hurt = [];
faller.sim.on('hurt', ({ damage }) => seen.hurt.push(damage));
repeat(170, () => faller.sim.step());
seen.faller = read(faller.hero);
console.log(JSON.stringify(seen));
