import * as THREE from 'three';
import { createSimulation } from 'surefoot';
import { loadMannequin } from 'surefoot/mannequin';
import { thirdPerson } from 'surefoot/player';

const [scene, camera, timer] = [new THREE.Scene(), new THREE.PerspectiveCamera(), new THREE.Timer()];
const renderer = new THREE.WebGLRenderer({ antialias: true });
document.body.appendChild(renderer.domElement).style = 'position: fixed; inset: 0; width: 100%; height: 100%';
new ResizeObserver(() => renderer.setSize(innerWidth, innerHeight, false)).observe(renderer.domElement);
const floor = new THREE.Mesh(new THREE.CylinderGeometry(30, 30, 0.01, 64), new THREE.MeshStandardMaterial());
const [lamp, rings] = [new THREE.SpotLight('white', 2.2, 0, 1, 1, 0), new THREE.PolarGridHelper(30, 0, 30)];
renderer.shadowMap.enabled = lamp.castShadow = floor.receiveShadow = true;

const sim = await createSimulation({ scene });
sim.addLevel(scene.add(floor, rings.translateY(0.01), lamp.translateY(7), new THREE.AmbientLight('#8aa4cc')));
const hero = sim.spawn({ character: await loadMannequin() });
thirdPerson(sim, hero, { camera, element: renderer.domElement }); // keyboard, mouse, gamepad and touch
Object.assign(window, { sim, hero }); // in the console, try hero.animator.play('Roll')

renderer.setAnimationLoop(() => {
  sim.update(timer.update().getDelta());
  renderer.render(scene, camera);
});
