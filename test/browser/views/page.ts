// A player on a floor. The query picks `webgpu`, a canvas in a `shadow` root, and a `character` that the test serves.
import { createSimulation, loadCharacter } from 'surefoot';
import { loadMannequin } from 'surefoot/mannequin';
import { thirdPerson } from 'surefoot/player';
import * as THREE from 'three';
import { WebGPURenderer } from 'three/webgpu';

const query = new URLSearchParams(location.search);
const renderer = query.has('webgpu') ? await new WebGPURenderer().init() : new THREE.WebGLRenderer();
const canvas = renderer.domElement;
renderer.setSize(innerWidth, innerHeight, false);
renderer.shadowMap.enabled = true;
canvas.style.cssText = 'position: fixed; inset: 0; width: 100%; height: 100%';
const host = document.body.appendChild(document.createElement('div'));
(query.has('shadow') ? host.attachShadow({ mode: 'closed' }) : host).append(canvas);

const scene = new THREE.Scene();
scene.background = new THREE.Color(0x88bbee);
const floor = new THREE.Mesh(
  new THREE.BoxGeometry(200, 1, 200),
  new THREE.MeshLambertMaterial({ color: 0x779966 }),
);
floor.position.y = -0.5;
floor.receiveShadow = true;
// From behind, so that the shadow lies ahead.
const sun = new THREE.DirectionalLight(0xffffff, 2);
sun.position.set(1, 4, -5);
sun.castShadow = true;
scene.add(floor, sun, new THREE.HemisphereLight(0xffffff, 0x444444, 1.5));

const sim = await createSimulation({ scene });
sim.addLevel(floor);
const mannequin = await loadMannequin();
const character = query.has('character')
  ? await loadCharacter(query.get('character')!, { height: 1.8, borrow: mannequin, onWarning() {} })
  : mannequin;
const hero = sim.spawn({ character });
const camera = new THREE.PerspectiveCamera(75, 1, 0.1, 200);
const bindings = { fire: ['MouseLeft'] };
const player = thirdPerson(sim, hero, { camera, element: canvas, bindings });

const [WIDTH, HEIGHT] = [128, 96];
const target = new THREE.WebGLRenderTarget(WIDTH, HEIGHT);

async function grab(lens: THREE.Camera = camera) {
  // WebGPURenderer skins and draws shadows once in each of the page's frames.
  await new Promise(requestAnimationFrame);
  renderer.setRenderTarget(target);
  renderer.render(scene, lens);
  const pixels = await (renderer instanceof WebGPURenderer
    ? renderer.readRenderTargetPixelsAsync(target, 0, 0, WIDTH, HEIGHT)
    : renderer.readRenderTargetPixelsAsync(target, 0, 0, WIDTH, HEIGHT, new Uint8Array(4 * WIDTH * HEIGHT)));
  return new Uint32Array(pixels.buffer);
}

const differing = (a: Uint32Array, b: Uint32Array) => a.filter((pixel, at) => pixel !== b[at]).length;

/** Draws the head from in front, and the head's shadow from above, by the player's camera and by a copy of it. */
async function compareCameras() {
  const [position, quaternion] = [camera.position.clone(), camera.quaternion.clone()];
  const look = async (from: number[], at: number[]) => {
    camera.position.fromArray(from);
    camera.lookAt(new THREE.Vector3().fromArray(at));
    const [own, other] = [await grab(), await grab(camera.clone())];
    hero.object3d.visible = false;
    const empty = await grab(camera.clone());
    hero.object3d.visible = true;
    return { covered: differing(other, empty), hidden: differing(own, other) };
  };
  const result = {
    head: await look([0, 1.5, 1.2], [0, 1.5, 0]),
    shadow: await look([-0.4, 0.7, 2.1], [-0.4, 0, 2.11]),
  };
  camera.position.copy(position);
  camera.quaternion.copy(quaternion);
  return result;
}

/** The share of the player's picture that the character's own meshes cover. */
async function shareOfBody() {
  sun.shadow.intensity = 0;
  const shown = await grab();
  hero.object3d.visible = false;
  const share = differing(shown, await grab()) / shown.length;
  hero.object3d.visible = true;
  sun.shadow.intensity = 1;
  return share;
}

Object.assign(window, {
  THREE,
  sim,
  hero,
  player,
  camera,
  canvas,
  host,
  compareCameras,
  shareOfBody,
});
