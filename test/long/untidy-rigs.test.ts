import { Animator, type CharacterAsset } from 'surefoot';
import {
  AnimationClip,
  AnimationMixer,
  Bone,
  BoxGeometry,
  Group,
  Matrix4,
  Mesh,
  Vector3,
  type Object3D,
  type SkinnedMesh,
} from 'three';
import { describe, expect, it } from 'vitest';
import {
  everyFrame,
  HABITS,
  inPlace,
  nodesIn,
  rebuiltMannequin,
  renamed,
  transformed,
  withoutBones,
  withoutRoot,
  withoutSkin,
  type Habit,
} from '../support/habits.js';
import { positionsOf, withMixer } from '../support/oracle.js';
import { expectLikeMannequin, load, trace } from '../support/played.js';
import { onFloor, sharedMannequin, steps } from '../support/stage.js';

const LIMBS = ['UpperArm', 'LowerArm', 'UpperLeg', 'LowerLeg'];
const LONG_BONES = Object.fromEntries(
  ['left', 'right'].flatMap((side) =>
    LIMBS.map((part) => [side + part, side[0].toUpperCase() + side.slice(1) + part]),
  ),
);

async function expectFalls(character: CharacterAsset) {
  const sim = await onFloor();
  const hero = sim.spawn({ character });
  const ragdoll = sim.ragdoll(hero);
  steps(sim, 150);
  for (const { body, name } of ragdoll.limbs) expect(body.translation().y, name).toBeLessThan(0.7);
}

describe('a biped borrows clips and falls', () => {
  const noEnds = withoutBones(/(Hand|Foot)$/);
  it.each<[string, Habit[]]>([
    ['no hand or foot bones', [noEnds]],
    [
      'no hands, and sides that are named the wrong way round',
      [
        withoutBones(/Hand$|Toes/),
        renamed((name) => name.replace(/Left|Right/, (side) => (side === 'Left' ? 'Right' : 'Left'))),
      ],
    ],
    ['unnamed joints and a posed rest', [HABITS['joints without names'], HABITS['a rest pose in mid-air']]],
    ['unnamed joints, and no hand or foot bones', [noEnds, HABITS['joints without names']]],
  ])('with %s', async (_, habits) => {
    const mannequin = await sharedMannequin();
    const character = await load(await rebuiltMannequin([], habits), {
      clips: await rebuiltMannequin(['Walk'], []).then((walk) => [walk]),
    });
    expect(character.guesses.facing).toBe('+z');
    const bones = ['leftLowerArm', 'rightLowerArm', 'leftLowerLeg', 'rightLowerLeg', 'head'] as const;
    const [got, wanted] = [character, mannequin].map((each) =>
      trace(each, 'Walk', 6, [...bones]).map((places) => places.map((place) => place.clone().sub(places[4]))),
    );
    got.flat().forEach((place, at) => expect(place.distanceTo(wanted.flat()[at])).toBeLessThan(0.12));
    await expectFalls(character);
  });
});

describe.each([
  ['a skin', []],
  ['no skin', [withoutSkin]],
])('a biped with unnamed joints and %s is found when it rests in a frame of', (_, habits) => {
  it.each(['Run', 'CrouchWalk', 'Roll', 'Vault'])('%s', async (clip) => {
    const source = await rebuiltMannequin(
      [clip, 'Walk', 'Idle'],
      [HABITS['joints without names'], ...habits],
    );
    const [posed] = source.animations;
    const mixer = new AnimationMixer(source.scene);
    mixer.clipAction(posed).play();
    mixer.update(0.4 * posed.duration);
    const character = await load(source);
    const { rig, humanoid } = character;
    for (const [bone, name] of Object.entries(LONG_BONES))
      expect(rig.nodes[rig.joint(humanoid![bone])].uuid, bone).toBe(source.bones[name].uuid);
    expect(character.clips.get('Walk').motion.velocity.distanceTo(new Vector3(0, 0, 1.4))).toBeLessThan(0.02);
    await expectFalls(character);
  });
});

