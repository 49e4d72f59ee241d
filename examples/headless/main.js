// A game server's loop: characters with root motion, and no renderer, DOM or posing.
// Run it with `node examples/headless/main.js`.
/* global console */
import { BoxGeometry, Mesh, Vector3 } from 'three';
import { createSimulation } from 'surefoot';
import { loadMannequin } from 'surefoot/mannequin';

const sim = await createSimulation({ tickRate: 30 });
sim.addLevel(new Mesh(new BoxGeometry(40, 1, 40)).translateY(-0.5));
sim.addLevel(new Mesh(new BoxGeometry(40, 3, 1)).translateZ(12.5));

// Each player would send these over the network: a walk, a run, and no move at all.
const moves = { Ada: new Vector3(0, 0, 0.28), Bo: new Vector3(0, 0, 1), Cy: new Vector3() };
const character = await loadMannequin();
const players = Object.entries(moves).map(([name, move], index) => {
  const entity = sim.spawn({ character, position: { x: 2 * index, y: 0, z: 0 } });
  entity.object3d.name = name;
  return { move, entity };
});
const hero = players[2].entity;
Object.assign(globalThis, { sim, hero });

sim.addSystem('control', () => {
  for (const { move, entity } of players) entity.control.move.copy(move);
  if (sim.tick === 30) hero.animator.play('Roll', { fade: 0 });
});
sim.on('hit', ({ entity, speed }) =>
  console.log(`${entity.object3d.name} hit the wall at ${speed.toFixed(1)} m/s`),
);

// A real server would call sim.step() from a timer, and send each transform to its clients.
for (let second = 1; second <= 4; second++) {
  while (sim.tick < 30 * second) sim.step();
  const places = players.map(
    ({ entity }) => `${entity.object3d.name} ${entity.transform.position.z.toFixed(2)} m`,
  );
  console.log(`${second} s: ${places.join(', ')}`);
}
sim.dispose();
