import { naturalMotion } from 'surefoot';
import { loadMannequin } from 'surefoot/mannequin';
import { thirdPerson } from 'surefoot/player';
import { createStage } from 'surefoot/stage';

const { sim, camera, canvas } = await createStage({ floor: true }); // a renderer, a sky, a sun and the loop
const hero = sim.spawn({ character: await loadMannequin() });
naturalMotion(sim, hero); // weight, lean and planted feet
thirdPerson(sim, hero, { camera, element: canvas }); // keyboard, mouse, gamepad and touch
Object.assign(window, { sim, hero }); // in the console, try hero.animator.play('Roll')
