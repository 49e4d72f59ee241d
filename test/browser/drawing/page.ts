import { createSimulation, loadCharacter } from 'surefoot';
import * as THREE from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { clone } from 'three/addons/utils/SkeletonUtils.js';
import { WebGPURenderer } from 'three/webgpu';
import mannequinUrl from '../../../assets/mannequin.glb?url';

const SIZE = 256;
/** Far from the origin, where bounds that were computed once would be left behind. */
const START = new THREE.Vector3(40, 0, -30);
const TURN = new THREE.Quaternion().setFromEuler(new THREE.Euler(0, 0.7, 0));

const renderer =
  location.search === '?webgpu' ? await new WebGPURenderer().init() : new THREE.WebGLRenderer();
renderer.shadowMap.enabled = true;
const target = new THREE.WebGLRenderTarget(SIZE, SIZE);
const camera = new THREE.PerspectiveCamera();
const floor = new THREE.Mesh(
  new THREE.BoxGeometry(20, 1, 20),
  new THREE.MeshLambertMaterial({ color: 0x40c060 }),
);
floor.position.copy(START).y -= 0.5;
floor.receiveShadow = true;
const sun = new THREE.DirectionalLight(0xffffff, 2);
sun.position.set(-4, 5, 1).add(START);
sun.target.position.copy(START);
sun.castShadow = true;
const scene = new THREE.Scene().add(floor, sun, sun.target, new THREE.AmbientLight(0xffffff, 0.6));

const gltf = await new GLTFLoader().loadAsync(mannequinUrl);
if (location.search === '?mirrored') {
  const armature = new THREE.Group().add(...gltf.scene.children);
  armature.scale.x = -1;
  gltf.scene.add(armature);
}
const sim = await createSimulation({ scene });
sim.addLevel(floor);
const hero = sim.spawn({ character: await loadCharacter(gltf), position: START, rotation: TURN });
const stock = clone(gltf.scene);
stock.position.copy(START);
stock.quaternion.copy(TURN);
stock.traverse((node) =>
  Object.assign(node, { castShadow: true, receiveShadow: true, frustumCulled: false }),
);
scene.add(stock);
const mixer = new THREE.AnimationMixer(stock);

const red = new THREE.MeshBasicMaterial({ color: 0xff0000 });
for (const model of [hero.object3d, stock]) {
  const sword = new THREE.Mesh(new THREE.BoxGeometry(0.08, 0.08, 1.4).translate(0, 0, 0.4), red);
  sword.castShadow = true;
  model.getObjectByName('RightHand')!.add(sword);
}

let skinsDrawn = 0;
hero.object3d.traverse((node) => {
  if ('isSkinnedMesh' in node) node.onBeforeRender = (_, __, from) => void (from === camera && skinsDrawn++);
});

async function draw(model?: THREE.Object3D) {
  for (const candidate of [hero.object3d, stock]) candidate.visible = candidate === model;
  // WebGPURenderer updates skeletons and shadows once for each of the browser's frames.
  await new Promise(requestAnimationFrame);
  renderer.setRenderTarget(target);
  renderer.render(scene, camera);
  if (renderer instanceof WebGPURenderer)
    return renderer.readRenderTargetPixelsAsync(target, 0, 0, SIZE, SIZE);
  const pixels = new Uint8Array(4 * SIZE * SIZE);
  renderer.readRenderTargetPixels(target, 0, 0, SIZE, SIZE, pixels);
  return pixels;
}

function count(test: (at: number) => boolean) {
  return Array.from({ length: SIZE * SIZE }).filter((_, pixel) => test(4 * pixel)).length;
}

/** Puts both characters a number of ticks into a clip. */
function pose(clip: string, ticks: number) {
  hero.controller.teleport(START, TURN);
  hero.animator.play(clip, { fade: 0 });
  for (let tick = 0; tick < ticks; tick++) sim.step();
  sim.present(1);
  mixer.stopAllAction().clipAction(THREE.AnimationClip.findByName(gltf.animations, clip)!).play();
  mixer.setTime(ticks / 60);
}

/** Looks at a point near one of stock three's bones, and counts pixels. */
async function compare(bone: string, fov: number, aside = [0, 0, 0], from = [1, 2, 3]) {
  const point = stock
    .getObjectByName(bone)!
    .getWorldPosition(new THREE.Vector3())
    .add(new THREE.Vector3(...aside));
  camera.position.fromArray(from).add(point);
  camera.lookAt(point);
  Object.assign(camera, { fov }).updateProjectionMatrix();
  skinsDrawn = 0;
  const [empty, theirs, ours] = [await draw(), await draw(stock), await draw(hero.object3d)];
  const differs = (a, b) => (at) =>
    [0, 1, 2].some((channel) => Math.abs(a[at + channel] - b[at + channel]) > 16);
  return {
    covered: count(differs(empty, theirs)),
    different: count(differs(ours, theirs)),
    sword: count((at) => ours[at] === 255 && ours[at + 1] === 0),
    skinsDrawn,
  };
}

/** Gives each a garment that is bound to its body's skeleton, and hangs anywhere but in the model. */
function dress() {
  for (const model of [hero.object3d, stock]) {
    const body = model.getObjectByProperty('isSkinnedMesh', true) as THREE.SkinnedMesh;
    const coat = new THREE.SkinnedMesh(body.geometry.clone().translate(0, 0, 0.1), red);
    model.add(coat);
    coat.bind(body.skeleton, body.bindMatrix);
  }
}

const backend =
  renderer instanceof WebGPURenderer && 'isWebGPUBackend' in renderer.backend ? 'webgpu' : 'webgl';
Object.assign(window, { hero, pose, dress, compare, backend });
