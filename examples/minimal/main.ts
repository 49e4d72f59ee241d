import * as THREE from 'three';
import { createSimulation } from 'surefoot';
import { loadMannequin } from 'surefoot/mannequin';
import { thirdPerson } from 'surefoot/player';

const renderer = new THREE.WebGLRenderer({ antialias: true });
document.body.appendChild(renderer.domElement).style = 'position: fixed; inset: 0; width: 100%; height: 100%';
new ResizeObserver(() => renderer.setSize(innerWidth, innerHeight, false)).observe(renderer.domElement);
const camera = new THREE.PerspectiveCamera();
const level = new THREE.Mesh(new THREE.BoxGeometry(60, 0, 60), new THREE.MeshToonMaterial({ color: '#345' }));
const scene = new THREE.Scene().add(level, new THREE.HemisphereLight('white', 'slategray', 3.5));

const sim = await createSimulation({ scene });
sim.addLevel(level.add(new THREE.PolarGridHelper(30, 16, 30).translateY(0.01))); // its meshes become solid
const hero = sim.spawn({ character: await loadMannequin() });
thirdPerson(sim, hero, { camera, element: renderer.domElement }); // keyboard, mouse, gamepad and touch
Object.assign(window, { sim, hero }); // in the console, try hero.animator.play('Roll')

const timer = new THREE.Timer();
renderer.setAnimationLoop(() => {
  sim.update(timer.update().getDelta());
  renderer.render(scene, camera);
});