it('finds the front of a biped whose thighs start at one point, as do its arms', async () => {
  const pinched: Habit = (puppet) => {
    const { bones } = puppet;
    const tops = [bones.LeftUpperLeg, bones.RightUpperLeg, bones.LeftUpperArm, bones.RightUpperArm];
    for (const top of tops) {
      const { y, z } = top.getWorldPosition(new Vector3());
      const [child] = top.children;
      puppet.scene.attach(child);
      top.position.copy(top.parent!.worldToLocal(new Vector3(0, y, z)));
      top.attach(child);
    }
  };
  const turned = transformed(new Matrix4().makeRotationY(Math.PI / 2));
  const { guesses } = await load(await rebuiltMannequin([], [withoutSkin, pinched, turned]));
  expect(guesses.facing).toBe('+x');
});

describe('limbs are what moves the skin', () => {
  const controls: Habit = ({ bones, afterwards, scene }) =>
    afterwards.push(() => {
      for (const name of ['elbow', 'knee', 'IK_hand', 'hand', 'foot'].flatMap((part) => [
        `${part}L`,
        `${part}R`,
      ])) {
        const control = Object.assign(new Bone(), { name });
        control.position.set(name.endsWith('L') ? 0.4 : -0.4, 1, -0.6);
        bones.Root.add(control).children.unshift(bones.Root.children.pop()!);
        // An exporter lists every bone in the skin, with or without weights.
        for (const { skeleton } of nodesIn(scene, 'isSkinnedMesh') as SkinnedMesh[]) {
          skeleton.bones = [...skeleton.bones, control];
          skeleton.boneInverses = [...skeleton.boneInverses, new Matrix4()];
        }
      }
    });

  it.each([
    ['a skin', [controls]],
    ['no skin', [controls, withoutSkin]],
  ])('and not pole targets, with %s', async (_, habits) => {
    const { humanoid } = await load(await rebuiltMannequin(['Walk'], habits));
    expect(humanoid).toMatchObject({ ...LONG_BONES, leftHand: 'LeftHand', rightFoot: 'RightFoot' });
  });

  /** As Assimp writes an FBX: each bone's place and turn are on nodes above it, and each bone has its own clip. */
  const pivots: Habit = ({ bones, afterwards }) =>
    afterwards.push((clips) => {
      const [{ tracks, duration }] = clips.splice(0);
      for (const bone of Object.values(bones)) {
        const [shift, turn] = ['Translation', 'Rotation'].map((part) =>
          Object.assign(new Group(), { name: `${bone.name}_$AssimpFbx$_${part}` }),
        );
        shift.position.copy(bone.position);
        turn.quaternion.copy(bone.quaternion);
        bone.parent!.add(shift);
        shift.add(turn.add(bone));
        bone.position.set(0, 0, 0);
        bone.quaternion.identity();
        const own = tracks.filter(({ name }) => name.startsWith(bone.uuid));
        for (const track of own)
          track.name = track.name.replace(bone.uuid, (track.name.endsWith('position') ? shift : turn).uuid);
        clips.push(new AnimationClip(`Walk_${clips.length}`, duration, own));
      }
    });

  it.each([
    ['a skin', [pivots]],
    ['no skin', [pivots, withoutSkin]],
  ])('and not pivots, whose many clips are one, with %s', async (_, habits) => {
    const character = await load(await rebuiltMannequin(['Walk'], habits));
    expect(character.humanoid).toMatchObject({ ...LONG_BONES, hips: 'Hips', head: 'Head', neck: 'Neck' });
    expect(character.clips.names).toEqual(['Walk']);
    await expectLikeMannequin(character, 'Walk');
  });
});

