// 200 characters, from their clocks to their skin matrices.
import { createGraph, createSimulation, loadCharacter } from 'surefoot';
import { AnimationClip, AnimationUtils, Scene } from 'three';
import type { Host } from './hosts/host.js';
import { bytes, checkSameWork, compare, micros, table, times, traceGarbage } from './measure.js';
import { beforeDrawing, cloneWithMixer, pruneConstantTracks, skinGap, type Playing } from './peers/mixer.js';
import { subjectsOf, type Subject } from './subjects.js';

const COUNT = 200;
const DT = 1 / 60;

const WORK = [
  { name: 'Three clips, a masked layer and an additive layer', weights: [0.2, 0.5, 0.3], layers: true },
  { name: 'Two clips', weights: [0.25, 0.75], layers: false },
];

async function ours(subject: Subject, { weights, layers }) {
  const character = await loadCharacter(subject.file);
  // The travel stays in the pose, as it does in three's, so that the two can be compared.
  for (const name of subject.gaits) character.clips.edit(name, { rootMotion: false });
  const gaits = {
    type: 'blend',
    children: weights.map((weight, at) => ({ type: 'clip', clip: subject.gaits[at], weight })),
  };
  const masked = {
    type: 'layers',
    children: [gaits, { type: 'clip', clip: subject.upper, mask: subject.spine, weight: 0.6 }],
  };
  const root = layers
    ? { type: 'add', children: [masked, { type: 'clip', clip: subject.added, weight: 0.5 }] }
    : gaits;
  const graph = createGraph(character, { root } as never);
  const scene = new Scene();
  const sim = await createSimulation({ scene });
  const heroes = Array.from({ length: COUNT }, () => sim.spawn({ character, graph }));
  heroes.forEach((hero, index) => {
    // This measures poses alone: neither side has a capsule to follow.
    sim.world.removeComponent(hero, 'controller');
    scene.add(hero.object3d);
    hero.animator.advance(index / 97);
  });
  // Our skin matrices are in model space, so they are complete before any world matrix is.
  const frame = () => {
    for (let index = 0; index < COUNT; index++) heroes[index].animator.advance(DT);
    sim.present(1);
  };
  return { frame, updateMatrices: beforeDrawing(scene), last: heroes.at(-1)!.object3d };
}

async function stock(host: Host, subject: Subject, { weights, layers }, prune: boolean) {
  const gltf = await host.loadStock(subject.file);
  const spine = gltf.scene.getObjectByName(subject.spine)!;
  const isUpper = (joint: string) => !!spine.getObjectByName(joint);
  const part = (name: string, keep: (joint: string) => boolean = () => true) => {
    const { duration, tracks } = gltf.animations.find((clip) => clip.name === name)!;
    const kept = tracks.filter((track) => keep(track.name.split('.')[0])).map((track) => track.clone());
    return new AnimationClip(name, duration, kept);
  };
  // three has no masks, so clips are split by track.
  const playing: Playing = weights.flatMap((weight, at) =>
    layers
      ? [
          [part(subject.gaits[at], (joint) => !isUpper(joint)), weight],
          [part(subject.gaits[at], isUpper), 0.4 * weight],
        ]
      : [[part(subject.gaits[at]), weight]],
  );
  if (layers)
    playing.push(
      [part(subject.upper, isUpper), 0.6],
      [AnimationUtils.makeClipAdditive(part(subject.added)), 0.5],
    );
  if (prune) pruneConstantTracks(gltf.scene, playing);

  const scene = new Scene();
  const mixers = Array.from({ length: COUNT }, (_, index) => {
    const { model, mixer } = cloneWithMixer(gltf.scene, playing);
    scene.add(model);
    return mixer.update(index / 97);
  });
  const updateMatrices = beforeDrawing(scene);
  const frame = () => {
    for (const mixer of mixers) mixer.update(DT);
    updateMatrices();
  };
  return { frame, last: scene.children.at(-1)! };
}

export default async function poses(host: Host) {
  const row = table(
    'Character',
    'Work',
    'surefoot',
    'AnimationMixer',
    'Pruned',
    'Ours with no world matrices',
    'Garbage, ours / three',
  );
  for (const subject of subjectsOf(host)) {
    for (const work of WORK) {
      const own = await ours(subject, work);
      const [mixer, pruned] = [
        await stock(host, subject, work, false),
        await stock(host, subject, work, true),
      ];
      for (let frame = 0; frame < 50; frame++) for (const side of [own, mixer, pruned]) side.frame();
      const gap = Math.max(skinGap(own.last, mixer.last), skinGap(own.last, pruned.last));
      checkSameWork(gap < 0.002, `their skins are ${gap} m apart`);

      const placed = () => {
        own.frame();
        own.updateMatrices();
      };
      const time = compare(host, { ours: own.frame, placed, mixer: mixer.frame, pruned: pruned.frame });
      const garbage = [await traceGarbage(host, placed, 500), await traceGarbage(host, mixer.frame, 3)];
      row(
        subject.name,
        work.name,
        micros(time.placed / COUNT),
        ...[time.mixer, time.pruned].map((each) => `${micros(each / COUNT)}, ${times(each / time.placed)}`),
        micros(time.ours / COUNT),
        garbage.map((inAll) => bytes(inAll() / COUNT)).join(' / '),
      );
    }
  }
}
