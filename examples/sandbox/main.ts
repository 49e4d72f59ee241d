import GUI from 'lil-gui';
import { Timer } from 'three';
import { createSimulation } from 'surefoot';
import { loadMannequin } from 'surefoot/mannequin';
import { createStage } from '../playground/stage.js';
import { addBalls } from './balls.js';
import { addCorrections } from './corrections.js';
import { addDummies } from './dummies.js';
import { addFloor } from './floor.js';
import { addLaws } from './laws.js';
import { addPointer } from './pointer.js';
import type { Sandbox } from './sandbox.js';

const { renderer, scene, camera } = createStage(document.querySelector('canvas')!);
const [sim, mannequin] = await Promise.all([createSimulation({ scene }), loadMannequin()]);
const panel = new GUI({ title: 'Sandbox', width: 290 });
if (innerWidth < 700) panel.close();
const sandbox: Sandbox = { sim, scene, camera, panel, dummies: [] };

const floor = addFloor(sandbox);
const { hero, walker } = addDummies(sandbox, mannequin, floor);
addPointer(sandbox, renderer.domElement, addBalls(sandbox));
addLaws(sandbox);
addCorrections(sandbox, walker);

const timer = new Timer();
renderer.setAnimationLoop(() => {
  sim.update(timer.update().getDelta());
  renderer.render(scene, camera);
});
document.getElementById('status')!.hidden = true;
Object.assign(window, { sim, hero, sandbox });
