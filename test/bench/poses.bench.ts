// 200 characters, from their clocks to their skin matrices.
import { fileURLToPath } from 'node:url';
import { createGraph, createSimulation, loadCharacter } from 'surefoot';
import { AnimationClip, AnimationMixer, AnimationUtils, Scene, type Object3D, type SkinnedMesh } from 'three';
import { clone } from 'three/addons/utils/SkeletonUtils.js';
import { corpusPath, hasCorpus, QUATERNIUS } from '../support/corpus.js';
import { boneNames, farthest, loadStock, positionsOf } from '../support/oracle.js';
import { compare } from './compare.js';

const COUNT = 200;
const DT = 1 / 60;
const REPEATS = 30;

const MANNEQUIN = {
  name: 'Mannequin',
  path: fileURLToPath(new URL('../../assets/mannequin.glb', import.meta.url)),
  gaits: ['Walk', 'Run', 'WalkLeft'],
  upper: 'Wave',
  added: 'Flinch',
  spine: 'Spine',
};
const REAL = {
  name: 'Quaternius',
  path: corpusPath(QUATERNIUS),
  gaits: ['Walk_Loop', 'Jog_Fwd_Loop', 'Sprint_Loop'],
  upper: 'Punch_Cross',
  added: 'Hit_Chest',
  spine: 'DEF-spine001',
};
const WORK = [
  { name: 'Two clips', weights: [0.25, 0.75], layers: false },
  { name: 'Three clips, a masked layer and an additive layer', weights: [0.2, 0.5, 0.3], layers: true },
];

/** What a renderer does before it draws. */
function finishFrame(scene: Scene) {
  const skeletons = new Set<SkinnedMesh['skeleton']>();
  scene.traverse((node) => 'skeleton' in node && skeletons.add((node as SkinnedMesh).skeleton));
  return () => {
    scene.updateMatrixWorld();
    for (const skeleton of skeletons) skeleton.update();
  };
}

async function ours(subject, { weights, layers }, clipOptions) {
  const character = await loadCharacter(subject.path);
  for (const name of subject.gaits) character.clips.edit(name, clipOptions);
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
  const finish = finishFrame(scene);
  // Our skin matrices are in model space, so they are complete before any world matrix is.
  const frame = () => {
    for (const { animator } of heroes) animator.advance(DT);
    sim.present(1);
  };
  return { frame, finish, last: heroes.at(-1)!.object3d };
}

async function stock(subject, { weights, layers }, prune: boolean) {
  const gltf = await loadStock(subject.path);
  const upper = boneNames(gltf.scene.getObjectByName(subject.spine)!);
  const part = (name: string, keep: (joint: string) => boolean = () => true) => {
    const { duration, tracks } = gltf.animations.find((clip) => clip.name === name)!;
    return new AnimationClip(
      name,
      duration,
      tracks.filter((track) => keep(track.name.split('.')[0])).map((track) => track.clone()),
    );
  };
  // three has no masks, so clips are split by track.
  const playing: [AnimationClip, number][] = weights.flatMap((weight, at) =>
    layers
      ? [
          [part(subject.gaits[at], (joint) => !upper.includes(joint)), weight],
          [part(subject.gaits[at], (joint) => upper.includes(joint)), 0.4 * weight],
        ]
      : [[part(subject.gaits[at]), weight]],
  );
  if (layers)
    playing.push(
      [part(subject.upper, (joint) => upper.includes(joint)), 0.6],
      [AnimationUtils.makeClipAdditive(part(subject.added)), 0.5],
    );
  if (prune)
    pruneConstantTracks(
      gltf.scene,
      playing.map(([clip]) => clip),
    );

  const scene = new Scene();
  const mixers = Array.from({ length: COUNT }, (_, index) => {
    const model = clone(gltf.scene);
    // One skeleton for all of a character's meshes, as the loader made it. Cloning gives each its own.
    const meshes = model.getObjectsByProperty('isSkinnedMesh', true) as SkinnedMesh[];
    for (const mesh of meshes) mesh.skeleton = meshes[0].skeleton;
    scene.add(model);
    const mixer = new AnimationMixer(model);
    for (const [clip, weight] of playing) mixer.clipAction(clip).setEffectiveWeight(weight).play();
    return mixer.update(index / 97);
  });
  const finish = finishFrame(scene);
  const frame = () => {
    for (const mixer of mixers) mixer.update(DT);
    finish();
  };
  return { frame, last: scene.children.at(-1)! };
}

/** Drops the tracks that only ever hold the rest pose, or in an additive clip, nothing. */
function pruneConstantTracks(model: Object3D, clips: AnimationClip[]) {
  const isIdle = (clip: AnimationClip, { name, values }) => {
    const [joint, property] = name.split('.');
    const nothing = property === 'quaternion' ? [0, 0, 0, 1] : [0, 0, 0];
    const rest =
      clip.blendMode === new AnimationClip('', 0, []).blendMode
        ? model.getObjectByName(joint)![property].toArray()
        : nothing;
    return values.every((value, at) => Math.abs(value - rest[at % rest.length]) < 1e-5);
  };
  const needed = new Set(
    clips.flatMap((clip) => clip.tracks.filter((track) => !isIdle(clip, track)).map(({ name }) => name)),
  );
  for (const clip of clips) clip.tracks = clip.tracks.filter(({ name }) => needed.has(name));
}

const HEADINGS = ['Character', 'Work', 'surefoot', 'With world matrices', 'AnimationMixer', 'Pruned'];
console.log(`| ${HEADINGS.join(' | ')} |\n|${'---|'.repeat(HEADINGS.length)}`);
for (const subject of hasCorpus ? [REAL, MANNEQUIN] : [MANNEQUIN]) {
  for (const work of WORK) {
    // The travel stays in the pose, as it does in three's, so that the two can be compared.
    const own = await ours(subject, work, { rootMotion: false });
    const [mixer, pruned] = [await stock(subject, work, false), await stock(subject, work, true)];
    for (let frame = 0; frame < 50; frame++) for (const side of [own, mixer, pruned]) side.frame();
    const joints = boneNames(mixer.last);
    // From the last character alone, since a bone that is read has its pose kept from then on.
    const gap = Math.max(
      ...[mixer, pruned].map(({ last }) =>
        farthest(positionsOf(own.last, joints), positionsOf(last, joints)),
      ),
    );
    if (!(gap < 0.002)) throw new Error(`They did not do the same work: their joints are ${gap} m apart.`);

    // Rounds of about equal length, or the collector's work on three's garbage would swamp our short ones.
    const repeated = (frame: () => void) => () => {
      for (let repeat = 0; repeat < REPEATS; repeat++) frame();
    };
    const times = compare(
      {
        ours: repeated(own.frame),
        placed: repeated(() => [own.frame, own.finish].forEach((part) => part())),
        mixer: mixer.frame,
        pruned: pruned.frame,
      },
      { rounds: 15, calls: 10 },
    );
    const [fast, placed] = [times.ours / REPEATS, times.placed / REPEATS];
    const cells = [
      ...[fast, placed].map((time) => `${(time / COUNT).toFixed(1)} µs`),
      ...[times.mixer, times.pruned].map(
        (time) => `${(time / COUNT).toFixed(0)} µs, **${(time / fast).toFixed(0)}×**`,
      ),
    ];
    console.log(`| ${subject.name}, ${joints.length} bones | ${work.name} | ${cells.join(' | ')} |`);
  }
}
