import { Timer } from 'three';
import { createSimulation } from 'surefoot';
import { loadMannequin } from 'surefoot/mannequin';
import { thirdPerson } from 'surefoot/player';
import { createLevel } from './level.js';
import { createStage } from './stage.js';

const { renderer, scene, camera } = createStage(document.querySelector('canvas')!);
const sim = await createSimulation({ scene });
const level = createLevel();
scene.add(level);
sim.addLevel(level);

const hero = sim.spawn({ character: await loadMannequin() });
const player = thirdPerson(sim, hero, {
  camera,
  element: renderer.domElement,
  bindings: { roll: ['KeyQ', 'GamepadB', 'Touch:Roll'] },
});
sim.addSystem('control', () => {
  if (player.input.pressed('roll') && !hero.animator.isPlaying('Roll')) hero.animator.play('Roll');
});
Object.assign(window, { sim, hero, player });

const timer = new Timer();
renderer.setAnimationLoop(() => {
  sim.update(timer.update().getDelta());
  renderer.render(scene, camera);
});
document.getElementById('status')!.hidden = true;
