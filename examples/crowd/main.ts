import { MathUtils } from 'three';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';
import { loadCharacter } from 'surefoot';
import { createStage } from 'surefoot/stage';
import { openPage } from '../shared/page.js';
import { DT, type Crowd } from './crowd.js';
import { GlueCrowd } from './glue.js';
import { loadCrowdModel } from './model.js';
import { OurCrowd } from './ours.js';
import { Meter, show, watchChoices } from './panel.js';
import { addColliders, createPlaza } from './plaza.js';
import { Wanderer } from './wanderer.js';

/** In milliseconds: how much of a frame goes on adding or removing people, and the slowest frame that gets more. */
const [RESIZE_TIME, SLOWEST_FRAME] = [12, 120];
/** So many are added however slow the frames are, since a device that draws in software is slow with none. */
const FEWEST = 50;

const gltf = await loadCrowdModel();
const character = await loadCharacter(gltf);
const stage = await createStage({ shadowRange: 35 });
const { sim, scene, camera, renderer } = stage;
stage.hero = null;
addColliders(sim.physics);
scene.add(createPlaza());
// The loop updates it, so that world matrices count as presenting and not as drawing.
scene.matrixWorldAutoUpdate = false;

camera.position.set(0, 6.5, -17);
const orbit = new OrbitControls(camera, renderer.domElement);
Object.assign(orbit, { enableDamping: true, maxPolarAngle: 1.52, minDistance: 4, maxDistance: 90 });

const crowds = {
  instanced: new OurCrowd(sim, character, true),
  plain: new OurCrowd(sim, character, false),
  glue: new GlueCrowd(scene, gltf, character.clips.get('Walk').motion.speed),
};
const meters = { tick: new Meter(), present: new Meter(), draw: new Meter() };
const frames = new Meter();
let crowd: Crowd = crowds.instanced;
let wanted = 0;

watchChoices(({ count, mode, detail }) => {
  wanted = count;
  sim.levelOfDetail = detail ? { camera } : undefined;
  if (crowd === crowds[mode]) return;
  while (crowd.count > 0) crowd.removeLast();
  crowd = crowds[mode];
  frames.milliseconds = 0;
});

/** A little in each frame, so that the page always answers. Returns false if the device can take no more. */
function resize(): boolean {
  const end = performance.now() + RESIZE_TIME;
  const hasRoom = frames.milliseconds < SLOWEST_FRAME;
  const most = hasRoom ? wanted : Math.min(wanted, FEWEST);
  while (crowd.count > wanted && performance.now() < end + frames.milliseconds) crowd.removeLast();
  while (crowd.count < most && performance.now() < end) crowd.add(new Wanderer(crowd.count));
  return hasRoom || crowd.count >= wanted;
}

let keepsUp = true;
let owed = 0;
let shownAt = -Infinity;
stage.update = (elapsed) => {
  const seconds = MathUtils.clamp(elapsed, 0, 1);
  frames.add(1000 * seconds);
  keepsUp = resize();
  // At most one tick in a frame: a crowd that is too large goes into slow motion, and does not spiral.
  const step = Math.min(seconds, 2 * DT - owed);
  if ((owed += step) >= DT) {
    owed -= DT;
    meters.tick.time(() => crowd.tick());
  }
  orbit.update();
  meters.present.time(() => {
    crowd.present(Math.min(1, owed / DT), step);
    scene.updateMatrixWorld();
  });
};
stage.render = () => {
  meters.draw.time(() => renderer.render(scene, camera));
  const now = performance.now();
  if (now - shownAt < 250) return;
  shownAt = now;
  show({
    ...meters,
    people: `${crowd.count.toLocaleString('en')} characters`,
    calls: renderer.info.render.calls,
    rate: Math.round(1000 / Math.max(frames.milliseconds, 1)),
    note: keepsUp
      ? ''
      : `Held back from ${wanted.toLocaleString('en')}: this device is down to 8 frames a second.`,
  });
};
openPage({ sim, scene, camera, crowds });
