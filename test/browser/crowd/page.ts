// Two simulations do the same in two scenes: one with the options under test, and one with plain characters.
import { createSimulation, loadCharacter } from 'surefoot';
import { webgpuCrowds } from 'surefoot/webgpu';
import * as THREE from 'three';
import * as TSL from 'three/tsl';
import { MeshStandardNodeMaterial, WebGPURenderer } from 'three/webgpu';
import mannequinUrl from '../../../assets/mannequin.glb?url';
import { countChanged } from '../../support/pixels.js';

const query = new URLSearchParams(location.search);
const SIZE = Number(query.get('size') ?? 192);
const TINTS = [0xff5544, 0xffffff, 0x55aaff, 0xffdd33];

const renderer = query.has('webgpu')
  ? await new WebGPURenderer({ forceWebGL: query.get('webgpu') === 'webgl' }).init()
  : new THREE.WebGLRenderer();
renderer.shadowMap.enabled = true;
// An older three would reset its counts after the shadows.
if (renderer instanceof THREE.WebGLRenderer) renderer.info.autoReset = false;
renderer.setSize(SIZE, SIZE);
document.body.append(renderer.domElement);
const target = new THREE.WebGLRenderTarget(SIZE, SIZE);
const camera = new THREE.PerspectiveCamera(45);
const ground = new THREE.BoxGeometry(60, 1, 60).translate(0, -0.5, 0);
const grass = new THREE.MeshLambertMaterial({ color: 0x70b080 });
const lights = {
  directional: new THREE.DirectionalLight(0xffffff, 2.5),
  spot: new THREE.SpotLight(0xffffff, 120, 0, 1),
  point: new THREE.PointLight(0xffffff, 120),
};
for (const light of Object.values(lights)) {
  light.position.set(-5, 4, 2);
  light.castShadow = true;
  light.shadow.mapSize.setScalar(256);
  light.shadow.normalBias = 0.03;
}

async function createSide() {
  const floor = Object.assign(new THREE.Mesh(ground, grass), { receiveShadow: true });
  const scene = new THREE.Scene().add(floor, new THREE.AmbientLight(0xffffff, 0.8));
  const sim = await createSimulation({ scene, plugins: query.has('plugin') ? [webgpuCrowds] : [] });
  sim.addLevel(floor);
  return { scene, sim, people: [] };
}

const [ours, plain] = [await createSide(), await createSide()];
const meshesOf = (object) => object.getObjectsByProperty('isMesh', true);
let character;
/** What the last picture took to draw. */
let cost;
let light: THREE.Light = lights.directional;

function lookAt(from: number[], at: number[]) {
  camera.position.fromArray(from);
  camera.lookAt(new THREE.Vector3().fromArray(at));
}

/** Starts again, with a fresh asset and nobody spawned. */
async function load(url = mannequinUrl) {
  for (const { sim, people, scene } of [ours, plain]) {
    for (const entity of people.splice(0)) sim.world.remove(entity);
    scene.overrideMaterial = null;
    sim.levelOfDetail = undefined;
  }
  character?.dispose();
  character = await loadCharacter(url);
  light = lights.directional;
  lookAt([1, 3, 5], [0, 0.8, 0]);
  return meshesOf(character.scene);
}

/** Spawns them in rows of three, each in its own pose. The plain side is tinted by hand, on clones of materials. */
function spawn(count: number, clips: string[], { tinted = false, instanced = true } = {}) {
  for (let index = ours.people.length, end = index + count; index < end; index++) {
    const position = { x: 1.5 * ((index % 3) - 1), y: 0, z: 0.7 - 1.5 * Math.floor(index / 3) };
    const rotation = new THREE.Quaternion().setFromEuler(new THREE.Euler(0, index - 1, 0));
    const tint = tinted ? new THREE.Color(TINTS[index % TINTS.length]) : undefined;
    const common = { character, position, rotation, rootMotion: false };
    ours.people.push(ours.sim.spawn({ ...common, instanced, tint }));
    plain.people.push(plain.sim.spawn(common));
    for (const mesh of tint ? meshesOf(plain.people[index].object3d) : []) {
      mesh.material = mesh.material.clone();
      mesh.material.color.multiply(tint);
    }
    for (const { people } of [ours, plain])
      people[index].animator.play(clips[index % clips.length], { fade: 0, loop: true });
  }
  run(14);
}

function run(frames: number) {
  for (const { sim } of [ours, plain]) for (let frame = 0; frame < frames; frame++) sim.update(sim.dt);
}

/** Makes the same change on both sides. */
function onBoth(change: (people, side) => void) {
  for (const side of [ours, plain]) change(side.people, side);
}

async function draw({ scene }) {
  scene.add(light);
  renderer.setRenderTarget(target);
  if (renderer instanceof WebGPURenderer) await new Promise(requestAnimationFrame);
  renderer.info.reset();
  renderer.render(scene, camera);
  light.removeFromParent();
  const { calls, drawCalls = calls, triangles } = renderer.info.render;
  cost = { calls: drawCalls, triangles };
  if (renderer instanceof WebGPURenderer)
    return renderer.readRenderTargetPixelsAsync(target, 0, 0, SIZE, SIZE);
  const pixels = new Uint8Array(4 * SIZE * SIZE);
  renderer.readRenderTargetPixels(target, 0, 0, SIZE, SIZE, pixels);
  return pixels;
}

/** Counts the pixels that the plain characters cover, those in which ours differ, and what ours took to draw. */
async function compare() {
  const shown = plain.people.filter(({ object3d }) => object3d.visible);
  for (const { object3d } of shown) object3d.visible = false;
  const empty = await draw(plain);
  const bare = cost;
  for (const { object3d } of shown) object3d.visible = true;
  const expected = await draw(plain);
  const plainTriangles = cost.triangles - bare.triangles;
  const drawn = await draw(ours);
  const { calls, triangles } = cost;
  return {
    covered: countChanged(empty, expected),
    different: countChanged(drawn, expected),
    calls: calls - bare.calls,
    triangles: triangles - bare.triangles,
    plainTriangles,
  };
}

function show() {
  ours.scene.add(light);
  renderer.setRenderTarget(null);
  renderer.render(ours.scene, camera);
}

/** Stripes of two colours, given as RGBA. */
function stripes(a: number[], b: number[]) {
  const texture = new THREE.DataTexture(new Uint8Array([...a, ...b]), 1, 2);
  return Object.assign(texture, { wrapT: THREE.RepeatWrapping, needsUpdate: true });
}

/** Gives a mesh texture coordinates that go round it in bands. */
function addBands({ geometry }) {
  const { position } = geometry.attributes;
  const uv = Array.from({ length: position.count }, (_, at) => [position.getX(at), 3 * position.getY(at)]);
  geometry.setAttribute('uv', new THREE.Float32BufferAttribute(uv.flat(), 2));
}

const useLight = (type: string) => void (light = lights[type]);
const tools = {
  load,
  spawn,
  run,
  onBoth,
  draw,
  compare,
  show,
  lookAt,
  useLight,
  stripes,
  addBands,
  meshesOf,
};
Object.assign(window, { THREE, TSL, MeshStandardNodeMaterial, renderer, camera, ours, plain, ...tools });