it('takes motion from the body and from feet that hang beside it alike', async () => {
  const looseFeet: Habit = ({ bones }) => {
    for (const foot of [bones.LeftFoot, bones.RightFoot]) bones.Root.attach(foot);
  };
  // Out and back, so that nothing ends far from where it began.
  const lunge: Habit = (puppet) =>
    everyFrame(puppet, (matrix, bone, share) => {
      if (bone !== puppet.bones.Root)
        matrix.premultiply(new Matrix4().setPosition(0, 0, 1.5 * Math.sin(Math.PI * share)));
    });
  const source = await rebuiltMannequin(['Wave'], [looseFeet, lunge]);
  const character = await load(source);
  const clip = character.clips.get('Wave');
  expect(clip.motion.source).toBe('hips');
  for (const time of [0.3, 0.9, 1.4]) {
    const joints = ['LeftLowerLeg', 'LeftFoot'];
    const [knee, ankle] = clip.readPose(time, (pose) =>
      joints.map((name) => pose.getPosition(name, new Vector3())),
    );
    const [a, b] = withMixer(source.scene, [[source.animations[0], time]], () =>
      positionsOf(source.scene, joints),
    );
    expect(knee.distanceTo(ankle)).toBeCloseTo(a.distanceTo(b), 2);
  }
});

describe('size', () => {
  const box = (parent: Object3D, size: number[], y: number) => {
    const mesh = new Mesh(new BoxGeometry(...size));
    mesh.position.copy(parent.getWorldPosition(new Vector3())).setY(y);
    parent.attach(mesh);
  };

  it('counts a rigid head and trunk where only the hands are skinned, but no sword', async () => {
    const robot: Habit = ({ scene, bones }) => {
      for (const mesh of nodesIn(scene, 'isSkinnedMesh') as SkinnedMesh[]) {
        const hands = [bones.LeftHand, bones.RightHand].map((hand) => {
          const { x, y, z } = hand.getWorldPosition(new Vector3());
          return [x, y, z, mesh.skeleton.bones.indexOf(hand as Bone)];
        });
        mesh.geometry = mesh.geometry.clone();
        const { position, skinIndex, skinWeight } = mesh.geometry.attributes;
        for (let vertex = 0; vertex < position.count; vertex++) {
          const [x, y, z, bone] = hands[vertex % 2];
          position.setXYZ(vertex, x, y, z);
          skinIndex.setXYZW(vertex, bone, 0, 0, 0);
          skinWeight.setXYZW(vertex, 1, 0, 0, 0);
        }
      }
      box(bones.Head, [0.4, 0.6, 0.4], 1.9);
      box(bones.Hips, [0.4, 0.6, 0.3], 1.2);
      for (const foot of [bones.LeftFoot, bones.RightFoot]) box(foot, [0.1, 0.1, 0.2], 0.05);
      box(bones.RightHand, [0.05, 3, 0.05], 2);
    };
    expect((await load(await rebuiltMannequin([], [robot]))).height).toBeCloseTo(2.2, 3);
  });

  it('warns of a 7 m biped, whose unit says so', async () => {
    const giant = await rebuiltMannequin([], [transformed(new Matrix4().makeScale(3.9, 3.9, 3.9))]);
    const { height, warnings } = await load(giant, { name: 'giant' });
    expect(height).toBeCloseTo(7.02, 1);
    expect(warnings).toEqual([expect.stringMatching(/^giant is 7\.0\d m tall.*"height" or "scale"/)]);
    expect((await load(giant, { scale: 1 })).warnings).toEqual([]);
  });
});

it('plays a gait whose last key misses its first, with the seam closed', async () => {
  const source = await rebuiltMannequin(['Walk'], [inPlace, withoutRoot]);
  // Five frames short of its first pose.
  source.animations[0].duration -= 5 / 30;
  const character = await load(source);
  const { loops, motion, duration } = character.clips.get('Walk');
  expect([loops, character.roles.gaits]).toEqual([true, ['Walk']]);
  expect(motion.velocity.distanceTo(new Vector3(0, 0, 1.4))).toBeLessThan(0.1);
  const [start, end] = [0, duration].map((time) => {
    const animator = new Animator(character);
    animator.play('Walk', { fade: 0, hold: true });
    animator.advance(time);
    return ['LeftFoot', 'RightFoot', 'LeftHand'].map((joint) => animator.getJointPosition(joint));
  });
  start.forEach((place, at) => expect(place.distanceTo(end[at])).toBeLessThan(0.001));
});
