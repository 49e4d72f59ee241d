import { Matrix4, QuaternionKeyframeTrack, type SkinnedMesh } from 'three';
import { describe, expect, it } from 'vitest';
import {
  everyFrame,
  HABITS,
  mixamoName,
  nodesIn,
  rebuiltMannequin,
  renamed,
  withoutRoot,
  withoutSkin,
  type Habit,
} from '../support/habits.js';
import { asFile, expectLikeMannequin, load, playOnFloor } from '../support/played.js';
import { onFloor, steps } from '../support/stage.js';
import { binaryFbx, fbxRecords, textFbx, type FbxOptions } from '../support/write-fbx.js';

async function records(
  clip: string | undefined,
  options?: FbxOptions,
  habits: Habit[] = [],
  prefix?: string,
) {
  const names = renamed((name) => mixamoName(name, prefix));
  const { bones, animations } = await rebuiltMannequin(clip ? [clip] : [], [withoutRoot, names, ...habits]);
  return fbxRecords(bones.Hips, animations[0], options);
}

const download = async (file: string, ...rest: Parameters<typeof records>) =>
  asFile(binaryFbx(await records(...rest)), file);

async function throughBlender(clip: string, ...habits: Habit[]) {
  const armature = HABITS['an armature scaled 0.01 and turned 90° about X'];
  const model = await rebuiltMannequin(
    [clip],
    [armature, withoutRoot, renamed(mixamoName), HABITS['a first key at 1/30 s'], ...habits],
  );
  model.animations[0].name = 'Armature|mixamo.com|Layer0';
  return model;
}

