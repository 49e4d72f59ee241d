import fc from 'fast-check';
import { Matrix4, Vector3, type Object3D } from 'three';
import { describe, expect, it } from 'vitest';
import {
  everyFrame,
  HABITS,
  rebuiltMannequin,
  transformed,
  withoutRoot,
  withoutSkin,
  type Habit,
} from '../support/habits.js';
import { expectLikeMannequin, load, playOnFloor } from '../support/played.js';

const CLIPS = ['Walk', 'TurnLeft'];
const degrees = (angle: number) => (angle * Math.PI) / 180;

async function expectClean(habits: Habit[], clips = CLIPS) {
  const character = await load(await rebuiltMannequin(clips, habits));
  expect(character.clips.names).toEqual(clips);
  expect(character.height).toBeCloseTo(1.8, 2);
  expect(character.warnings).toEqual([]);
  for (const clip of clips) await expectLikeMannequin(character, clip);
  return character;
}

describe('the mannequin has the travel and pose of the clean file', () => {
  it.each(Object.entries(HABITS))('with %s', async (_, habit) => void (await expectClean([habit])));

  it('with all the travel on the hips', async () => {
    const { clips } = await expectClean([withoutRoot], ['Walk', 'WalkLeft', 'Roll', 'TurnLeft', 'Idle']);
    expect(clips.get('Walk').motion).toMatchObject({ source: 'hips', joint: 'Hips' });
  });

  it('with any of those together', async () => {
    const names = Object.keys(HABITS);
    await fc.assert(
      fc.asyncProperty(fc.subarray(names, { minLength: 3 }), async (chosen) => {
        await expectClean(
          chosen.map((name) => HABITS[name]),
          ['Walk'],
        );
      }),
      { numRuns: 25 },
    );
  });

  it.each([0.01, 39.37, 1000, 14, 1480])('at %f units to the metre', async (units) => {
    const character = await load(
      await rebuiltMannequin(['Walk'], [transformed(new Matrix4().makeScale(units, units, units))]),
    );
    expect(character.guesses.scale * units).toBeCloseTo(1, 2);
    expect(character.warnings).toEqual(
      units === 0.01 ? [] : [expect.stringContaining('"height" or "scale"')],
    );
  });

  it('with its origin at its waist, far to one side', async () => {
    const { guesses } = await expectClean([transformed(new Matrix4().setPosition(4, -1, 0))]);
    expect(guesses.floor).toBeCloseTo(-1, 2);
  });

  it('with no skin, and a rest pose that is a frame of a clip', async () => {
    const character = await load(
      await rebuiltMannequin(CLIPS, [withoutRoot, withoutSkin, HABITS['a rest pose in mid-air']]),
    );
    for (const clip of CLIPS) await expectLikeMannequin(character, clip);
  });
});

describe('the capsule', () => {
  const named =
    (name: string): Habit =>
    ({ recordings }) =>
      void (recordings[0].name = name);
  const turned =
    (angleAt: (share: number) => number): Habit =>
    (puppet) =>
      everyFrame(puppet, (matrix, _, share) =>
        matrix.premultiply(new Matrix4().makeRotationY(angleAt(share))),
      );
  const repeated =
    (laps: number): Habit =>
    ({ recordings: [walk] }) => {
      const { times, frames } = walk;
      for (let key = 1, keys = times.length - 1; key <= (laps - 1) * keys; key++) {
        times.push(times[key] + 1);
        frames.push(
          new Map(
            Array.from(frames[key], ([bone, matrix]) => [
              bone,
              matrix.clone().premultiply(new Matrix4().setPosition(0, 0, 1.4)),
            ]),
          ),
        );
      }
    };
  const play = async (clip: string, habits: Habit[]) =>
    playOnFloor(await load(await rebuiltMannequin([clip], habits)), 0);

  it.each([65, 75, 85])(
    'goes sideways and does not turn in a strafe whose hips are %i° off',
    async (angle) => {
      const strafe: Habit = (puppet) => {
        everyFrame(puppet, (matrix, _, share) => {
          matrix
            .premultiply(new Matrix4().setPosition(0, 0, -1.4 * share))
            .premultiply(new Matrix4().makeRotationY(degrees(angle)));
          matrix.premultiply(new Matrix4().setPosition(1.4 * share, 0, 0));
        });
      };
      const { end, turn } = await play('Walk', [withoutRoot, strafe, named('Clip')]);
      expect(end.distanceTo(new Vector3(1.4, 0, 0))).toBeLessThan(0.01);
      expect(turn).toBeCloseTo(0, 3);
    },
  );

  it.each([
    ['an aiming pose', 25],
    ['a full spin', -360],
  ])('does not turn for root yaw that is %s', async (_, angle) => {
    const { end, turn } = await play(
      'Idle',
      [turned((share) => degrees(angle) * share)].concat(
        named('Attack'),
        ({ recordings: [{ frames }], bones }) => {
          if (angle < 360 && angle > 0)
            frames.at(-1)!.get(bones.LeftHand)!.multiply(new Matrix4().makeRotationX(1.5));
        },
      ),
    );
    expect([end.length(), turn]).toEqual([expect.closeTo(0, 3), expect.closeTo(0, 3)]);
  });

  it('keeps its line when the last key is not quite the first pose', async () => {
    const offSeam: Habit = ({ recordings: [{ frames }] }) => {
      const about = (matrix: Matrix4) =>
        new Matrix4()
          .setPosition(0, 0, 1.4)
          .multiply(matrix)
          .multiply(new Matrix4().setPosition(0, 0, -1.4));
      frames.at(-1)!.forEach((matrix) => matrix.premultiply(about(new Matrix4().makeRotationY(degrees(4)))));
    };
    const character = await load(await rebuiltMannequin(['Walk'], [withoutRoot, offSeam]));
    const { end, turn } = await playOnFloor(character, 'Walk');
    expect(character.clips.get('Walk').loops).toBe(true);
    expect(end.distanceTo(new Vector3(0, 0, 1.4))).toBeLessThan(0.01);
    expect(turn).toBeCloseTo(0, 3);
  });

  it.each([90, -45, 170])('turns %i° in place with the hips', async (angle) => {
    const { turn } = await play('TurnLeft', [
      withoutRoot,
      turned((share) => degrees(angle - 90) * share),
      named('Clip'),
    ]);
    expect(Math.abs(turn - angle)).toBeLessThan(2);
  });

  it.each([
    [90, true],
    [-30, true],
    [20, false],
    [-120, false],
  ])('turns %i° along a curved walk (a cycle: %s)', async (angle, loops) => {
    const radius = 4.2 / degrees(angle);
    const curve: Habit = (puppet) =>
      everyFrame(puppet, (matrix, _, share) => {
        matrix.premultiply(new Matrix4().setPosition(-radius, 0, -4.2 * share));
        matrix.premultiply(new Matrix4().makeRotationY(degrees(angle) * share).setPosition(radius, 0, 0));
      });
    const source = await rebuiltMannequin(['Walk'], [withoutRoot, repeated(3), curve]);
    const { end, turn } = await playOnFloor(await load(source, { clipOptions: { Walk: { loops } } }), 'Walk');
    expect(Math.abs(turn - angle)).toBeLessThan(2);
    expect(
      end.distanceTo(
        new Vector3(radius * (1 - Math.cos(degrees(angle))), 0, radius * Math.sin(degrees(angle))),
      ),
    ).toBeLessThan(0.042);
  });

  it('stands under an idle that was captured away from the origin', async () => {
    const aside: Habit = (puppet) =>
      everyFrame(puppet, (matrix) => matrix.premultiply(new Matrix4().setPosition(2, 0, -1)));
    await expectLikeMannequin(await load(await rebuiltMannequin(['Idle'], [withoutRoot, aside])), 'Idle', {
      within: 0.03,
    });
  });
});

