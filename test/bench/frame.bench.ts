// A whole frame of 1,000 walking characters, short of drawing.
import { loadCharacter } from 'surefoot';
import { Object3D, QuaternionKeyframeTrack, VectorKeyframeTrack } from 'three';
import type { GLTF } from 'three/addons/loaders/GLTFLoader.js';
import { glueCrowd, ourCrowd } from './crowds.js';
import type { Host } from './hosts/host.js';
import {
  bytes,
  checkSameWork,
  compare,
  millis,
  percentile,
  table,
  timeEach,
  times,
  traceGarbage,
} from './measure.js';
import { askingForRigidMeshes, pruneConstantTracks, skinGap, type Playing } from './peers/mixer.js';
import { subjectsOf } from './subjects.js';

const COUNT = 1000;
const ROUNDS = { rounds: 11, turnMilliseconds: 600 };
const ANIMATION = /^(feedParameters|advanceAnimators|feedRootMotion|queueAnimatorEvents)/;
const PRESENTATION = /^(present|pose|updateMatrices)/;

/** Stops unless the glue covers the same ground as ours, and shows the same skin at the same clip times. */
function checkGlue(own, glue) {
  const speeds = [own.meanSpeed(), glue.meanSpeed()];
  checkSameWork(
    Math.abs(speeds[0] / speeds[1] - 1) < 0.1,
    `their mean speeds are ${speeds.join(' and ')} m/s`,
  );
  own.sim.present(1);
  const [{ animator, object3d }] = own.entities;
  const [{ actions, mixer, model }] = glue.characters;
  animator.playing.forEach(({ time }, at) => (actions[at].time = time));
  mixer.update(0);
  const gap = skinGap(object3d, model);
  checkSameWork(gap < 0.002, `their skins are ${gap} m apart`);
}

/** Gives each last bone an end node that every clip animates, as Blender does to a Mixamo rig. */
function addEndNodes(gltf: GLTF) {
  for (const bone of gltf.scene
    .getObjectsByProperty('isBone', true)
    .filter(({ children }) => !children.length)) {
    const name = `${bone.name}_End`;
    bone.add(Object.assign(new Object3D(), { name }).translateY(0.05));
    for (const { tracks, duration } of gltf.animations) {
      tracks.push(
        new VectorKeyframeTrack(`${name}.position`, [0, duration], [0, 0.05, 0, 0, 0.05, 0]),
        new QuaternionKeyframeTrack(`${name}.quaternion`, [0, duration], [0, 0, 0, 1, 0, 0, 0, 1]),
        new VectorKeyframeTrack(`${name}.scale`, [0, duration], [1, 1, 1, 1, 1, 1]),
      );
    }
  }
  return gltf;
}

interface Case {
  name: string;
  load(): Promise<GLTF>;
  walk: string;
  /** As a multiple of the walk's speed. Above 1, a second clip is blended in. */
  pace: number;
  /** Names a second row, in which our rigid meshes are placed too. The glue places its own in any case. */
  withRigidMeshes?: string;
}

function listCases(host: Host): Case[] {
  const [{ name, file, gaits }] = subjectsOf(host);
  const brisk = { name: `${name}, two clips`, load: () => host.loadStock(file), walk: gaits[0], pace: 1.4 };
  const { knight } = host.files;
  return [
    brisk,
    { ...brisk, name: `${name}, one clip`, pace: 1 },
    { ...brisk, name: `${name} with end nodes, two clips`, load: () => brisk.load().then(addEndNodes) },
    ...(knight
      ? [
          {
            name: 'The knight, two clips',
            load: () => host.loadStock(knight),
            walk: 'Walking_A',
            withRigidMeshes: 'The same, with its nine rigid meshes placed',
            pace: 1.4,
          },
        ]
      : []),
  ];
}

async function measure(host: Host, { load, walk, pace, withRigidMeshes }: Case, withTails: boolean) {
  const character = await loadCharacter(await load(), { onWarning() {} });
  const speed = pace * character.clips.get(walk).motion.speed;
  const own = await ourCrowd(character, COUNT, speed);
  const clipCount = own.entities[0].animator.playing.length;
  checkSameWork(clipCount === (pace > 1 ? 2 : 1), `ours plays ${clipCount} clips`);
  const glues = [];
  for (const prune of [false, true]) {
    const gltf = await load();
    const playing: Playing = own.entities[0].animator.playing.map(({ clip, influence }) => [
      gltf.animations.find(({ name }) => name === clip.name)!,
      influence,
    ]);
    // three has no root motion, so its clips stay in place.
    for (const [clip] of playing) {
      const { joint } = character.clips.get(clip.name).motion;
      if (joint) clip.tracks = clip.tracks.filter(({ name }) => name !== `${joint}.position`);
    }
    if (prune) pruneConstantTracks(gltf.scene, playing);
    glues.push(await glueCrowd(gltf.scene, playing, COUNT, speed));
  }
  const [glue, pruned] = glues;
  const time = compare(host, { own: own.frame, glue: glue.frame, pruned: pruned.frame }, ROUNDS);
  const tails = withTails ? [timeEach(own.frame, 600), timeEach(glue.frame, 100)] : [];
  const garbage = [await traceGarbage(host, own.frame, 100), await traceGarbage(host, glue.frame, 1)];
  let timePlaced: typeof time | undefined;
  if (withRigidMeshes) {
    const placeRigidMeshes = askingForRigidMeshes(own.scene);
    const placed = () => {
      own.frame();
      placeRigidMeshes();
    };
    timePlaced = compare(host, { own: placed, glue: glue.frame, pruned: pruned.frame }, ROUNDS);
  }
  for (const each of glues) checkGlue(own, each);
  own.sim.dispose();
  for (const each of glues) each.free();
  return { time, timePlaced, tails, garbage };
}

const cellsOf = ({ own, glue, pruned }: Record<'own' | 'glue' | 'pruned', number>) => [
  millis(own / 1000),
  ...[glue, pruned].map((other) => `${millis(other / 1000)}, ${times(other / own)}`),
];

export default async function frame(host: Host) {
  const garbageRows: [string, ...string[]][] = [];
  let row = table(`A frame of ${COUNT}`, 'surefoot', 'The glue', 'Pruned', '99th percentile, ours / glue');
  for (const [index, each] of listCases(host).entries()) {
    const { time, timePlaced, tails, garbage } = await measure(host, each, index === 0);
    row(each.name, ...cellsOf(time), tails.map((frames) => millis(percentile(frames, 0.99))).join(' / '));
    if (timePlaced) row(each.withRigidMeshes!, ...cellsOf(timePlaced), '');
    const [own, glue] = garbage;
    garbageRows.push([
      each.name,
      ...[own(ANIMATION), own(PRESENTATION), own(), glue()].map((all) => bytes(all / COUNT)),
    ]);
  }
  row = table('Garbage per character and frame', 'Animation', 'Presentation', 'In all', 'The glue');
  for (const cells of garbageRows) row(...cells);
}
