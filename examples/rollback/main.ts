import GUI from 'lil-gui';
import { Group, MeshLambertMaterial, Scene, Vector3, type Mesh } from 'three';
import { createSimulation } from 'surefoot';
import { loadMannequin } from 'surefoot/mannequin';
import { thirdPerson } from 'surefoot/player';
import { createStage } from 'surefoot/stage';
import { openPage } from '../shared/page.js';
import { block, PAINT, ramp, stairs } from '../shared/shapes.js';
import { Link } from './link.js';
import { Client, Server, type Command, type Verdict } from './netcode.js';

/** In N·s, and in seconds. */
const [SHOVE, BETWEEN_SHOVES] = [900, 5];

const scene = new Scene();
const [authority, mannequin, spectre] = await Promise.all([
  createSimulation({ scene }),
  loadMannequin(),
  loadMannequin(),
]);
// A respawn is one of the rules in netcode.ts, so that the server and the client agree on it.
const stage = await createStage({ scene, killHeight: -Infinity });
const { sim, camera, canvas } = stage;
const level = new Group().add(
  block([-100, -1, -100], [100, 0, 100], PAINT.ground),
  block([-7, 0, 9], [7, 1.2, 13]),
  ramp([-7, 0, 4], [-4, 1.2, 9]),
  ...stairs([4, 0, 6], [7, 1.2, 9], 6),
  block([-1.5, 0, 5], [1.5, 0.8, 5.5]),
);
scene.add(level);
sim.addLevel(level);
authority.addLevel(level);

// The server's character is drawn too, as a ghost. A real server would have no scene.
const material = new MeshLambertMaterial({
  color: 0x19c7ff,
  transparent: true,
  opacity: 0.45,
  depthWrite: false,
});
spectre.scene.traverse(
  (node) => (node as Mesh).isMesh && Object.assign(node, { material, castShadow: false }),
);
const hero = sim.spawn({ character: mannequin });
const ghost = authority.spawn({ character: spectre });

const conditions = { latency: 200, jitter: 0, loss: 0 };
const now = (): number => 1000 * sim.tick * sim.dt;
const [commands, verdicts] = [new Link<Command[]>(conditions, now), new Link<Verdict>(conditions, now)];
const server = new Server(authority, ghost, commands, verdicts);
const client = new Client(sim, hero, commands, verdicts);

const { input } = thirdPerson(sim, hero, {
  camera,
  element: canvas,
  bindings: { roll: ['KeyQ', 'GamepadB', 'Touch:Roll'], shove: ['KeyE', 'GamepadY'] },
});
const surprise = {
  often: true,
  shove(): void {
    const impulse = new Vector3(SHOVE * Math.sign(Math.random() - 0.5), 0, 0);
    ghost.controller.addImpulse(impulse.applyQuaternion(ghost.transform.rotation));
  },
};
sim.addSystem('control', (dt) => {
  const { move, jump, jumpHeld = true, crouch = false } = hero.control;
  client.predict({ move, jump, jumpHeld, crouch, roll: input.pressed('roll') });
  const isDue = surprise.often && (sim.tick + 1) % Math.round(BETWEEN_SHOVES / dt) === 0;
  if (isDue || input.pressed('shove')) surprise.shove();
});

const panel = new GUI({ title: 'Rollback', width: 300 });
panel.add(conditions, 'latency', 0, 600, 10).name('Latency (ms)');
panel.add(conditions, 'jitter', 0, 100, 5).name('Jitter (ms)');
panel.add(conditions, 'loss', 0, 0.5, 0.01).name('Packet loss');
panel.add(surprise, 'often').name(`Shove every ${BETWEEN_SHOVES} s`);
panel.add(surprise, 'shove').name('Shove it on the server');
const readout = panel.addFolder('The client');
readout.add(client.stats, 'corrections').name('Corrections');
readout.add(client.stats, 'lastError').name('The last, in m').decimals(3);
readout.add(client.stats, 'replayed').name('Ticks replayed');
readout.add(client.stats, 'bytes').name('Bytes in a state');
for (const reading of readout.controllers) reading.disable().listen().domElement.style.opacity = '1';
if (innerWidth < 700) panel.close();

stage.update = (seconds) => {
  server.update();
  client.reconcile();
  sim.update(seconds);
  authority.present(sim.alpha);
};
openPage({ sim, hero, ghost, client, panel });