describe('the humanoid bones are found', () => {
  const SCHEMES: Record<string, string[]> = {
    // Hips, then the left upper leg, lower leg, foot, shoulder, upper arm, lower arm and hand. # is the side.
    Unreal: ['pelvis', 'thigh_#', 'calf_#', 'foot_#', 'clavicle_#', 'upperarm_#', 'lowerarm_#', 'hand_#'],
    Biped: [
      'Bip01 Pelvis',
      'Bip01 # Thigh',
      'Bip01 # Calf',
      'Bip01 # Foot',
      'Bip01 # Clavicle',
      'Bip01 # UpperArm',
      'Bip01 # Forearm',
      'Bip01 # Hand',
    ],
    VRoid: [
      'J_Bip_C_Hips',
      'J_Bip_#_UpperLeg',
      'J_Bip_#_LowerLeg',
      'J_Bip_#_Foot',
      'J_Bip_#_Shoulder',
      'J_Bip_#_UpperArm',
      'J_Bip_#_LowerArm',
      'J_Bip_#_Hand',
    ],
    Daz: ['hip', '#ThighBend', '#Shin', '#Foot', '#Collar', '#ShldrBend', '#ForearmBend', '#Hand'],
    SMPL: ['pelvis', '#_hip', '#_knee', '#_ankle', '#_collar', '#_shoulder', '#_elbow', '#_wrist'],
    VRChat: ['Hips', 'Leg.#', 'Knee.#', 'Ankle.#', 'Shoulder.#', 'Arm.#', 'Elbow.#', 'Wrist.#'],
    Japanese: ['下半身', '足#', 'ひざ#', '足首#', '肩#', '腕#', 'ひじ#', '手首#'],
  };
  const PARTS = ['Hips', 'UpperLeg', 'LowerLeg', 'Foot', 'Shoulder', 'UpperArm', 'LowerArm', 'Hand'];

  it.each(Object.keys(SCHEMES))('in a %s rig', async (scheme) => {
    const source = await rebuiltMannequin(
      [],
      [
        ({ bones }) => {
          for (const [name, bone] of Object.entries<Object3D>(bones)) {
            const side = /Daz|Unreal/.test(scheme) ? name[0].toLowerCase() : name[0];
            bone.name =
              SCHEMES[scheme][PARTS.indexOf(name.replace(/Left|Right/, ''))]?.replace('#', side) ?? name;
          }
        },
      ],
    );
    const { humanoid } = await load(source);
    for (const name of [
      'Hips',
      'Neck',
      'Head',
      ...PARTS.slice(1).flatMap((part) => [`Left${part}`, `Right${part}`]),
    ]) {
      expect(humanoid![name[0].toLowerCase() + name.slice(1)]).toBe(source.bones[name].name);
    }
  });

  it('when left and right are named the wrong way round', async () => {
    const swapped: Habit = ({ bones }) =>
      Object.values(bones).forEach(
        (bone) =>
          (bone.name = bone.name.replace(/Left|Right/, (side) => (side === 'Left' ? 'Right' : 'Left'))),
      );
    expect((await expectClean([swapped])).humanoid!.leftHand).toBe('RightHand');
  });
});
