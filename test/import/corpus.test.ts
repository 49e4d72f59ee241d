import type { CharacterAsset } from 'surefoot';
import { Vector3, type Mesh } from 'three';
import { describe, expect, it } from 'vitest';
import { corpusPath, hasCorpus, manifest, measured, QUATERNIUS } from '../support/corpus.js';
import { nodesIn } from '../support/habits.js';
import { knowsDecoders } from '../support/peers.js';
import { load, playOnFloor } from '../support/played.js';
import { onFloor, steps } from '../support/stage.js';

const loaded = new Map<string, Promise<CharacterAsset>>();
const DECODERS = knowsDecoders ? {} : { dracoPath: 'node_modules/three/examples/jsm/libs/draco/gltf' };
const real = (file: string) =>
  loaded.get(file) ?? loaded.set(file, load(corpusPath(file), DECODERS)).get(file)!;

const NOT_HUMANOID = /horse|fox|kenney|interpolation|morph|level/;

describe.skipIf(!hasCorpus)('real files', () => {
  it.each(manifest.filter(({ file }) => !/^level-(?!.*draco)/.test(file)))('$file loads', async (record) => {
    const { clips, humanoid, guesses, height, scene } = await real(record.file);
    expect(clips.names.map((name) => guesses.clips[name].originalName)).toEqual(
      record.clips.map(({ name }) => name),
    );
    expect(humanoid === undefined).toBe(NOT_HUMANOID.test(record.file));
    expect(guesses).toMatchObject({ up: '+y', facing: record.facing?.toLowerCase() ?? '+z', floor: 0 });
    const meshes = nodesIn(scene, 'isMesh') as Mesh[];
    const corners = meshes.reduce(
      (sum, { geometry }) => sum + (geometry.index ?? geometry.attributes.position).count,
      0,
    );
    expect(corners / 3).toBe(record.triangles);
    if (!record.restHeight) return;
    expect(height).toSatisfy((metres: number) => metres > 0.7 && metres < 2.4);
    if (record.restHeight < 3) expect(guesses.scale).toBe(1);
  });

  it.each([
    [QUATERNIUS, ['Roll_RM', 'Sword_Attack_RM']],
    ['m2m-human-addon.glb', ['Crawl RM']],
    ['kaykit-knight.glb', ['Dodge_Backward', 'Dodge_Forward', 'Dodge_Left', 'Dodge_Right']],
    ['gdquest-mannequiny.glb', ['dash']],
    ['pab-locomotions.fbx', ['walk', 'run', 'jog']],
    ['pab-jog.fbx', ['jog']],
    ['cmu-walk.bvh', ['cmu-walk']],
    ['cmu-09_11-run.fbx', ['cmu-09_11-run']],
  ])('%s moves the capsule as far as was measured, in a line', async (file, names) => {
    const character = await real(file);
    for (const name of names) {
      const [x, , z] = measured(file, character.guesses.clips[name].originalName).displacement;
      const expected = new Vector3(x, 0, z).multiplyScalar(character.guesses.scale);
      const { end, turn } = await playOnFloor(character, name);
      expect(end.distanceTo(expected), name).toBeLessThan(Math.max(0.01, 0.01 * expected.length()));
      expect(turn, name).toBeCloseTo(0, 4);
    }
  });

  it.each([QUATERNIUS, 'kaykit-knight.glb', 'm2m-human-addon.glb', 'gdquest-mannequiny.glb'])(
    'no clip of %s turns the capsule, and no idle or aim moves it',
    async (file) => {
      for (const { name, motion } of (await real(file)).clips) {
        expect(motion.total.yaw, name).toBe(0);
        if (/idle|aim/i.test(name)) expect(motion.source, name).toBe('none');
      }
    },
  );

  it('trims lead-ins, opening T-poses and camera time, and nothing else', async () => {
    const durationOf = async (file: string, clip: string) => (await real(file)).clips.get(clip).duration;
    expect(await durationOf('gdquest-mannequiny.glb', 'dash')).toBeCloseTo(0.7 - 1 / 30, 4);
    expect(await durationOf('cmu-walk.bvh', 'cmu-walk')).toBeCloseTo(2.8583 - 1 / 120, 3);
    expect(await durationOf('pab-jog.fbx', 'jog')).toBeCloseTo(0.8, 4);
    for (const file of [QUATERNIUS, 'kaykit-knight.glb', 'khronos-interpolation/interpolation_test.gltf']) {
      for (const { name, duration } of (await real(file)).clips)
        expect(duration).toBeCloseTo(measured(file, name).duration, 3);
    }
  });

  it.each(['kenney-character-rigid.glb', 'khronos-fox.glb', 'm2m-horse.glb', 'khronos-cesium-man.gltf'])(
    '%s walks by stick, with its legs moving',
    async (file) => {
      const character = await real(file);
      const sim = await onFloor();
      const hero = sim.spawn({ character });
      hero.control.move.set(0.6, 0, 0);
      steps(sim, 60);
      const leg = character.rig.jointNames.find((name) => /leg/i.test(name) && !/scapula|pelvis/.test(name))!;
      const before = hero.animator.getJointMatrix(leg);
      steps(sim, 8);
      expect(hero.animator.getJointMatrix(leg).equals(before)).toBe(false);
      expect(hero.transform.position.x).toBeGreaterThan(0.3 * character.height);
      expect(Math.abs(hero.transform.position.z)).toBeLessThan(0.2 * hero.transform.position.x);
    },
  );

  it("finds an animal's gaits, and a footfall for each of its legs", async () => {
    for (const [file, gaits] of [
      ['khronos-fox.glb', ['Walk', 'Run']],
      ['m2m-horse.glb', ['Run', 'Trot', 'Walk']],
    ] as const) {
      const { roles, clips, guesses } = await real(file);
      expect(roles.gaits).toEqual(gaits);
      expect(
        clips
          .get('Walk')
          .footfalls.map(({ leg }) => leg)
          .sort(),
      ).toEqual([0, 1, 2, 3]);
      // The other estimates are marked as unreliable.
      for (const gait of gaits.filter((name) => measured(file, name).footSpeed.stable))
        expect(
          Math.abs(clips.get(gait).motion.speed / (measured(file, gait).footSpeed.speed * guesses.scale) - 1),
        ).toBeLessThan(0.1);
    }
  });

  it('finds every step of a capture whose floor is not level', async () => {
    const { footfalls } = (await real('cmu-walk.bvh')).clips.get('cmu-walk');
    expect(footfalls.length).toBeGreaterThanOrEqual(5);
    footfalls.slice(1).forEach(({ foot }, index) => expect(foot).not.toBe(footfalls[index].foot));
  });

  it('plays clips from other files on a packed model, without retargeting them', async () => {
    const clips = { Walk: corpusPath('viverse-walk.glb'), Run: corpusPath('viverse-run.glb') };
    const character = await load(corpusPath('viverse-mannequin-meshopt.glb'), { clips });
    expect(character).toMatchObject({
      warnings: [],
      roles: { gaits: ['Walk', 'Run'] },
      guesses: { clips: { Walk: { retargeted: false } } },
    });
    expect(character.clips.get('Walk').motion.speed).toBeCloseTo(
      measured('viverse-walk.glb', 'Walk_Loop_Rig').footSpeed.speed,
      1,
    );
  });

  it("refuses an animal's clips for a person, and a person's for an animal", async () => {
    const [fox, walk] = ['khronos-fox.glb', 'viverse-walk.glb'].map(corpusPath);
    await expect(load(walk, { clips: [fox] })).rejects.toThrow(
      /^khronos-fox\.glb, clip "Survey": it is for another skeleton.*viverse-walk\.glb lacks/,
    );
    await expect(load(fox, { clips: [walk] })).rejects.toThrow('another skeleton');
  });

  it('warns of a missing texture', async () => {
    expect((await real('kenney-character-rigid.glb')).warnings).toEqual([
      expect.stringContaining('Textures/colormap.png is missing'),
    ]);
  });
});
