// A whole frame of 1,000 walking characters, short of drawing.
import { loadCharacter } from 'surefoot';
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
import { pruneConstantTracks, skinGap, type Playing } from './peers/mixer.js';
import { subjectsOf } from './subjects.js';

const COUNT = 1000;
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

export default async function frame(host: Host) {
  const [subject] = subjectsOf(host);
  const character = await loadCharacter(subject.file);
  const walk = character.clips.get(subject.gaits[0]).motion.speed;
  const results = [];
  for (const [pace, speed] of Object.entries({
    'A brisk walk, two clips': 1.4 * walk,
    'A walk, one clip': walk,
  })) {
    const own = await ourCrowd(character, COUNT, speed);
    const glues = [];
    for (const prune of [false, true]) {
      const gltf = await host.loadStock(subject.file);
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
    const time = compare(
      host,
      { own: own.frame, glue: glue.frame, pruned: pruned.frame },
      { rounds: 11, turnMilliseconds: 600 },
    );
    const tails = [timeEach(own.frame, 600), timeEach(glue.frame, 100)];
    const garbage = [await traceGarbage(host, own.frame, 100), await traceGarbage(host, glue.frame, 1)];
    for (const each of glues) checkGlue(own, each);
    results.push({ pace, time, tails, garbage });
    own.sim.dispose();
    for (const each of glues) each.free();
  }

  let row = table(subject.name, 'surefoot', 'The glue', 'Pruned', '99th percentile, ours / glue');
  for (const { pace, time, tails } of results) {
    row(
      pace,
      millis(time.own / 1000),
      ...[time.glue, time.pruned].map((each) => `${millis(each / 1000)}, ${times(each / time.own)}`),
      tails.map((frames) => millis(percentile(frames, 0.99))).join(' / '),
    );
  }
  row = table('Garbage per character and frame', 'Animation', 'Presentation', 'In all', 'The glue');
  for (const {
    pace,
    garbage: [own, glue],
  } of results)
    row(pace, ...[own(ANIMATION), own(PRESENTATION), own(), glue()].map((each) => bytes(each / COUNT)));
}