describe('a Mixamo download', () => {
  it('with two skins is 1.8 m tall, has each bone once, and has one clip named after its file', async () => {
    const character = await load(await download('Standard Walk.FBX', 'Walk', { skins: 2, camera: true }));
    expect(character).toMatchObject({
      height: expect.closeTo(1.8, 4),
      warnings: [],
      guesses: { format: 'FBX', scale: 0.01 },
    });
    expect(character.clips.names).toEqual(['Standard Walk']);
    expect(character.rig.jointNames.filter((name) => name === 'mixamorigHead')).toHaveLength(1);
    expect(character.rig.joint('mixamorig:Hips')).toBe(character.rig.joint(character.humanoid!.hips));
    await expectLikeMannequin(character, 'Walk', { name: 'Standard Walk' });
    const [first, second] = nodesIn(character.scene, 'isSkinnedMesh') as SkinnedMesh[];
    expect(second.skeleton.bones.every((bone, at) => bone === first.skeleton.bones[at])).toBe(true);
  });

  it('walks and runs by stick, from a character and one file for each clip', async () => {
    const clips = await Promise.all([
      download('Idle.fbx', 'Idle'),
      download('Walking.fbx', 'Walk', { skins: 1 }),
      download('Running.fbx', 'Run'),
    ]);
    const character = await load(await download('X Bot.fbx', undefined, { skins: 2 }), { clips });
    expect(character.roles).toMatchObject({ idle: 'Idle', gaits: ['Walking', 'Running'] });
    expect(character.guesses.clips.Running).toMatchObject({
      file: 'Running.fbx',
      originalName: 'mixamo.com',
      retargeted: false,
    });
    await expectLikeMannequin(character, 'Run', { name: 'Running' });

    const sim = await onFloor();
    const hero = sim.spawn({ character });
    hero.control.move.set(0, 0, 1);
    steps(sim, 60);
    const { z } = hero.transform.position;
    steps(sim, 40);
    expect(hero.transform.position.z - z).toBeCloseTo(10 / 3, 1);
  });

  it('that is "In Place" gets its speed from its feet', async () => {
    const inPlace: Habit = (puppet) =>
      everyFrame(puppet, (matrix, _, share) =>
        matrix.premultiply(new Matrix4().setPosition(0, 0, -1.4 * share)),
      );
    const { motion } = (await load(await download('Walking.fbx', 'Walk', {}, [inPlace]))).clips.get(
      'Walking',
    );
    expect(motion).toMatchObject({ source: 'feet', speed: expect.closeTo(1.4, 1) });
  });

  it('plays on a character whose bones have another prefix', async () => {
    const character = await load(await download('Remy.fbx', undefined, { skins: 1 }, [], 'mixamorig7:'), {
      clips: { Go: await download('a.fbx', 'Walk') },
    });
    expect(character.guesses.clips.Go.retargeted).toBe(false);
    await expectLikeMannequin(character, 'Walk', { name: 'Go' });
  });

  it('plays on the same character after it went through Blender, at any height, and the other way round', async () => {
    const glb = await throughBlender('Walk');
    const clips = { Roll: await download('Roll.fbx', 'Roll') };
    const character = await load(glb, { clips });
    expect(character.guesses.clips.Roll.retargeted).toBe(true);
    await expectLikeMannequin(character, 'Roll', { within: 0.01 });
    expect((await playOnFloor(await load(glb, { clips, height: 0.9 }), 'Roll')).end.z).toBeCloseTo(1.5, 2);

    const fbx = await load(await download('X Bot.fbx', undefined, { skins: 1 }), {
      clips: { Walk: await throughBlender('Walk', withoutSkin) },
    });
    await expectLikeMannequin(fbx, 'Walk', { within: 0.01 });
  });

  it('is not retargeted when only the armature differs', async () => {
    const keptAxes: Habit = ({ scene, bones }) => {
      const armature = Object.assign(scene.clone(false), { name: 'Armature' });
      armature.rotateX(Math.PI / 2).scale.setScalar(1);
      scene.add(armature).updateMatrixWorld(true);
      armature.attach(bones.Hips);
    };
    const model = await rebuiltMannequin([], [withoutRoot, renamed(mixamoName), keptAxes]);
    const character = await load(model, { clips: [await download('Run.fbx', 'Run')] });
    expect(character.guesses.clips.Run.retargeted).toBe(false);
    await expectLikeMannequin(character, 'Run');
  });

  it('plays when both files key an armature of one name, which rests differently in each', async () => {
    const under =
      (angle: number): Habit =>
      ({ scene, bones, afterwards }) => {
        const armature = Object.assign(scene.clone(false), { name: 'Armature' }).rotateX(angle);
        scene.add(armature).updateMatrixWorld(true);
        armature.attach(bones.Hips);
        afterwards.push((clips) =>
          clips[0]?.tracks.push(
            new QuaternionKeyframeTrack('Armature.quaternion', [0], armature.quaternion.toArray()),
          ),
        );
      };
    const [model, run] = await Promise.all([
      rebuiltMannequin([], [withoutRoot, under(-Math.PI / 2)]),
      rebuiltMannequin(['Run'], [withoutRoot, under(0)]),
    ]);
    await expectLikeMannequin(await load(model, { clips: [run] }), 'Run');
  });

  it.each([
    ['as it is', (text: string) => text],
    [
      'with a byte-order mark, CRLF and blank lines',
      (text: string) => `\ufeff\r\n${text.replaceAll('\n', '\r\n\r\n')}`,
    ],
    ['with spaces for tabs', (text: string) => text.replaceAll('\t', '    ')],
  ])('in ASCII loads %s', async (_, save) => {
    const file = asFile(save(textFbx(await records('Walk', { skins: 1, camera: true }))), 'Walk.fbx');
    await expectLikeMannequin(await load(file), 'Walk');
  });

  it('of version 7.4 loads too', async () => {
    await expectLikeMannequin(await load(asFile(binaryFbx(await records('Walk'), 7400), 'Walk.fbx')), 'Walk');
  });

  it('warns of a texture that is missing, and does not draw black or see-through', async () => {
    const { warnings, scene } = await load(
      await download('Hero.fbx', undefined, { skins: 1, texture: { file: 'skin.png' } }),
    );
    expect(warnings).toEqual([expect.stringMatching(/^Hero\.fbx: the texture skin\.png is missing/)]);
    expect((nodesIn(scene, 'isMesh')[0] as SkinnedMesh).material).toMatchObject({
      map: null,
      alphaMap: null,
      transparent: false,
    });
  });

  it("gives Mixamo's names their roles", async () => {
    const names = {
      'Standing Idle': 'Idle',
      'Standing Run Forward': 'Run',
      'Slow Run': 'Run',
      'Walking Backwards': 'WalkBack',
      'Left Strafe Walking': 'WalkLeft',
      'Jumping Up': 'Jump',
      'Falling Idle': 'Fall',
      'Falling To Landing': 'Land',
      'Left Turn 90': 'TurnLeft',
      'Crouched Walking': 'CrouchWalk',
      'Standing Melee Attack': 'Attack1',
      'Run To Stop': 'Run',
    };
    const model = await rebuiltMannequin(Object.values(names), [withoutRoot]);
    model.animations.forEach((clip, at) => (clip.name = Object.keys(names)[at]));
    expect((await load(model)).roles).toEqual({
      idle: 'Standing Idle',
      gaits: ['Standing Run Forward', 'Slow Run', 'Walking Backwards', 'Left Strafe Walking'],
      crouchGaits: ['Crouched Walking'],
      jump: 'Jumping Up',
      fall: 'Falling Idle',
      land: 'Falling To Landing',
      turnLeft: 'Left Turn 90',
    });
  });
});
