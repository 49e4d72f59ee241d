// The generated avatar with toon materials, drawn as ours and as three-vrm's.
import { VRMLoaderPlugin } from '@pixiv/three-vrm';
import { createSimulation, loadCharacter } from 'surefoot';
import { createFollowCamera } from 'surefoot/player';
import * as THREE from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { avatarFile } from '../../support/avatar-files.js';
import { countChanged } from '../../support/pixels.js';

const SIZE = 128;
const renderer = new THREE.WebGLRenderer();
const target = new THREE.WebGLRenderTarget(SIZE, SIZE);
const camera = new THREE.PerspectiveCamera(30);
camera.position.set(0.3, 1.75, 0.6);
camera.lookAt(0, 1.68, 0);
const sun = new THREE.DirectionalLight(0xffffff, 2).translateX(-2);
const scene = new THREE.Scene().add(sun, new THREE.AmbientLight(0xffffff, 0.3));
const sim = await createSimulation({ scene });
sim.addLevel(new THREE.Mesh(new THREE.BoxGeometry(20, 1, 20).translate(0, -0.5, 0)));

function checker() {
  const canvas = Object.assign(document.createElement('canvas'), { width: 2, height: 2 });
  const pixels = [255, 90, 90, 255].flatMap((grey) => [grey, grey, grey, 255]);
  canvas.getContext('2d')!.putImageData(new ImageData(Uint8ClampedArray.from(pixels), 2), 0, 0);
  return canvas.toDataURL();
}

const file = avatarFile(1, (json, at) => {
  const { VRMC_vrm } = json.extensions;
  json.extensionsUsed.push('VRMC_materials_mtoon');
  Object.assign(json, { images: [{ uri: checker() }], textures: [{ source: 0 }] });
  const toon = { specVersion: '1.0', shadeColorFactor: [0.3, 0.3, 0.4], shadeMultiplyTexture: { index: 0 } };
  const [, skin] = json.materials;
  skin.extensions = { VRMC_materials_mtoon: { ...toon, uvAnimationScrollXSpeedFactor: 0.3 } };
  skin.alphaMode = 'BLEND';
  skin.pbrMetallicRoughness.baseColorTexture = { index: 0 };
  VRMC_vrm.expressions.custom.gloom = {
    materialColorBinds: [{ material: 1, type: 'shadeColor', targetValue: [1, 0, 1, 1] }],
  };
  VRMC_vrm.expressions.preset.neutral = {};
  const flags = { Body: 'both', Face: 'thirdPersonOnly', Jewel: 'firstPersonOnly' };
  VRMC_vrm.firstPerson = {
    meshAnnotations: Object.entries(flags).map(([name, type]) => ({ node: at(name), type })),
  };
  json.extensions.VRMC_springBone.springs = [];
});
const character = await loadCharacter(file, { onWarning() {} });
const [hero, twin] = [0, 5].map((x) => sim.spawn({ character, position: { x, y: 0, z: 0 } }));
for (const { avatar } of [hero, twin]) avatar.blinks = false;
const { vrm } = (
  await new GLTFLoader().register((parser) => new VRMLoaderPlugin(parser)).parseAsync(file, '')
).userData;
vrm.scene.getObjectByName('Jewel').visible = false;
scene.add(vrm.scene);

function draw(model: THREE.Object3D, from = camera) {
  for (const one of [hero.object3d, twin.object3d, vrm.scene]) one.visible = one === model;
  renderer.setRenderTarget(target);
  renderer.render(scene, from);
  const pixels = new Uint8Array(4 * SIZE * SIZE);
  renderer.readRenderTargetPixels(target, 0, 0, SIZE, SIZE, pixels);
  return pixels;
}

function advance(ticks: number) {
  for (let tick = 0; tick < ticks; tick++) sim.update(sim.dt);
  vrm.update(ticks * sim.dt);
  vrm.scene.position.copy(hero.object3d.position);
  twin.object3d.position.copy(hero.object3d.position);
}

/** Counts the pixels that an expression, and then so many ticks, change in three-vrm's picture, and those in which ours differs. */
function compare(name: string, ticks: number) {
  advance(0);
  const before = draw(vrm.scene);
  hero.avatar.setExpression(name, 0.9);
  vrm.expressionManager.setValue(name, 0.9);
  advance(ticks);
  const expected = draw(vrm.scene);
  const different = countChanged(draw(hero.object3d), expected);
  vrm.expressionManager.setValue(name, 0);
  hero.avatar.setExpression(name, 0);
  advance(0);
  return {
    changed: countChanged(before, expected),
    different,
    leaked: countChanged(draw(twin.object3d), draw(vrm.scene)),
  };
}

/** The triangles of each of the hero's nodes that a camera draws. */
function triangles(from: THREE.PerspectiveCamera) {
  const meshesOf = (name: string) =>
    hero.object3d.getObjectByName(name)!.getObjectsByProperty('isMesh', true);
  const names = ['Body', 'Face', 'Jewel'];
  return names.map((name) => {
    for (const other of names)
      for (const mesh of meshesOf(other))
        Object.assign(mesh, { frustumCulled: false }).layers.set(other === name ? 0 : 1);
    draw(hero.object3d, from);
    return renderer.info.render.triangles;
  });
}

function lookOut() {
  const eye = new THREE.PerspectiveCamera();
  const before = triangles(camera);
  const follow = createFollowCamera(sim, hero, { camera: eye, mode: 'firstPerson' });
  advance(30);
  const [own, other] = [triangles(eye), triangles(camera)];
  follow.dispose();
  return { before, own, other, after: triangles(eye) };
}

advance(20);
Object.assign(window, { hero, compare, lookOut });
